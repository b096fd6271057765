// Brings the suggested evidence into a reading form when it is opened, so that pages need not search for every card.
// It goes into a box of a fixed height, and so moves nothing outside that.

import { all } from "./dom.js";

export function watchEvidence() {
  for (const link of all("[data-evidence]", HTMLAnchorElement)) {
    const fold = link.closest("details");
    fold?.addEventListener("toggle", () => {
      if (fold.open && link.isConnected && link.ariaBusy !== "true") void bring(link);
    });
  }
}

/**
 * The link stays if the evidence cannot be had, and leads to a page that says why.
 * @param {HTMLAnchorElement} link
 */
async function bring(link) {
  link.ariaBusy = "true";
  const page = await fetch(link.href).then((reply) => reply.text()).catch(() => "");
  link.ariaBusy = "false";
  const choices = new DOMParser().parseFromString(page, "text/html").querySelector(".evidence");
  const form = link.closest("form");
  if (!choices || !form) return;
  // The form knows best what is ticked: it may hold a draft.
  const held = all("[name=weighed]", HTMLInputElement, form);
  link.replaceWith(choices);
  for (const box of all("[name=weighed]", HTMLInputElement, choices)) {
    const twin = held.find(({ value }) => value === box.value);
    box.checked = twin?.checked ?? false;
    twin?.closest("label")?.remove();
  }
}
