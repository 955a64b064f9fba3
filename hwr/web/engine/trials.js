/**
 * Drawings that are to be read before they are taught. The trainer holds back each one, and all
 * that came after it, until the network has learned what came before and has given its guess.
 */

import { state } from "../state.js";

/**
 * @typedef {object} Trial
 * @property {string | undefined} project its id
 * @property {import("../state.js").Contents} contents what there was before the drawing
 * @property {{ strokes: import("../pad/path.js").Stroke[], height: number }} drawing
 * @property {(label: string | null) => void} resolve
 */

/** @type {Trial[]} */
let trials = [];

/**
 * Call it straight after adding the drawing, before the trainer hears of that.
 * @param {Trial["contents"]} contents
 * @param {Trial["drawing"]} drawing
 * @returns {Promise<string | null>} which never settles if the project is left
 */
export function guessWith(contents, drawing) {
  const project = state.project?.id;
  return new Promise((resolve) => trials.push({ project, contents, drawing, resolve }));
}

/** @returns {Trial | undefined} */
export function nextTrial() {
  trials = trials.filter(({ project }) => project === state.project?.id);
  return trials[0];
}

/**
 * @param {Trial} trial
 * @param {string | null} label
 */
export function endTrial(trial, label) {
  trials = trials.filter((other) => other !== trial);
  trial.resolve(label);
}
