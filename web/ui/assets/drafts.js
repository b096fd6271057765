// Keeps what a steward has typed in this browser until it is sent, through reloads and crashes.
// A draft belongs to its form's action, and to the value of data-draft where forms share an action.

import { all, around, make, unfold } from "./dom.js";

/**
 * A choice keeps its label, since the page that it is restored to may not offer it.
 * @typedef {{name: string, value: string, type: string, label?: string}[]} Draft
 */

/** The entry of a draft that holds the idempotency key of a sending that may have arrived. */
const SENDING = "Idempotency-Key";

/** Fields that name parts of one text of a source, and would name other parts of the next. */
const PARTS_OF_TEXT = ["weighed", "covered"];

/** Where a choice goes that the page does not offer. */
const LISTS = new Map([["claim", ".offered"], ["on_instance", ".findings"], ["weighed", ".candidates"], ["findings", ".candidates"]]);

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return [...all("input[name]", HTMLInputElement, form), ...all("textarea[name]", HTMLTextAreaElement, form), ...all("select[name]", HTMLSelectElement, form)];
}

/** @param {{type: string}} field */
function isChoice(field) {
  return field.type === "radio" || field.type === "checkbox";
}

/** @param {HTMLFormElement} form */
function draftKey(form, scope = form.dataset.draft) {
  return `draft ${document.body.dataset.account} ${form.getAttribute("action")} ${scope}`.trim();
}

/**
 * Storage may be full or forbidden. The form then works without a draft.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @returns {Draft | undefined}
 */
function read(key) {
  return stored((storage) => JSON.parse(storage.getItem(key) ?? "null") ?? undefined);
}

export function watchDrafts() {
  document.addEventListener("input", (event) => {
    const form = around(event.target, "form");
    if (form instanceof HTMLFormElement) saveDraft(form);
  });
  // A dialog's form gets its draft when it is opened, since that depends on the selection.
  for (const form of all("form[data-draft]:not(dialog *)", HTMLFormElement)) restoreDraft(form);
}

/** @param {HTMLFormElement} form */
export function saveDraft(form) {
  if (!form.hasAttribute("data-draft")) return;
  /** @type {Draft} */
  const draft = fieldsOf(form)
    .filter((field) => field.name !== "back" && (!isChoice(field) || field.matches(":checked")))
    .map((field) => ({ name: field.name, value: field.value, type: field.type, label: isChoice(field) ? field.parentElement?.textContent?.trim() : undefined }));
  if (form.dataset.sending) draft.push({ name: SENDING, value: form.dataset.sending, type: "hidden" });
  stored((storage) => storage.setItem(draftKey(form), JSON.stringify(draft)));
}

/** @param {HTMLFormElement} form */
export function dropDraft(form) {
  if (form.hasAttribute("data-draft")) stored((storage) => storage.removeItem(draftKey(form)));
}

/**
 * Lists the drafts that a dialog's form has, one for each selection.
 * @param {HTMLFormElement} form
 * @returns {{scope: string, quote: string}[]}
 */
export function draftsOf(form) {
  const stem = draftKey(form, "");
  return (stored(Object.keys) ?? [])
    .filter((key) => key === stem || key.startsWith(`${stem} `))
    .map((key) => ({ scope: key.slice(stem.length + 1), quote: read(key)?.find(({ name }) => name === "quote")?.value ?? "" }));
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} [blank] shows the form without its draft, once that is discarded
 */
export function restoreDraft(form, blank = () => location.reload()) {
  const draft = read(draftKey(form));
  if (!draft) return;
  const text = all("[data-current-text]", HTMLInputElement, form)[0];
  const outdated = draft.some(({ name, value }) => name === text?.name && value !== text.value);
  const kept = draft.filter(({ name }) => name !== text?.name && !(outdated && PARTS_OF_TEXT.includes(name)));
  form.dataset.sending = draft.find(({ name }) => name === SENDING)?.value ?? "";
  fill(form, kept);

  const discard = make("button", { type: "button", className: "link" }, "Discard it");
  discard.addEventListener("click", () => {
    dropDraft(form);
    form.reset();
    blank();
  });
  const state = form.dataset.sending ? "This draft was sent, and may have been saved. Sending it again will not record it twice. " : "This draft has not been sent. ";
  const warning = outdated ? "The source has a newer text, so tick its parts again. " : "";
  form.prepend(make("p", { className: "notice mild" }, state, warning, discard));
  unfold(form);
}

/**
 * @param {HTMLFormElement} form
 * @param {Draft} draft
 */
function fill(form, draft) {
  const fields = fieldsOf(form);
  for (const box of all("[type=checkbox]", HTMLInputElement, form)) box.checked = false;
  for (const { name, value, type, label } of draft) {
    // Fields of one name are filled in their order.
    const at = fields.findIndex((field) => field.name === name && (!isChoice(field) || field.value === value));
    const [field] = at < 0 ? [] : fields.splice(at, 1);
    const list = LISTS.get(name);
    if (field instanceof HTMLInputElement && isChoice(field)) field.checked = true;
    else if (field) field.value = value;
    else if (label && list) {
      form.querySelector(list)?.prepend(make("label", {}, make("input", { type, name, value, checked: true }), make("span", {}, label)));
    }
  }
}
