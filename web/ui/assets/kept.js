// Works a kept claim's table by keyboard. Each key presses a button that is there without scripts too.

import { all, around, unfold } from "./dom.js";

const ROW = "#table .answers tbody tr";
const FIELDS = "input, textarea, select, [contenteditable]";

export function watchKeptTable() {
  if (!document.querySelector("#table #keys")) return;
  for (const row of rows()) row.tabIndex = -1;
  document.addEventListener("keydown", press);
  // A decision leads to the next row's address.
  const named = rows().find((row) => `#${row.id}` === location.hash);
  if (named) show(named);
}

const rows = () => all(ROW, HTMLElement);

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || around(event.target, FIELDS)) return;
  const row = around(event.target, ROW);
  if (event.key === "j" || event.key === "k") {
    const to = row ? rows()[rows().indexOf(row) + (event.key === "j" ? 1 : -1)] : (rows().find((one) => one.getBoundingClientRect().bottom > 0) ?? rows().at(-1));
    if (to) show(to);
  } else if (event.key === "?") {
    for (const help of all("#keys", HTMLDetailsElement)) help.open = !help.open;
  } else if (event.key === "s") {
    addSentence(row);
  } else if (!row || event.repeat || !activate(row, event.key)) {
    return;
  }
  event.preventDefault();
}

/** @param {HTMLElement} row */
function show(row) {
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLElement} row
 * @param {string} key
 * @returns {boolean} whether the row has a control for the key
 */
function activate(row, key) {
  const control = key === "o" ? all(".placed a", HTMLElement, row)[0] : all("[data-key]", HTMLElement, row).find((button) => button.dataset.key?.split(" ").includes(key));
  control?.click();
  return Boolean(control);
}

/**
 * Opens the form for a missed sentence, with the row's source filled in.
 * @param {HTMLElement | null} row
 */
function addSentence(row) {
  const [source] = all("#missed [name=source]", HTMLInputElement);
  const [quote] = all("#missed [name=quote]", HTMLElement);
  unfold(source);
  source.value = row?.dataset.source ?? source.value;
  (row ? quote : source).focus();
}
