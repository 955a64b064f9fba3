// Runs in the worker, where PyScript takes it for Pyodide's own module.

import { collectGarbage } from "./garbage.js";
import {
  fetchFrom,
  refuseWasmGcOnWebKit,
  skipPyScriptPackage,
  standInForStorage,
} from "./internals.js";
import { untar } from "./untar.js";

/** @import { PyodideAPI } from "pyodide" */

const WASM = "application/wasm";
const fetchCached = globalThis.fetch;

/**
 * Asks the page for something and waits for the answer.
 * @param {{ file: string } | { lock: string | null } | { rest: true }} question
 * @returns {Promise<any>}
 */
function ask(question) {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    postMessage(question, { transfer: [port2] });
  });
}

/**
 * Takes a lock for life, because no event tells a page that its worker is gone.
 * @returns {Promise<string | null>} its name, or null where locks are missing or denied
 */
function takeLock() {
  const name = `hwr worker ${Math.random()}`;
  return new Promise((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  }).catch(() => null);
}

/**
 * The page downloads every file that is not cached, so that it can show progress. It also inflates
 * the archives, while this thread is busy starting Python.
 * @param {string} file
 */
async function download(file) {
  const bytes = await ask({ file });
  const response = bytes ? new Response(bytes) : await fetchCached(file);
  // Only with the cache's own response does a browser keep the machine code that it makes.
  if (response.headers.get("Content-Type") === WASM) return response;
  // Of all media types only this one is ever checked, and some hosts get it wrong.
  return new Response(response.body, { headers: { "Content-Type": WASM } });
}

/**
 * @param {PyodideAPI} pyodide
 * @param {Promise<Uint8Array>[]} archives
 */
async function install(pyodide, archives) {
  for (const tar of await Promise.all(archives)) untar(pyodide, tar);
}

/**
 * Adds what the first guess does not wait for, when the page wants it, and tells the page.
 * @param {PyodideAPI} pyodide
 */
async function installRest(pyodide) {
  await ask({ rest: true });
  const archives = later.map((file) => ask({ file }));
  await install(pyodide, archives);
  postMessage({ unpacked: true });
}

Object.assign(globalThis, { collectGarbage }); // for worker.py
fetchFrom(download);
standInForStorage();
refuseWasmGcOnWebKit();
/** @type {{ indexURL: string, first: string[], later: string[] }} */
const { indexURL, first, later } = await ask({ lock: await takeLock() });
/** @type {typeof import("pyodide")} */
const stock = await import(`${indexURL}pyodide.mjs`);

export const version = stock.version;

/** @param {object} options */
export async function loadPyodide(options) {
  const stdLibURL = `${indexURL}python_stdlib.gzip`;
  /** @type {Promise<Uint8Array>[]} */
  const archives = [];
  // By then Pyodide has its own files, and the page can turn to these.
  const fsInit = async () => void archives.push(...first.map((file) => ask({ file })));
  const pyodide = await stock.loadPyodide({ ...options, indexURL, stdLibURL, fsInit });
  // Imports make many objects and no garbage. The worker's script turns collection on again.
  pyodide.runPython("import gc; gc.disable()");
  await install(pyodide, archives.splice(0));
  installRest(pyodide).catch(reportError);
  skipPyScriptPackage(pyodide);
  return pyodide;
}
