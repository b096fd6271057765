// Keeps a list of running jobs fresh, for as long as the server marks it data-live.

const PAUSE_MS = 1000;

export function watchLive() {
  if (document.querySelector("[data-live]")) setTimeout(refresh, PAUSE_MS);
}

async function refresh() {
  const stale = document.querySelector("[data-live]");
  try {
    const reply = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(stale?.id ?? "");
    if (fresh) stale?.replaceWith(fresh);
  } finally {
    watchLive();
  }
}
