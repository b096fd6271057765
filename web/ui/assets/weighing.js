// Lets a steward pick, in the text itself, the passages that a reading weighs.

import { all, around, make } from "./dom.js";

/** @type {{form: HTMLFormElement, button: HTMLElement, bar: HTMLElement} | null} */
let picking = null;

export function watchWeighing() {
  for (const button of all("[data-pick]", HTMLButtonElement)) {
    button.hidden = false;
    button.addEventListener("click", () => start(button));
  }
  document.addEventListener("click", (event) => {
    if (picking && toggle(around(event.target, ".passage[id]"))) event.preventDefault();
  }, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (picking && event.key === "Escape") stop();
    const pressed = event.key === "Enter" || event.key === " ";
    if (picking && pressed && toggle(around(event.target, ".passage[id]"))) event.preventDefault();
  });
}

/** @param {HTMLButtonElement} button */
function start(button) {
  if (!button.form) return;
  stop();
  const done = make("button", { type: "button", className: "primary" }, "Done");
  done.addEventListener("click", stop);
  const bar = make("div", { className: "picking-bar" }, make("span", { role: "status" }), done);
  document.querySelector("main")?.append(bar);
  picking = { form: button.form, button, bar };
  show();
}

function stop() {
  if (!picking) return;
  const { button, bar } = picking;
  picking = null;
  bar.remove();
  show();
  button.focus({ preventScroll: true });
  button.scrollIntoView({ block: "center" });
}

/** @param {HTMLElement} passage */
function idOf(passage) {
  return passage.id.replace(/^at-/, "");
}

/** @param {HTMLElement | null} passage */
function toggle(passage) {
  if (!picking || !passage) return false;
  const { form, button } = picking;
  let box = all("[name=weighed]", HTMLInputElement, form).find(({ value }) => value === idOf(passage));
  if (!box) {
    box = make("input", { type: "checkbox", name: "weighed", value: idOf(passage) });
    const name = passage.dataset.label ?? `“${passage.querySelector(".words")?.textContent?.slice(0, 40)}…”`;
    button.before(make("label", {}, box, make("span", {}, name)));
  }
  box.checked = !box.checked;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  show();
  return true;
}

function show() {
  const picked = picking ? all("[name=weighed]:checked", HTMLInputElement, picking.form).map(({ value }) => value) : [];
  document.body.classList.toggle("picking", picking !== null);
  for (const passage of all(".passage[id]", HTMLElement)) {
    passage.classList.toggle("picked", picked.includes(idOf(passage)));
    if (picking) passage.tabIndex = 0;
    else passage.removeAttribute("tabindex");
  }
  picking?.bar.firstElementChild?.replaceChildren(`Click the passages, tables and figures that you weighed. Picked: ${picked.length}`);
}
