// Says what to do when the page's own code cannot run. So it is a classic script that needs no
// other file, not even the stylesheet.
(() => {
  const FROM_DISK =
    "Browsers do not run this page straight from a file. In a terminal, run “make run” in the " +
    "project's folder, or “hwr serve”, and open the address that it prints.";
  const NOT_LOADED =
    "Part of this page did not load. Check your connection and retry. If that does not help, " +
    "update your browser. Drawings that you stored here are untouched.";

  /** Reloads, into a newer release if one is waiting, since it may mend this one. */
  async function retry() {
    // A reload alone would reuse a damaged file from the browser's cache.
    const files = performance.getEntriesByType("resource");
    await Promise.allSettled(
      files.map(async ({ name }) => (await fetch(name, { cache: "reload" })).blob()),
    );
    const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
    if (!registration?.waiting) return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage({ type: "take over" });
  }

  /**
   * Offers each stored project's drawings as JSON Lines, which the page and the library can open.
   * @param {HTMLElement} notice
   */
  async function offerDrawings(notice) {
    /** @param {IDBRequest} request */
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const name = `hwr:${new URL(".", location.href).pathname}`;
    if (!(await indexedDB.databases()).some((database) => database.name === name)) return;
    const database = await result(indexedDB.open(name));
    /** @type {[import("../state.js").Project[], import("../state.js").Example[]]} */
    const [projects, examples] = await Promise.all([
      result(database.transaction("projects").objectStore("projects").getAll()),
      result(database.transaction("examples").objectStore("examples").getAll()),
    ]);
    database.close();
    for (const project of projects.filter(({ deleted }) => !deleted)) {
      const lines = examples
        .filter((example) => example.project === project.id)
        .map(({ label, ink }) => `{"label":${JSON.stringify(label)},"strokes":${ink}}\n`);
      if (!lines.length) continue;
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob(lines));
      link.download = "drawings.jsonl";
      link.textContent = `Download the drawings of “${project.name}”`;
      link.style.cssText = "display:block;margin-top:1rem";
      notice.append(link);
    }
  }

  /** @param {string} advice */
  function fail(advice) {
    if (document.readyState === "loading") {
      document.addEventListener("readystatechange", () => fail(advice), { once: true });
      return;
    }
    // A script that is moved to another document no longer runs.
    for (const main of document.querySelectorAll("script[data-vital]")) new Document().append(main);
    const notice = document.createElement("main");
    notice.style.cssText =
      "display:block;max-width:32rem;margin:15vh auto;padding:1.5rem;font:1rem/1.5 system-ui";
    notice.innerHTML = '<h1>hwr could not start</h1><p role="alert"></p><button>Retry</button>';
    const [, message, button] = notice.querySelectorAll("*");
    message.textContent = advice;
    button.addEventListener("click", retry);
    document.body.replaceChildren(notice);
    document.body.dataset.state = "failed";
    offerDrawings(notice).catch(() => {}); // Storage may be denied too.
  }

  if (location.protocol === "file:") return fail(FROM_DISK);

  // Errors after the main module has run are that module's to handle.
  const watching = new AbortController();
  const options = { capture: true, signal: watching.signal };
  /** @param {Event} event */
  const isVital = ({ target }) => target instanceof HTMLElement && "vital" in target.dataset;
  addEventListener(
    "error",
    (event) => {
      if (isVital(event) || event instanceof ErrorEvent) fail(NOT_LOADED);
    },
    options,
  );
  document.addEventListener(
    "load",
    (event) => {
      if (isVital(event) && event.target instanceof HTMLScriptElement) watching.abort();
    },
    options,
  );
})();
