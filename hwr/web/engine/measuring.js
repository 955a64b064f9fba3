/** Asks Python how well a network does on held-out examples. */

import { state } from "../state.js";
import { call } from "./supervisor.js";

/**
 * @typedef {object} Report
 * @property {number} tested
 * @property {number} right
 * @property {string[]} untested labels with a single example
 * @property {[label: string, answer: string | null, count: number][]} confusion
 * @property {[pair: [string, string], count: number][]} mixedUp
 * @property {{ id: string, looksLike: string }[]} suspects
 * @property {string | null} weakest
 */

/**
 * @param {string} network
 * @param {boolean} comparing
 * @param {(done: number) => boolean} goOn hears the progress, and says whether it is still wanted
 * @returns {Promise<Report | null>} null if it was given up, or training needed Python first
 */
export async function measure(network, comparing, goOn) {
  const { examples } = state;
  const undisturbed = () => state.work === "idle" && state.examples === examples;
  if (!undisturbed()) return null;
  await call("measuring.begin", { network, comparing });
  while (undisturbed()) {
    const { done, report } = await call("measuring.advance");
    if (!undisturbed() || !goOn(done)) break;
    if (report) return report;
  }
  return null;
}
