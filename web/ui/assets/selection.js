// Turns selected text into a position that the server can anchor, and offers what can be done with it.

import { openDialog } from "./dialogs.js";
import { all, around } from "./dom.js";

/** @typedef {import("./dialogs.js").Place} Place */

/**
 * The code points that a node stands for. Drawn maths says how long its TeX is.
 * @param {Node} node
 * @returns {number}
 */
function lengthOf(node) {
  if (node instanceof Text) return [...node.data].length;
  if (node instanceof HTMLElement && node.dataset.length) return Number(node.dataset.length);
  return [...node.childNodes].reduce((sum, child) => sum + lengthOf(child), 0);
}

/**
 * Counts the code points of a passage that come before a boundary of the selection.
 * @param {HTMLElement} words
 * @param {Node} container
 * @param {number} offset
 * @param {boolean} isEnd
 */
function offsetIn(words, container, offset, isEnd) {
  if (!words.contains(container)) return isEnd ? lengthOf(words) : 0;
  const whole = around(container, "[data-length]");
  let count = 0;
  if (whole) count = isEnd ? lengthOf(whole) : 0;
  else if (container instanceof Text) count = [...container.data.slice(0, offset)].length;
  else count = [...container.childNodes].slice(0, offset).reduce((sum, child) => sum + lengthOf(child), 0);
  for (let node = whole ?? container; node !== words && node.parentNode; node = node.parentNode) {
    for (let before = node.previousSibling; before; before = before.previousSibling) count += lengthOf(before);
  }
  return count;
}

/**
 * @param {Range} range
 * @returns {Place | null}
 */
function placeOf(range) {
  const parts = all("[data-passage]", HTMLElement)
    .filter((words) => range.intersectsNode(words))
    .map((words) => ({
      words,
      start: offsetIn(words, range.startContainer, range.startOffset, false),
      end: offsetIn(words, range.endContainer, range.endOffset, true),
    }))
    // A triple click ends at the very start of the next passage.
    .filter(({ start, end }) => start < end);
  const [first, last] = [parts[0], parts[parts.length - 1]];
  if (!first) return null;
  const shown = range.cloneRange();
  if (!first.words.contains(range.startContainer)) shown.setStart(first.words, 0);
  if (!last.words.contains(range.endContainer)) shown.setEnd(last.words, last.words.childNodes.length);
  const copy = shown.cloneContents();
  for (const aside of copy.querySelectorAll('.margin, .permalink, .label, [data-length="0"]')) aside.remove();
  return {
    passage: first.words.dataset.passage ?? "", start: first.start,
    end_passage: last.words.dataset.passage ?? "", end: last.end,
    quote: (copy.textContent ?? "").replace(/\s+/g, " ").trim(),
  };
}

export function watchSelection() {
  const tools = all(".selection-tools", HTMLElement)[0];
  if (!tools) return;
  // Browsers fold changes of the selection into fewer events, so the place is read afresh whenever it is needed.
  const follow = () => {
    const selection = getSelection();
    const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : null;
    const place = range && !around(range.commonAncestorContainer, "dialog") ? placeOf(range) : null;
    tools.hidden = !place;
    if (range && place) standBelow(tools, range);
    return place;
  };
  document.addEventListener("selectionchange", follow);
  // If the tools came under the mouse during a drag, the selection would leap to their place in the page.
  document.addEventListener("mousedown", (event) => tools.classList.toggle("dragging", !around(event.target, ".selection-tools")));
  document.addEventListener("mouseup", () => {
    follow();
    tools.classList.remove("dragging");
  });
  // Pressing a button would otherwise end the selection first.
  tools.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("click", (event) => {
    const opener = around(event.target, "[data-opens]");
    if (opener) openDialog(opener.dataset.opens ?? "", tools.contains(opener) ? follow() : null);
  });
  document.addEventListener("keydown", (event) => {
    const typing = around(event.target, "input, textarea, select, dialog") || event.ctrlKey || event.metaKey || event.altKey;
    const place = event.key === "c" && !typing ? follow() : null;
    if (!place) return;
    event.preventDefault();
    openDialog("mark-dialog", place);
  });
  for (const opener of all("[data-opens][hidden]", HTMLElement)) opener.hidden = false;
}

/**
 * @param {HTMLElement} tools
 * @param {Range} range
 */
function standBelow(tools, range) {
  const line = [...range.getClientRects()].filter((box) => box.width > 0).pop() ?? range.getBoundingClientRect();
  const left = Math.min(line.right - tools.offsetWidth / 2, document.documentElement.clientWidth - tools.offsetWidth - 8);
  tools.style.left = `${scrollX + Math.max(8, left)}px`;
  tools.style.top = `${scrollY + line.bottom + 10}px`;
}
