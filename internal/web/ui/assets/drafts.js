// Keeps what a steward has typed in this browser until it is sent, through reloads and crashes.

import { all, around, make, unfold } from "./dom.js";

/** @typedef {[name: string, value: string][]} Draft */

/** @param {HTMLFormElement} form */
function draftKey(form) {
  return `draft ${document.body.dataset.account} ${form.getAttribute("action")}`;
}

export function watchDrafts() {
  document.addEventListener("input", (event) => {
    const form = around(event.target, "form[data-draft]");
    if (form instanceof HTMLFormElement) saveDraft(form);
  });
  for (const form of all("form[data-draft]", HTMLFormElement)) {
    const saved = localStorage.getItem(draftKey(form));
    if (saved) restore(form, JSON.parse(saved));
  }
}

/** @param {HTMLFormElement} form */
export function saveDraft(form) {
  localStorage.setItem(draftKey(form), JSON.stringify([...new FormData(form)]));
}

/** @param {HTMLFormElement} form */
export function dropDraft(form) {
  if (form.hasAttribute("data-draft")) localStorage.removeItem(draftKey(form));
}

/**
 * @param {HTMLFormElement} form
 * @param {Draft} draft
 */
function restore(form, draft) {
  for (const field of form.elements) {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement)) continue;
    const values = draft.filter(([name]) => name === field.name).map(([, value]) => value);
    if (field instanceof HTMLInputElement && (field.type === "radio" || field.type === "checkbox")) {
      field.checked = values.includes(field.value);
    } else if (field.name !== "back" && values.length > 0) {
      field.value = values[0];
    }
  }
  const discard = make("button", { type: "button", className: "link" }, "Discard it");
  discard.addEventListener("click", () => {
    dropDraft(form);
    location.reload();
  });
  form.prepend(make("p", { className: "notice mild" }, "This draft has not been sent. ", discard));
  unfold(form);
}
