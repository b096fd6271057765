// A question is one line that wraps, so Enter sends it.

import { all } from "./dom.js";

/** Calling it again adds no second listener. */
export function watchOneLineBoxes() {
  document.addEventListener("keydown", sendOnEnter);
}

/** @param {KeyboardEvent} event */
function sendOnEnter(event) {
  const box = event.target;
  if (event.key !== "Enter" || event.isComposing || !(box instanceof HTMLTextAreaElement) || !box.form || !box.hasAttribute("data-one-line")) return;
  event.preventDefault();
  box.form.requestSubmit(all("button.primary", HTMLButtonElement, box.form)[0]);
}
