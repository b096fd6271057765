// Opens the dialogs that act on a quote. Each quote has a form and a draft of its own, so that words stay with their quote.

import { all, around, make } from "./dom.js";
import { draftsOf, restoreDraft } from "./drafts.js";
import { offerSimilar } from "./picker.js";

/** @typedef {{passage: string, start: number, end_passage: string, end: number, quote: string}} Place */

const QUOTE_SHOWN = 80;

/**
 * Each dialog's form as the server sent it, by the dialog's id.
 * @type {Map<string, HTMLFormElement>}
 */
const blanks = new Map();

export function watchDialogs() {
  for (const dialog of all("dialog", HTMLDialogElement)) {
    blanks.set(dialog.id, copyOf(formOf(dialog)));
    // The entry of the history remembers the open dialog through a reload.
    dialog.addEventListener("close", () => dialog.open || history.replaceState(null, ""));
  }
  // A quote that has been typed over is no longer the selection, and has to be found. This runs before the draft is saved.
  document.addEventListener("input", (event) => {
    const quote = around(event.target, "dialog [name=quote]");
    if (quote instanceof HTMLTextAreaElement && quote.form) fill(quote.form, "passage", "");
  }, { capture: true });

  /** @type {{dialog?: string, scope?: string}} */
  const { dialog = "", scope = "" } = history.state ?? {};
  const blank = blanks.get(dialog);
  if (blank && draftsOf(blank).some((draft) => draft.scope === scope)) show(dialog, scope, null);
}

/**
 * @param {string} id
 * @param {Place | null} place the selection, or null for a quote that will be typed
 */
export function openDialog(id, place) {
  show(id, place ? [currentText(), place.passage, place.start, place.end_passage, place.end].join(" ") : "", place);
}

const currentText = () => all("[data-text]", HTMLElement)[0].dataset.text ?? "";

/** @param {HTMLDialogElement} dialog */
const formOf = (dialog) => all("form[method=post]", HTMLFormElement, dialog)[0];

/** @param {HTMLFormElement} form */
function copyOf(form) {
  const copy = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  copy.reset();
  return copy;
}

/**
 * Replacing the form also keeps late answers about the last quote out of this one.
 * @param {string} id
 * @param {string} scope names the quote's draft
 * @param {Place | null} place
 */
function show(id, scope, place) {
  const [dialog, blank] = [document.getElementById(id), blanks.get(id)];
  if (!(dialog instanceof HTMLDialogElement) || !blank) return;
  const form = copyOf(blank);
  formOf(dialog).replaceWith(form);
  form.dataset.draft = scope;
  for (const [name, value] of Object.entries({ text: currentText(), ...place })) fill(form, name, String(value));
  restoreDraft(form, () => show(id, place ? scope : "", place));
  form.append(...draftsOf(form).filter((draft) => draft.scope !== scope).map((draft) => otherDraft(id, draft)));
  history.replaceState({ dialog: id, scope }, "");
  if (!dialog.open) dialog.showModal();
  const quote = String(new FormData(form).get("quote"));
  all(quote ? "textarea:not([name=quote])" : "textarea", HTMLElement, form)[0]?.focus();
  void offerSimilar(form, quote);
  if (place) void showSnapped(form, place);
}

/**
 * @param {string} id
 * @param {{scope: string, quote: string}} draft
 */
function otherDraft(id, { scope, quote }) {
  const open = make("button", { type: "button", className: "link" }, "Open that draft");
  open.addEventListener("click", () => show(id, scope, null));
  const start = quote.length > QUOTE_SHOWN ? `${quote.slice(0, QUOTE_SHOWN)}…` : quote;
  return make("p", { className: "quiet other-draft" }, quote ? `You also have a draft on “${start}” ` : "You also have a draft without a quote. ", open);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @param {string} value
 */
function fill(form, name, value) {
  const field = form.elements.namedItem(name);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.value = value;
}

/**
 * Puts the words that the server will store in place of those that were selected.
 * @param {HTMLFormElement} form
 * @param {Place} place
 */
async function showSnapped(form, { quote, ...position }) {
  const asked = new URLSearchParams(Object.entries(position).map(([name, value]) => [name, String(value)]));
  const reply = await fetch(`/api/v1${location.pathname}/snap?${asked}`);
  if (!reply.ok) return;
  /** @type {{text: string, exact: string}} */
  const snapped = await reply.json();
  const held = new FormData(form);
  const untouched = held.get("quote") === quote && [...asked].every(([name, value]) => held.get(name) === value);
  if (untouched && snapped.text === currentText()) fill(form, "quote", snapped.exact);
}
