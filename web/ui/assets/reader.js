// Helps a reader along a source: marks and their cards light up together, and the outline follows.

import { all, around, make } from "./dom.js";

export function watchReader() {
  if (!document.querySelector("main.source")) return;
  document.addEventListener("mouseover", (event) => light(instancesAt(event.target)));
  document.addEventListener("focusin", (event) => light(instancesAt(event.target)));
  document.addEventListener("click", (event) => {
    if (!around(event.target, "mark[data-for]") || around(event.target, "a") || !getSelection()?.isCollapsed) return;
    document.getElementById(instancesAt(event.target)[0])?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  followOutline();
  for (const image of all(".words img", HTMLImageElement)) {
    if (image.complete && image.naturalWidth === 0) standIn(image);
    else image.addEventListener("error", () => standIn(image));
  }
}

/**
 * @param {EventTarget | null} node
 * @returns {string[]} the instances that a mark or a card stands for
 */
function instancesAt(node) {
  const holder = around(node, "mark[data-for], .card");
  return holder ? (holder.dataset.for ?? holder.id).split(" ") : [];
}

/** @param {string[]} instances */
function light(instances) {
  for (const lit of all(".lit", HTMLElement)) lit.classList.remove("lit");
  for (const id of instances.filter(Boolean)) {
    for (const part of all(`#${id}, mark[data-for~="${id}"]`, HTMLElement)) part.classList.add("lit");
  }
}

function followOutline() {
  const fold = all(".outline details", HTMLDetailsElement)[0];
  const narrow = matchMedia("(max-width: 80rem)");
  fold.open = !narrow.matches;
  narrow.addEventListener("change", () => (fold.open = !narrow.matches));

  const links = all("a", HTMLAnchorElement, fold);
  const headings = all(".heading[id]", HTMLElement).filter((heading) => links.some((link) => link.hash === `#${heading.id}`));
  const follow = () => {
    const passed = headings.filter((heading) => heading.getBoundingClientRect().top < innerHeight / 8).pop();
    for (const link of links) {
      link.ariaCurrent = passed && link.hash === `#${passed.id}` ? "location" : null;
    }
  };
  const observer = new IntersectionObserver(follow, { rootMargin: "100000px 0px -88% 0px" });
  for (const heading of headings) observer.observe(heading);
}

/**
 * Figures load from their publisher, which may be out of reach.
 * @param {HTMLImageElement} image
 */
function standIn(image) {
  const link = make("a", { href: image.src, rel: "noreferrer" }, "Image not loaded ↗");
  const box = make("span", { className: "no-image" }, link);
  box.dataset.length = "0";
  image.replaceWith(box);
}
