/** At every frame the network gives a class, or the blank. These sum over the paths that it spells. */

import { BLANK, LEAST } from "python:hwr.nn.ctc";
import { logAdd } from "../numbers.js";

/** @typedef {Float64Array[]} Frames For each, the probability of every output. */

/**
 * That the frames spell the target.
 * @param {Frames} frames
 * @param {number[]} target
 */
export function logProbability(frames, target) {
  const states = [BLANK, ...target.flatMap((label) => [label, BLANK])];
  /** @type {number[]} */
  let sums = states.map((_, state) => (state ? -Infinity : 0));
  const before = (/** @type {number} */ state) => sums[state] ?? -Infinity;
  for (const frame of frames) {
    // A path stays, moves on, or skips a blank that lies between two different classes.
    sums = states.map((label, state) => {
      const skipping = label === states[state - 2] ? -Infinity : before(state - 2);
      const arriving = logAdd(logAdd(before(state), before(state - 1)), skipping);
      return arriving + Math.log(frame[label] + LEAST);
    });
  }
  return sums.slice(-2).reduce(logAdd);
}

/**
 * For every class, the probability that the frames spell it and nothing else.
 * @param {Frames} frames
 */
export function loneClasses(frames) {
  return frames[0].map((_, label) => {
    let [before, during, after] = [1, 0, 0];
    for (const frame of frames) {
      after = (during + after) * frame[BLANK];
      during = (before + during) * frame[label];
      before *= frame[BLANK];
    }
    return label === BLANK ? 0 : during + after;
  });
}
