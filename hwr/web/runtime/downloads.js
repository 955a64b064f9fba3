// The runtime's large files. The page fetches each once, counting bytes and checking its hash,
// and hands it to the worker and to the offline cache, whatever the browser's own cache does.

/**
 * What `hwr build` says about this release. Paths are relative to the page.
 * @typedef {{ size: number, integrity: string }} Download
 * @type {{ name: string, runtime: string, downloads: Record<string, Download> }}
 */
export const release = JSON.parse(document.getElementById("release")?.textContent ?? "");

/** @param {string} path */
export const address = (path) => new URL(path, document.baseURI).href;

/** Files that have arrived whole, by address. @type {Map<string, Blob>} */
export const arrived = new Map();

/** Addresses to fetch past the browser's cache, which may hold a bad copy. @type {Set<string>} */
const suspect = new Set();

/**
 * Starts every download that has not arrived yet.
 * @param {(loaded: number, total: number) => void} onBytes
 * @param {AbortSignal} signal
 * @returns {Map<string, Promise<Blob>>} every file, by address
 */
export function downloadAll(onBytes, signal) {
  const files = Object.entries(release.downloads);
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    loaded += bytes;
    onBytes(Math.min(loaded, total), total);
  };
  return new Map(
    files.map(([path, { integrity }]) => {
      const url = address(path);
      return [url, obtain(url, integrity, count, signal)];
    }),
  );
}

/**
 * @param {string} url
 * @param {string} integrity
 * @param {(bytes: number) => void} count
 * @param {AbortSignal} signal
 */
async function obtain(url, integrity, count, signal) {
  const kept = arrived.get(url);
  if (kept) {
    count(kept.size);
    return kept;
  }
  try {
    const response = await fetch(url, { signal, cache: suspect.has(url) ? "reload" : "default" });
    const file = await read(response, count);
    // Only secure pages can hash. Others, such as one on a classroom's own network, still run.
    if (isSecureContext && (await hash(file)) !== integrity) throw new Error("It is damaged.");
    arrived.set(url, file);
    return file;
  } catch (cause) {
    suspect.add(url);
    const name = url.slice(url.lastIndexOf("/") + 1);
    throw new Error(`Part of Python (${name}) did not load. Check your connection.`, { cause });
  }
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
async function read(response, count) {
  if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(new Blob([next.value]));
    count(next.value.length);
  }
  // Some hosts mistake WebAssembly's media type, and browsers compile it under no other.
  const type = response.url.endsWith(".wasm")
    ? "application/wasm"
    : (response.headers.get("Content-Type") ?? "");
  return new Blob(chunks, { type });
}

/** @param {Blob} file */
async function hash(file) {
  const digest = await crypto.subtle.digest("SHA-256", await file.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}
