// Marks the tables, formulas and listings that are wider than their column, since phones draw no scroll bar until one scrolls.

import { all } from "./dom.js";

const SCROLLERS = '.scrolls, .is-table .preformatted, .passage > .words, .math:has(> math[display="block"]), .note :is(pre, table)';

/** A slanted letter may overhang its box by this much without hiding anything. */
const OVERHANG_PX = 3;

export function watchScrolling() {
  const boxes = all(SCROLLERS, HTMLElement);
  const observer = new ResizeObserver((changes) => requestAnimationFrame(() => mark(changes.map(({ target }) => target))));
  for (const box of boxes) {
    observer.observe(box);
    box.addEventListener("scroll", () => mark([box]), { passive: true });
  }
  // A font changes the width of what is in a box, and not that of the box.
  document.fonts.addEventListener("loadingdone", () => mark(boxes));
}

/**
 * Measures every box before it changes any, so that the page is laid out once.
 * @param {Element[]} boxes
 */
function mark(boxes) {
  const sides = boxes.map(hiddenSides);
  boxes.forEach((box, i) => {
    if (sides[i] === (box.getAttribute("data-more") ?? "")) return;
    if (sides[i]) {
      box.setAttribute("data-more", sides[i]);
      box.setAttribute("tabindex", "0");
    } else {
      box.removeAttribute("data-more");
      box.removeAttribute("tabindex");
    }
  });
}

/** @param {Element} box */
function hiddenSides({ scrollLeft, scrollWidth, clientWidth }) {
  return [scrollLeft > 1 && "left", scrollWidth - clientWidth - scrollLeft > (scrollLeft > 1 ? 1 : OVERHANG_PX) && "right"].filter(Boolean).join(" ");
}
