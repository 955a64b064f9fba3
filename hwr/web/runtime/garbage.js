// Chromium may collect garbage long after there is much of it: the page from before a reload, or
// the pixels of many pictures. No script can ask for a collection, but a large buffer brings one on.

const BUFFER_BYTES = 2 ** 28;

/** The buffer is never written to, and is given back at once. */
export function collectGarbage() {
  if (!navigator.userAgent.includes("Chrome/")) return; // Others might write to it.
  try {
    /** @type {any} */ (new ArrayBuffer(BUFFER_BYTES)).transfer?.(0);
  } catch {
    // There was no room, and the browser collected before it said so.
  }
}
