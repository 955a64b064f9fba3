/** Asks Python how well a network does on held-out examples. */

import { state } from "../state.js";
import { penAtRest } from "./pen.js";
import { call } from "./supervisor.js";
import { caughtUp } from "./trainer.js";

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
 * @typedef {object} Tally
 * @property {number} tested
 * @property {number} right
 * @property {number} leftOut
 * @property {[label: string, answer: string | null, count: number][]} worst the mistake, if any
 *
 * @typedef {{ testSplit: Tally, writers: (Tally & { writer: string | null })[] }} Unseen
 *
 * @typedef {(done: number) => boolean} GoOn hears the progress, and says whether it is still wanted
 */

/**
 * @param {string} network
 * @param {boolean} comparing
 * @param {GoOn} goOn
 * @returns {Promise<Report | null>}
 */
export function measure(network, comparing, goOn) {
  return run("measuring.begin", { network, comparing }, goOn);
}

/**
 * @param {GoOn} goOn
 * @returns {Promise<Unseen | null>}
 */
export function measureUnseen(goOn) {
  return run("measuring.begin_unseen", {}, goOn);
}

/**
 * It shares Python with a run of training that the user began, which may never end.
 * @param {string} command
 * @param {object} args
 * @param {GoOn} goOn
 * @returns {Promise<any>} null if it was given up, the project changed, or Python failed
 */
async function run(command, args, goOn) {
  const { project, examples, lines } = state;
  const undisturbed = () =>
    state.project?.id === project?.id && state.examples === examples && state.lines === lines;
  const ready = project && (await caughtUp(project, "trained").then(undisturbed, () => false));
  if (!ready) return null;
  await call(command, args);
  while (undisturbed()) {
    const { done, report } = await call("measuring.advance");
    if (!undisturbed() || !goOn(done)) break;
    if (report) return report;
    await penAtRest();
  }
  return null;
}
