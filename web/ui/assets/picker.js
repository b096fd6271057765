// Offers existing claims in a form: those like the quote, or like what is typed in the picker.

import { all, around, make } from "./dom.js";

/** @typedef {{id: string, wording: string, plain_wording?: string, standing: string, status: string}} Claim */

const TYPING_PAUSE_MS = 200;

export function watchPickers() {
  let pause = 0;
  document.addEventListener("input", (event) => {
    const field = event.target;
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    if (field.name === "find" || field.name === "quote" || field.name === "wording") {
      clearTimeout(pause);
      pause = setTimeout(() => offerSimilar(field.form, field.value), TYPING_PAUSE_MS);
    }
  });
  // Enter in the search field should not send a form whose claim is not chosen yet.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && around(event.target, ".picker [name=find]")) event.preventDefault();
  });
}

/**
 * @param {HTMLFormElement | null} form
 * @param {string} words
 */
export async function offerSimilar(form, words) {
  const picker = form && all(".picker", HTMLElement, form)[0];
  if (!picker || !words.trim()) return;
  picker.dataset.asked = words;
  const reply = await fetch(`/api/v1/similar-claims?${new URLSearchParams({ wording: words.slice(0, 1000), limit: "4" })}`);
  if (!reply.ok) return;
  /** @type {{items: Claim[]}} */
  const { items } = await reply.json();
  if (picker.dataset.asked !== words) return;
  const offered = all(".offered", HTMLElement, picker)[0];
  const chosen = all("input:checked", HTMLInputElement, offered)[0];
  const choices = items.filter(({ id }) => id !== picker.dataset.except && id !== chosen?.value).map(choice);
  offered.replaceChildren(...(chosen?.parentElement ? [chosen.parentElement] : []), ...choices);
}

/** @param {Claim} claim */
function choice(claim) {
  const standing = make("small", {}, claim.standing === "suggested" ? "suggested" : claim.status);
  const radio = make("input", { type: "radio", name: "claim", value: claim.id });
  return make("label", {}, radio, make("span", {}, claim.plain_wording ?? claim.wording, " ", standing));
}
