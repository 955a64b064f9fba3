// The page's half of working offline and of moving to a new release.

import { arrived, release } from "./downloads.js";

const scope = new URL(".", document.baseURI).href;

/**
 * Call this once Python has started or has failed to, so that nothing competes with its download.
 * @param {object} listeners
 * @param {() => void} listeners.onReady the whole site is cached
 * @param {(apply: () => void) => void} listeners.onUpdate a new release is cached; `apply` opens it
 */
export async function watchOffline({ onReady, onUpdate }) {
  const container = navigator.serviceWorker;
  if (!container) return;
  const registration = await register().catch(() => undefined);
  if (!registration) return; // Storage is denied or full. The page works, but only online.

  function apply() {
    if (!registration?.waiting) return location.reload();
    container.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage({ type: "take over" });
  }

  function look() {
    const { installing, waiting, active } = /** @type {ServiceWorkerRegistration} */ (registration);
    installing?.addEventListener("statechange", look);
    if (waiting && active) onUpdate(apply);
    else active?.postMessage({ type: "check", release: release.name });
  }

  container.addEventListener("message", ({ data }) => {
    // If another tab has moved on, this one's files stay cached until it does too.
    if (data.cached !== release.name) return onUpdate(apply);
    arrived.clear();
    onReady();
  });
  container.startMessages();
  registration.addEventListener("updatefound", look);
  look();

  // An installed app can stay open for weeks. This also resumes a first copy that was cut off.
  const lookForUpdate = () => {
    if (document.hidden) return;
    container.register("service-worker.js").then(
      (current) => current.update().catch(() => {}),
      () => {},
    );
  };
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
}

async function register() {
  const cache = await caches.open(`hwr ${scope}`);
  for (const [url, { bytes, type }] of arrived) {
    if (await cache.match(url)) continue;
    await cache.put(url, new Response(bytes, { headers: { "Content-Type": type } }));
  }
  return navigator.serviceWorker.register("service-worker.js");
}
