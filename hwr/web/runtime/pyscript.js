// Starting one PyScript worker.

import { address, release } from "./downloads.js";

/**
 * @typedef {(command: string, json: string, bytes?: Uint8Array) => Promise<string>} Answer
 * @typedef {Worker & { ready: Promise<unknown>, sync: { answer: Answer } }} PyWorker
 */

/** @param {string} name */
const inApp = (name) => new URL(`../${name}`, import.meta.url).href;

/**
 * Starts a worker, which begins to load Python while its larger files are still arriving.
 * @param {Map<string, Promise<Blob>>} files
 * @param {() => void} onGone called when the worker has crashed or been closed
 * @returns {Promise<PyWorker>}
 */
export async function startWorker(files, onGone) {
  // A browser never retries a module that once failed, so these are imported only once seen whole.
  await Promise.all([...files].map(([url, file]) => /\.(js|toml|py)$/.test(url) && file));
  const { hooks } = await import(address(`${release.runtime}/pyscript/core.js`));
  // This hook serves `pyscript.fs` alone, and would need 'unsafe-eval' in the page's policy.
  hooks.worker.onBeforeRunAsync.clear();

  const script = document.createElement("script");
  script.type = "py";
  script.src = inApp("worker.py");
  script.setAttribute("worker", "");
  script.setAttribute("config", inApp("pyscript.toml"));
  /** @type {PyWorker} */
  const worker = await new Promise((resolve) => {
    hooks.main.onWorker.clear();
    hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {PyWorker} */ made) => {
      resolve(made);
    });
    document.head.append(script);
  });
  script.remove();

  worker.addEventListener("message", async ({ data, ports: [port] }) => {
    if (data?.file) {
      // A file that fails ends the whole start, so the worker needs no answer.
      files.get(data.file)?.then(
        (file) => port.postMessage(file),
        () => {},
      );
    } else if (data?.lock) {
      port.postMessage(address(`${release.runtime}/pyodide/`));
      navigator.locks?.request(data.lock, onGone);
    }
  });
  return worker;
}
