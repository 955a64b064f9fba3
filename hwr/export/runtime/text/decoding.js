/** From the network's probabilities, frame by frame, to the likeliest texts: a beam search. */

import { SPACE } from "python:hwr.models.text.alphabet";
import { BEAM, CLEAR_SPACE, DOUBT, HOPELESS, MOST_CHOICES } from "python:hwr.models.text.decoding";
import { BLANK } from "python:hwr.nn.ctc";
import { greatest, logAdd, sortedBy } from "../numbers.js";
import { unaccented } from "./english.js";

/** @import { Steps } from "../steps.js" */
/** @import { Frames } from "./ctc.js" */
/** @import { English } from "./english.js" */

/** @typedef {{spelling: number[], probability: number}} Hypothesis */
/**
 * @typedef {object} Paths Those that spell one thing.
 * @property {number[]} spelling Outputs of the network, without blanks.
 * @property {number} afterBlank The probability of those that end in a blank.
 * @property {number} afterOutput And of the others.
 */

/**
 * The runs of frames between clear spaces, which can be searched apart: their starts and ends.
 * @param {Frames} frames
 */
export function segments(frames) {
  const isInside = [...frames.map((frame) => frame[SPACE] < CLEAR_SPACE), false];
  const edges = [...isInside.keys()].filter((i) => isInside[i] !== (i > 0 && isInside[i - 1]));
  return edges.flatMap((start, i) => (i % 2 ? [] : [[start, edges[i + 1]]]));
}

/**
 * The likeliest first. None begins or ends with a space.
 * @param {Frames} frames
 * @param {string[]} outputs
 * @param {English | null} english
 * @returns {Steps<Hypothesis[]>}
 */
export function* search(frames, outputs, english) {
  /** @type {Map<string, number>} */
  const priors = new Map();

  /**
   * @param {Paths} paths
   * @param {boolean} isWhole
   */
  function scoreOf({ spelling, afterBlank, afterOutput }, isWhole) {
    const text = spelling.map((output) => outputs[output]).join("");
    const key = `${isWhole} ${text}`;
    const prior = priors.get(key) ?? english?.score(text, isWhole) ?? 0;
    priors.set(key, prior);
    return Math.log(afterBlank + afterOutput + 1e-300) + prior;
  }

  /** @type {Paths[]} */
  let beam = [{ spelling: [], afterBlank: 1, afterOutput: 0 }];
  for (const frame of frames) {
    const scored = extended(beam, frame, outputs).map((paths) => ({
      paths,
      score: scoreOf(paths, false),
    }));
    const best = sortedBy(scored, ({ score }) => -score).slice(0, BEAM);
    beam = best.filter(({ score }) => score > best[0].score - HOPELESS).map(({ paths }) => paths);
    // Dividing by this keeps a long line's numbers in range.
    const total = beam[0].afterBlank + beam[0].afterOutput;
    for (const paths of beam) {
      paths.afterBlank /= total;
      paths.afterOutput /= total;
    }
    yield;
  }

  /** @type {Map<string, {spelling: number[], score: number}>} */
  const endings = new Map();
  for (const paths of beam) {
    const spelling = paths.spelling.at(-1) === SPACE ? paths.spelling.slice(0, -1) : paths.spelling;
    const earlier = endings.get(`${spelling}`)?.score ?? -Infinity;
    const score = logAdd(earlier, scoreOf({ ...paths, spelling }, true));
    endings.set(`${spelling}`, { spelling, score });
  }
  const ranked = sortedBy(endings.values(), ({ score }) => -score);
  const total = ranked.map(({ score }) => score).reduce(logAdd);
  return ranked.map(({ spelling, score }) => ({ spelling, probability: Math.exp(score - total) }));
}

/**
 * Every spelling that one more frame can make of those in the beam.
 * @param {Paths[]} beam
 * @param {Float64Array} frame
 * @param {string[]} outputs
 */
function extended(beam, frame, outputs) {
  const floor = Math.min(DOUBT, greatest(frame));
  const likely = [...frame.keys()].filter((output) => frame[output] >= floor);
  /** @type {Map<string, Paths>} */
  const found = new Map();

  /** @param {number[]} spelling */
  function pathsOf(spelling) {
    const key = String.fromCharCode(...spelling);
    const paths = found.get(key) ?? { spelling, afterBlank: 0, afterOutput: 0 };
    found.set(key, paths);
    return paths;
  }

  for (const choice of sortedBy(likely, (output) => -frame[output]).slice(0, MOST_CHOICES)) {
    const probability = frame[choice];
    for (const { spelling, afterBlank, afterOutput } of beam) {
      const last = spelling.at(-1) ?? SPACE;
      if (choice === BLANK || (choice === SPACE && last === SPACE)) {
        pathsOf(spelling).afterBlank += (afterBlank + afterOutput) * probability;
      } else if (unaccented(outputs[choice]) === unaccented(outputs[last])) {
        // The same character goes on, unless a blank has ended it. One frame of a letter with an
        // accent and one without are not two letters either.
        pathsOf(spelling).afterOutput += choice === last ? afterOutput * probability : 0;
        pathsOf([...spelling, choice]).afterOutput += afterBlank * probability;
      } else {
        pathsOf([...spelling, choice]).afterOutput += (afterBlank + afterOutput) * probability;
      }
    }
  }
  return [...found.values()];
}
