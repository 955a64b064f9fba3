/**
 * How far the digit network's training has come.
 *
 * @typedef {object} Watched a report of the digit network's training
 * @property {number} epoch
 * @property {number} epochs
 * @property {boolean} [done]
 * @property {number[]} losses
 * @property {number} examples
 * @property {number | null} right how many of the examples it reads
 * @property {number} scale
 * @property {number[][]} pictures
 */

import { fixed, whole } from "../numbers.js";
import { readouts } from "./controls.js";

/** @param {Watched | undefined} report */
export function progress(report) {
  return readouts(
    ["epoch", `${whole(report?.epoch)} of ${whole(report?.epochs)}`],
    ["loss", fixed(report?.losses.at(-1))],
    ["read right", `${whole(report?.right)} of ${whole(report?.examples)}`],
  );
}
