// Keeps what a steward has typed in this browser until it is sent, through reloads and crashes.

import { all, around, make, unfold } from "./dom.js";

/**
 * A choice keeps its label, since the page that it is restored to may not offer it.
 * @typedef {{name: string, value: string, type: string, label?: string}[]} Draft
 */

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return [...all("input[name]", HTMLInputElement, form), ...all("textarea[name]", HTMLTextAreaElement, form), ...all("select[name]", HTMLSelectElement, form)];
}

/** @param {{type: string}} field */
function isChoice(field) {
  return field.type === "radio" || field.type === "checkbox";
}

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
function saveDraft(form) {
  /** @type {Draft} */
  const draft = fieldsOf(form)
    .filter((field) => field.name !== "back" && (!isChoice(field) || field.matches(":checked")))
    .map((field) => ({ name: field.name, value: field.value, type: field.type, label: isChoice(field) ? field.parentElement?.textContent?.trim() : undefined }));
  localStorage.setItem(draftKey(form), JSON.stringify(draft));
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
  for (const box of all("[type=checkbox]", HTMLInputElement, form)) box.checked = false;
  for (const { name, value, type, label } of draft) {
    const field = fieldsOf(form).find((field) => field.name === name && (!isChoice(field) || field.value === value));
    if (field instanceof HTMLInputElement && isChoice(field)) field.checked = true;
    else if (field) field.value = value;
    else if (label) {
      const choice = make("label", {}, make("input", { type, name, value, checked: true }), make("span", {}, label));
      form.querySelector(type === "radio" ? ".offered" : ".weighing")?.prepend(choice);
    }
  }
  const discard = make("button", { type: "button", className: "link" }, "Discard it");
  discard.addEventListener("click", () => {
    dropDraft(form);
    location.reload();
  });
  form.prepend(make("p", { className: "notice mild" }, "This draft has not been sent. ", discard));
  unfold(form);
  if (!document.querySelector("dialog[open]")) form.closest("dialog")?.showModal();
}
