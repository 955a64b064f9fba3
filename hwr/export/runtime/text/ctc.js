/** At every frame the network gives a class, or the blank. These sum over the paths that it spells. */

import { BLANK, LEAST } from "python:hwr.nn.ctc";
import { argmax, logAdd } from "../numbers.js";

/** @typedef {Float64Array[]} Frames For each, the probability of every output. */

/**
 * The likeliest frame for each class of the target.
 * @param {Frames} frames
 * @param {number[]} target
 */
export function alignment(frames, target) {
  const states = [BLANK, ...target.flatMap((label) => [label, BLANK])];
  const scores = frames.map((frame) => states.map((state) => Math.log(frame[state] + LEAST)));
  const forward = pathSums(scores, states);
  const backward = turned(pathSums(turned(scores), states.toReversed()));
  return target.map((_, i) => {
    const state = 2 * i + 1;
    return argmax(scores.map((score, t) => forward[t][state] + backward[t][state] - score[state]));
  });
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

/**
 * For each frame and state, the log probability of all the paths that have come so far by then.
 * @param {number[][]} scores
 * @param {number[]} states
 */
function pathSums(scores, states) {
  /** @type {number[]} */
  let sums = states.map((_, state) => (state ? -Infinity : 0));
  return scores.map((score) => {
    const before = (/** @type {number} */ state) => (state < 0 ? -Infinity : sums[state]);
    // A path stays, moves on, or skips a blank that lies between two different classes.
    sums = states.map((label, state) => {
      const skipping = state > 1 && label !== states[state - 2] ? before(state - 2) : -Infinity;
      return logAdd(logAdd(before(state), before(state - 1)), skipping) + score[state];
    });
    return sums;
  });
}

/** @param {number[][]} table */
function turned(table) {
  return table.map((row) => row.toReversed()).reverse();
}
