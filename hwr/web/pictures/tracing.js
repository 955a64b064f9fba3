/** Has Python trace pictures into strokes. */

import { call } from "../engine/supervisor.js";
import { pixelsOf, withDecoded } from "./decoding.js";

/** @import { Stroke } from "../pad/path.js" */

/** Python traces one picture at a time, and a later one takes the place of an earlier. */
let runs = 0;

/**
 * The ink of a picture of one symbol, as it is stored.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export async function inkOf(file) {
  const { width, scale, bytes } = await withDecoded(file, pixelsOf);
  return call("pictures.drawing", { width, scale }, bytes);
}

/**
 * A picture of any size, in steps.
 * @param {{ width: number, bytes: Uint8Array }} pixels
 * @param {(done: number) => boolean} goOn hears the progress, and says whether it is still wanted
 * @returns {Promise<Stroke[] | null>} null if it was given up
 */
export async function trace({ width, bytes }, goOn) {
  const run = ++runs;
  await call("pictures.begin", { width }, bytes);
  for (let step = { done: 0, strokes: null }; run === runs; step = await call("pictures.advance")) {
    if (!goOn(step.done)) return call("pictures.cancel").then(() => null);
    if (step.strokes) return step.strokes;
  }
  return null;
}
