// Works the queue by keyboard, and keeps the steward's place when a form reloads the page.

import { all, around, unfold } from "./dom.js";

const FIELDS = "input:not([type=hidden]), textarea, select, [contenteditable]";

export function watchQueue() {
  if (!document.querySelector("main.queue")) return;
  document.addEventListener("keydown", press);
  document.addEventListener("submit", (event) => keepPlace(around(event.target, ".task")));
  // Taken at once: keys can come before a timer, and the place that they keep is for the next page.
  const kept = sessionStorage.getItem(placeKey());
  sessionStorage.removeItem(placeKey());
  // The browser first goes to the address's fragment, which would take the focus away.
  if (kept) addEventListener("load", () => setTimeout(() => resume(JSON.parse(kept))));
}

const tasks = () => all(".task", HTMLElement);

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const task = around(event.target, ".task");
  if (event.key === "Escape") task?.focus();
  if (around(event.target, FIELDS) && !around(event.target, ".tick")) return;
  if (event.key === "j" || event.key === "k") {
    move(task, event.key === "j" ? 1 : -1);
  } else if (event.key === "?") {
    for (const help of all("#keys", HTMLDetailsElement)) {
      help.open = !help.open;
      if (help.open) help.scrollIntoView({ block: "nearest" });
    }
  } else if (!task || event.repeat || !activate(task, event.key === "Enter" && event.target === task ? "o" : event.key)) {
    return;
  }
  event.preventDefault();
}

/**
 * @param {HTMLElement | null} from
 * @param {1 | -1} step
 */
function move(from, step) {
  const entries = tasks();
  const to = from ? entries[entries.indexOf(from) + step] : entries.find((task) => task.getBoundingClientRect().bottom > 0);
  const more = all("a[rel=next]", HTMLElement)[0];
  if (to) show(to);
  else if (step > 0) more?.focus();
}

/** @param {HTMLElement} task */
function show(task) {
  task.focus({ preventScroll: true });
  task.scrollIntoView({ block: "nearest" });
}

/**
 * Clicks the entry's control for a key. A form that this unfolds gets the focus.
 * @param {HTMLElement} task
 * @param {string} key
 * @returns {boolean} whether there is such a control
 */
function activate(task, key) {
  const control = all("[data-key]", HTMLElement, task).find((element) => element.dataset.key === key);
  if (!control) return false;
  const fold = control.matches("summary") ? control.parentElement : null;
  if (fold) {
    unfold(control);
    const fields = all(`${FIELDS}, button`, HTMLElement, fold);
    // Of radio buttons, the one that is chosen stands for its group.
    const chosen = fields.find((field) => field.matches(":checked") && field.getAttribute("name") === fields[0].getAttribute("name"));
    (chosen ?? fields[0])?.focus();
  } else {
    control.click();
  }
  return true;
}

const placeKey = () => `place in ${location.pathname}${location.search}`;

/**
 * Notes where to go on: at this entry if it is still there, or else at the next that is.
 * @param {HTMLElement | null} task
 */
function keepPlace(task) {
  if (!task) return;
  const ids = tasks().map((entry) => entry.id);
  const at = ids.indexOf(task.id);
  sessionStorage.setItem(placeKey(), JSON.stringify([...ids.slice(at), ...ids.slice(0, at).reverse()]));
}

/** @param {string[]} ids the entries to go on at, best first */
function resume(ids) {
  if (around(document.activeElement, ".task")) return;
  const task = ids.map((id) => document.getElementById(id)).find(Boolean) ?? tasks()[0];
  if (task) show(task);
}
