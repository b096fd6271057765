// Sends forms in the background, so that a refusal leaves the page, and what was typed, in place.

import { all, around, make } from "./dom.js";
import { dropDraft, saveDraft } from "./drafts.js";

/** @typedef {{status: number, detail: string, field?: string, revision?: string}} Problem */

const IDEMPOTENCY_KEY = "Idempotency-Key";

const NO_ANSWER = "Stemma did not answer. What you typed is still here. Send it again; it will not be recorded twice.";
const SAVED_BEFORE = "What you sent before was saved, though its answer was lost. Your changes since then were not. Send this again only if it should be recorded too.";

export function watchForms() {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form instanceof HTMLFormElement && form.method === "post" && !form.hasAttribute("data-plain")) {
      event.preventDefault();
      if (form.ariaBusy !== "true") void send(form, event.submitter);
    }
  });
  // The second half of a double click would send a plain form again, or press what has come under the pointer.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && around(event.target, "form[method=post] button:not([type=button])")) event.preventDefault();
  });
  // Back may bring a page out of the browser's memory as it was left: busy, and without what its form did.
  addEventListener("pageshow", (event) => {
    if (event.persisted && document.querySelector("form[aria-busy=true]")) location.reload();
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
  const headers = new Headers({ Accept: "application/json" });
  // The key stays until an answer comes, through a reload too. A form with a password answers with a cookie, which cannot be replayed.
  if (!body.has("password")) headers.set(IDEMPOTENCY_KEY, (form.dataset.sending ||= crypto.getRandomValues(new Uint32Array(4)).join("-")));
  saveDraft(form);
  form.ariaBusy = "true";
  try {
    const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    const reply = await fetch(action, { method: "POST", body, headers });
    if (reply.ok) {
      dropDraft(form);
      // Otherwise the browser would fill the form in again after Back.
      addEventListener("pagehide", () => form.reset());
      go(reply.headers.get("Location") ?? "/");
      return;
    }
    /** @type {Problem} */
    const problem = await reply.json();
    // Any other answer, such as a proxy's or one to a repeat that came too soon, leaves open whether a sending arrived.
    if (problem.status === 422 || problem.revision) form.dataset.sending = "";
    refuse(form, problem.field === IDEMPOTENCY_KEY ? { ...problem, detail: SAVED_BEFORE } : problem);
    saveDraft(form);
  } catch {
    refuse(form, { status: 0, detail: NO_ANSWER });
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
