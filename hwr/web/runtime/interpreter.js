// Runs in the worker, where PyScript takes it for Pyodide's own module.

/**
 * Asks the page for something and waits for the answer.
 * @param {{ file: string } | { lock: string }} question
 * @returns {Promise<any>}
 */
function ask(question) {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    postMessage(question, { transfer: [port2] });
  });
}

// The page is already downloading every file, so that it can show progress.
// Of all their media types, only WebAssembly's is ever checked.
globalThis.fetch = async (url) =>
  new Response(await ask({ file: String(url) }), {
    headers: { "Content-Type": "application/wasm" },
  });

/**
 * Takes a lock for life, because no event tells a page that its worker is gone.
 * @returns {Promise<string>} the page's answer, which is Pyodide's folder
 */
async function greet() {
  const lock = `hwr worker ${Math.random()}`;
  if (isSecureContext) {
    await new Promise((held) => navigator.locks.request(lock, () => new Promise(() => held(lock))));
  }
  return ask({ lock });
}

/**
 * The files in a gzipped tar archive. Unpacking in Python would add a tenth to the start-up time.
 * @param {ArrayBuffer} archive
 */
async function* untar(archive) {
  const BLOCK = 512;
  const stream = new Response(archive).body?.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(stream).arrayBuffer());
  for (let at = 0; tar[at]; ) {
    const [name, length, folder] = [
      [0, 100],
      [124, 136],
      [345, 500],
    ].map(
      ([from, to]) => new TextDecoder().decode(tar.subarray(at + from, at + to)).split("\0")[0],
    );
    const size = Number.parseInt(length, 8);
    at += BLOCK;
    yield { path: `${folder}/${name}`, bytes: tar.subarray(at, at + size) };
    at += Math.ceil(size / BLOCK) * BLOCK;
  }
}

const indexURL = await greet();
/** @type {typeof import("pyodide")} */
const stock = await import(`${indexURL}pyodide.mjs`);

export const version = stock.version;

/** @param {object} options */
export async function loadPyodide(options) {
  const pyodide = await stock.loadPyodide({ ...options, indexURL });
  // Imports make many objects and no garbage. The worker's script turns collection on again.
  pyodide.runPython("import gc; gc.disable()");
  /** @type {(archive: ArrayBuffer, format: string, to: { extractDir: string }) => Promise<void>} */
  const unpackArchive = async (archive, _format, { extractDir }) => {
    for await (const { path, bytes } of untar(archive)) {
      const target = pyodide.PATH.join2(extractDir, path);
      pyodide.FS.mkdirTree(pyodide.PATH.dirname(target));
      pyodide.FS.writeFile(target, bytes, { canOwn: true });
    }
  };
  return Object.assign(pyodide, { unpackArchive });
}
