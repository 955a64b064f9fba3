// The page's half of working offline and of moving to a new release.

import { arrived, downloading, handOver, release } from "./downloads.js";

/**
 * @typedef {object} Listeners
 * @property {() => void} onReady the whole site is cached
 * @property {(apply: () => void) => void} onUpdate a new release is cached; `apply` opens it
 */

/** After so long with the site cached, the extras are fetched. That would hold up a pen. */
const IDLE_MS = 15_000;
const UNTOUCHED_MS = 3000;

let touchedAt = -Infinity;
addEventListener("pointerdown", () => (touchedAt = performance.now()), { capture: true });

/** @type {(() => Promise<void>) | undefined} */
let tryAgain;

/**
 * Call this whenever Python has opened the project or has failed to start: not before, so that
 * nothing competes with the first guess, and each time, since the file that failed it fails the
 * offline copy too.
 * @param {Listeners} listeners
 */
export function watchOffline(listeners) {
  tryAgain ??= keepFresh(listeners);
  return tryAgain();
}

/** Has the service worker fetch the extras, if it has the rest. A view that uses them need not wait. */
export function keepExtras() {
  navigator.serviceWorker?.controller?.postMessage({ type: "keep extras" });
}

function keepExtrasWhenIdle() {
  const wait = touchedAt + UNTOUCHED_MS - performance.now();
  if (wait > 0) setTimeout(keepExtrasWhenIdle, wait);
  else keepExtras();
}

/** @param {Listeners} listeners */
function keepFresh({ onReady, onUpdate }) {
  /** @type {ServiceWorkerRegistration} */
  let registration;
  /** @type {ServiceWorker | null} */
  let offered = null;

  function apply() {
    if (!registration.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage({ type: "take over" });
  }

  /** @param {ServiceWorker | null} newer */
  function offer(newer) {
    if (newer !== offered) onUpdate(apply);
    offered = newer;
  }

  function look() {
    const { installing, waiting, active } = registration;
    for (const worker of [installing, waiting]) worker?.addEventListener("statechange", look);
    // A message to the old worker would keep it awake, and the new one from taking over.
    if (!waiting) return active?.postMessage({ type: "check", release: release.name });
    if (!active) return;
    onReady();
    offer(waiting);
  }

  /** @param {MessageEvent} answer to a check */
  function hear({ data }) {
    // If another tab has moved on, this one's files stay cached until it does too.
    if (data.cached !== release.name) return offer(registration.active);
    arrived.clear();
    onReady();
    setTimeout(keepExtrasWhenIdle, IDLE_MS);
  }

  async function refresh() {
    try {
      navigator.serviceWorker.onmessage = hear;
      await downloading;
      for (const url of arrived.keys()) await handOver(url);
      registration = await navigator.serviceWorker.register("service-worker.js");
      registration.addEventListener("updatefound", look);
      look();
      if (registration.active) await registration.update();
    } catch {
      // There is no network, or storage is denied or full. The page works on, and tries again.
    }
  }

  // An installed app can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("online", refresh);
  return refresh;
}
