// Keeps each part of a page fresh, such as a list of running jobs, for as long as the server marks it data-live.
// The mark may give an address that is cheaper to ask than the page itself. With data-reload, a change concerns the whole page.

import { all } from "./dom.js";

const PAUSE_MS = 1000;

export function watchLive() {
  if (!document.querySelector("[data-live]")) return;
  setTimeout(() => Promise.allSettled(all("[data-live]", HTMLElement).map(refresh)).then(watchLive), PAUSE_MS);
}

/** @param {HTMLElement} stale */
async function refresh(stale) {
  const reply = await fetch(stale.getAttribute("data-live") || location.href);
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(stale.id);
  if (!fresh || fresh.isEqualNode(stale)) return;
  if (fresh.hasAttribute("data-reload")) return location.reload();
  const focused = document.activeElement;
  stale.replaceWith(fresh);
  if (focused && !focused.isConnected) twinOf(focused, fresh)?.focus({ preventScroll: true });
}

/**
 * Finds the link or button that took the place of another, so that someone at the keyboard keeps theirs.
 * @param {Element} old
 * @param {Element} fresh
 */
function twinOf(old, fresh) {
  const target = (/** @type {Element} */ control) => control.getAttribute("href") ?? control.closest("form")?.getAttribute("action");
  return all("a, button", HTMLElement, fresh).find((control) => target(control) === target(old));
}
