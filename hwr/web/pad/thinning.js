/** Keeps a long scribble well under the limit on points. */

import { distance } from "./path.js";

/** @import { Stroke } from "./path.js" */

export const MOST_POINTS = 4000;

/** @param {Stroke[]} strokes */
export function countPoints(strokes) {
  return strokes.reduce((count, stroke) => count + stroke.length, 0);
}

/**
 * The same drawing with a quarter of the room free again. The closest points go first, and the
 * ends of strokes stay.
 * @param {Stroke[]} strokes
 */
export function thinned(strokes) {
  const room = MOST_POINTS * 0.75 + 2 * strokes.length;
  let thinner = strokes;
  for (let gap = 2; countPoints(thinner) > room; gap *= 1.5) {
    thinner = strokes.map((stroke) => spaced(stroke, gap));
  }
  return thinner;
}

/**
 * @param {Stroke} stroke
 * @param {number} gap
 */
function spaced(stroke, gap) {
  const kept = [stroke[0]];
  for (let i = 1; i < stroke.length; i++) {
    const far = distance(kept[kept.length - 1], stroke[i]) >= gap;
    if (far || i === stroke.length - 1) kept.push(stroke[i]);
  }
  return kept;
}
