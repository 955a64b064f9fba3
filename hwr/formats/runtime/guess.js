import { checkedInk } from "./ink.js";

/** @import { Ink, Strokes } from "./ink.js" */

/**
 * @typedef {object} Guess
 * @property {string | null} label The best label, or null for a shape that was not taught.
 * @property {[string, number][]} scores Every label with its score from 0 to 1, best first.
 */
/** @typedef {{scores: Float64Array, taught: boolean}} Answer */

/**
 * @param {Strokes} strokes
 * @param {number} maxPoints
 * @param {readonly string[]} labels
 * @param {(ink: Ink) => Answer} answer
 * @returns {Guess}
 */
export function guess(strokes, maxPoints, labels, answer) {
  const { scores, taught } = answer(checkedInk(strokes, maxPoints));
  /** @type {[string, number][]} */
  const ranked = labels.map((label, i) => [label, scores[i]]);
  ranked.sort((a, b) => b[1] - a[1]);
  return { label: taught ? ranked[0][0] : null, scores: ranked };
}
