// Sends forms in the background, so that a refusal leaves the page, and what was typed, in place.

import { all, make } from "./dom.js";
import { dropDraft } from "./drafts.js";

/** @typedef {{status: number, detail: string, field?: string, revision?: string}} Problem */

export function watchForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form instanceof HTMLFormElement && form.method === "post" && !form.hasAttribute("data-plain")) {
      event.preventDefault();
      if (form.ariaBusy !== "true") void send(form, event.submitter);
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target instanceof HTMLTextAreaElement) {
      event.target.form?.requestSubmit();
    }
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function send(form, submitter) {
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form, submitter)) body.append(name, String(value));
  form.ariaBusy = "true";
  try {
    const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    const reply = await fetch(action, { method: "POST", body, headers: { Accept: "application/json" } });
    if (reply.ok) {
      dropDraft(form);
      go(reply.headers.get("Location") ?? "/");
      return;
    }
    refuse(form, await reply.json());
  } catch {
    refuse(form, { status: 0, detail: "Stemma did not answer. What you typed is still here; try again." });
  }
  form.ariaBusy = "false";
}

/** @param {string} path */
function go(path) {
  const next = new URL(path, location.href);
  if (next.pathname === location.pathname && next.search === location.search) {
    history.replaceState(null, "", next);
    location.reload();
  } else {
    location.assign(next);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Problem} problem
 */
function refuse(form, problem) {
  form.querySelector("[role=alert]")?.remove();
  const notice = make("p", { className: "notice bad", role: "alert" }, problem.detail);
  if (problem.status === 401 && location.pathname !== "/sign-in") {
    notice.append(" ", make("a", { href: "/sign-in", target: "_blank" }, "Sign in, in a new tab"), ", and send this again.");
  }
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  for (const field of all("[name]", HTMLElement, form)) {
    const name = field.getAttribute("name");
    field.ariaInvalid = name === problem.field ? "true" : null;
    // The steward has now been told of the other edit, so sending again replaces it.
    if (name === "revision" && problem.revision) field.setAttribute("value", problem.revision);
  }
}
