// Runs in the worker, where PyScript takes it for Pyodide's own module.

import { fetchFrom, refuseWasmGcOnWebKit, standInForStorage, unpackWith } from "./internals.js";

/** @import { PyodideAPI } from "pyodide" */

const SITE_PACKAGES = "/lib/python3.14/site-packages";
const fetchCached = globalThis.fetch;

/**
 * Asks the page for something and waits for the answer.
 * @param {{ file: string } | { lock: string | null }} question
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
 * The page downloads every file that is not cached, so that it can show progress.
 * @param {string} file
 * @returns {Promise<BodyInit | null>}
 */
const download = async (file) => (await ask({ file })) ?? (await fetchCached(file)).body;

/** @param {BodyInit | null} gzipped */
function inflate(gzipped) {
  const stream = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/**
 * Unpacks a gzipped tar archive into Python's file system.
 * @param {PyodideAPI} pyodide
 * @param {BodyInit | null} archive
 * @param {string} into
 */
async function untar({ FS, PATH }, archive, into) {
  const BLOCK = 512;
  const tar = new Uint8Array(await inflate(archive));
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const [name, length, folder] = [
      [0, 100],
      [124, 136],
      [345, 500],
    ].map(([from, to]) => decoder.decode(tar.subarray(at + from, at + to)).split("\0")[0]);
    const [path, size] = [PATH.join(into, folder, name), Number.parseInt(length, 8)];
    at += BLOCK;
    FS.mkdirTree(PATH.dirname(path));
    FS.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / BLOCK) * BLOCK;
  }
}

/**
 * Adds what the first guess does not wait for, whenever it arrives, and tells the page.
 * @param {PyodideAPI} pyodide
 * @param {string[]} archives
 */
async function addLater(pyodide, archives) {
  for (const url of archives) await untar(pyodide, await download(url), SITE_PACKAGES);
  postMessage({ unpacked: true });
}

fetchFrom(async (url) => (url.endsWith(".gzip") ? inflate(await download(url)) : download(url)));
standInForStorage();
refuseWasmGcOnWebKit();
/** @type {{ indexURL: string, later: string[] }} */
const { indexURL, later } = await ask({ lock: await takeLock() });
/** @type {typeof import("pyodide")} */
const stock = await import(`${indexURL}pyodide.mjs`);

export const version = stock.version;

/** @param {object} options */
export async function loadPyodide(options) {
  const stdLibURL = `${indexURL}python_stdlib.gzip`;
  const pyodide = await stock.loadPyodide({ ...options, indexURL, stdLibURL });
  // Imports make many objects and no garbage. The worker's script turns collection on again.
  pyodide.runPython("import gc; gc.disable()");
  unpackWith(pyodide, (archive, folder) => untar(pyodide, archive, folder));
  addLater(pyodide, later).catch(reportError);
  return pyodide;
}
