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
 * @param {Map<string, Promise<import("./downloads.js").Arrival>>} files
 * @param {() => void} onGone called when the worker has crashed or been closed
 * @returns {Promise<PyWorker>}
 */
export async function startWorker(files, onGone) {
  // A browser never retries a module that once failed, so each is imported only once seen whole.
  /** @param {RegExp} names */
  const arrival = (names) => Promise.all([...files].map(([url, file]) => names.test(url) && file));
  await arrival(/\.(js|toml|py)$/);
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

  /** @param {MessageEvent} question from interpreter.js */
  async function reply({ data, ports: [port] }) {
    if (data?.file) {
      port.postMessage((await files.get(data.file))?.bytes);
      files.delete(data.file);
    } else if (data?.lock) {
      navigator.locks?.request(data.lock, onGone);
      await arrival(/\.mjs$/);
      port.postMessage(address(`${release.runtime}/pyodide/`));
    }
  }
  // A file that fails ends the whole start, so the worker needs no answer.
  worker.addEventListener("message", (question) => reply(question).catch(() => {}));
  return worker;
}
