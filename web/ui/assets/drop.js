// Lets files be dropped anywhere on the box around a file input, and not only on its button.

import { all } from "./dom.js";

export function watchDropZones() {
  for (const input of all(".drop input[type=file]", HTMLInputElement)) {
    const zone = input.closest(".drop");
    if (!(zone instanceof HTMLElement)) continue;
    zone.addEventListener("dragover", (event) => {
      event.preventDefault();
      zone.classList.add("over");
    });
    zone.addEventListener("dragleave", () => zone.classList.remove("over"));
    zone.addEventListener("drop", (event) => {
      event.preventDefault();
      zone.classList.remove("over");
      if (event.dataTransfer?.files.length) input.files = event.dataTransfer.files;
    });
  }
}
