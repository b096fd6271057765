// Helps to name what a link draws on: sources by their title, and then the chosen source's findings.

import { all, around, make } from "./dom.js";

/** @typedef {{source: string, title: string}} Hit */
/** @typedef {{id: string, quote: string, standing: string}} Instance */

const TYPING_PAUSE_MS = 200;

export function watchLinkForms() {
  let pause = 0;
  document.addEventListener("input", (event) => {
    const field = around(event.target, ".source-picker [name=on]");
    if (!(field instanceof HTMLInputElement)) return;
    clearTimeout(pause);
    pause = setTimeout(() => offer(field), TYPING_PAUSE_MS);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && around(event.target, ".source-picker [name=on]")) event.preventDefault();
  });
}

/**
 * @template T
 * @param {string} path
 * @returns {Promise<T[] | null>} null if the API refuses
 */
async function items(path) {
  const reply = await fetch(`/api/v1${path}`);
  return reply.ok ? (await reply.json()).items : null;
}

/**
 * Offers the findings of the source that the field names, or else the sources that its words find.
 * @param {HTMLInputElement} field
 */
async function offer(field) {
  const picker = around(field, ".source-picker");
  const typed = field.value.trim();
  if (!picker) return;
  /** @type {Instance[] | null} */
  const findings = /[:./]/.test(typed) ? await items(`/sources/${encodeURIComponent(typed)}/instances`) : null;
  /** @type {Hit[] | null} */
  const hits = findings || !typed ? null : await items(`/search?${new URLSearchParams({ q: typed, kind: "source", limit: "6" })}`);
  if (field.value.trim() !== typed) return;
  const others = (hits ?? []).filter(({ source }) => source !== picker.dataset.except);
  all(".sources", HTMLElement, picker)[0].replaceChildren(...others.map((hit) => sourceChoice(hit, field)));
  all(".findings", HTMLElement, picker)[0].replaceChildren(...(findings ?? []).filter(({ standing }) => standing !== "dismissed").map(findingChoice));
}

/**
 * @param {Hit} hit
 * @param {HTMLInputElement} field
 */
function sourceChoice(hit, field) {
  const button = make("button", { type: "button", className: "link" }, hit.title);
  button.addEventListener("click", () => {
    field.value = hit.source;
    field.focus();
    void offer(field);
  });
  return button;
}

/** @param {Instance} finding */
function findingChoice(finding) {
  return make("label", {}, make("input", { type: "radio", name: "on_instance", value: finding.id }), make("span", {}, finding.quote));
}
