// Shows an answer while its page is still arriving. The server sends each state in a template, and the whole answer last.

import { all } from "./dom.js";
import { watchOneLineBoxes } from "./one-line.js";

watchOneLineBoxes();
const arrivals = new MutationObserver(showLatest);
arrivals.observe(document.documentElement, { childList: true, subtree: true });
showLatest();

function showLatest() {
  const interim = document.getElementById("interim");
  const answer = document.getElementById("answer");
  // The parser has finished an element once something follows it.
  const states = all("template[data-answer]", HTMLTemplateElement).filter((state) => state.nextSibling);
  const latest = states.at(-1);
  if (interim && latest && !answer) patch(interim, latest.content);
  for (const state of states) state.remove();
  if (answer?.nextSibling) {
    arrivals.disconnect();
    if (interim) handOver(interim, answer);
  }
}

/**
 * Replaces only the parts that changed, so that a reader keeps their selection, their typing and what they unfolded.
 * @param {Element} shown
 * @param {Element | DocumentFragment} fresh
 */
function patch(shown, fresh) {
  const parts = [...fresh.children];
  parts.forEach((part, at) => {
    const old = shown.children[at];
    if (!old) shown.append(part);
    else if (old.matches("table, tbody") && old.tagName === part.tagName) patch(old, part);
    else if (old.outerHTML.replaceAll(' open=""', "") !== part.outerHTML) old.replaceWith(part);
  });
  while (shown.children.length > parts.length) shown.lastElementChild?.remove();
}

/**
 * Carries a reader's typing and open folds over to the whole answer.
 * @param {HTMLElement} interim
 * @param {HTMLElement} answer
 */
function handOver(interim, answer) {
  const [typed] = all("textarea", HTMLTextAreaElement, interim);
  const [statement] = all("textarea", HTMLTextAreaElement, answer);
  const unfolded = all("tr details[open]", HTMLDetailsElement, interim).map((fold) => ({ row: fold.closest("tr")?.id, classes: fold.className }));
  interim.remove();
  for (const fold of all("tr details", HTMLDetailsElement, answer)) {
    fold.open = unfolded.some(({ row, classes }) => row === fold.closest("tr")?.id && classes === fold.className);
  }
  if (typed && statement && typed.value !== typed.defaultValue) {
    statement.value = typed.value;
    statement.focus({ preventScroll: true });
    statement.setSelectionRange(typed.selectionStart, typed.selectionEnd);
  }
}
