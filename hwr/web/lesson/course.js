/**
 * The lesson's line to Python, and what Python has chosen to teach with.
 *
 * @typedef {object} Design
 * @property {{ inputs: number, neurons: number, weights: number, biases: number }[]} layers
 * @property {number} parameters
 *
 * @typedef {object} Course
 * @property {string} key changes whenever the drawings do
 * @property {number} drawings how many different ones the networks learn from
 * @property {number} own how many of those are the reader's
 * @property {number} opening the sample to show first
 * @property {string[]} labels always ten
 * @property {Stroke[][]} samples a drawing of each label
 * @property {Record<string, Design>} designs by network
 */

import { newest } from "../engine/newest.js";
import { call, unlessDied } from "../engine/supervisor.js";
import { state, watch } from "../state.js";
import { redrawAll } from "./parts.js";

/** @import { Stroke } from "../pad/path.js" */

/** @type {Course | undefined} */
export let course;
/** @type {Record<string, { file: string, code: string }> | undefined} */
export let sources;
export let usingOwn = true;

/** @type {((course: Course) => unknown)[]} */
const openers = [];
/** @type {(() => void)[]} */
const paused = [];
/** The key of the course that this Python holds. */
let held = "";

/**
 * Runs one of the lesson's commands, once the lesson is in view.
 * @param {string} command
 * @param {object} [args]
 */
export async function ask(command, args) {
  while (state.view !== "how") await new Promise((resume) => paused.push(() => resume(0)));
  return call(`lesson.${command}`, args);
}

/**
 * `run` is called whenever Python's side starts afresh: at first, when the drawings change, and
 * after a restart.
 * @param {(course: Course) => unknown} run
 */
export function onOpen(run) {
  openers.push(run);
}

const open = newest(async () => {
  sources ??= await ask("sources");
  /** @type {Course} */
  const chosen = await ask("open", { own: usingOwn });
  const fresh = chosen.key !== held;
  [course, held] = [chosen, chosen.key];
  if (fresh) for (const run of openers) run(chosen);
  redrawAll();
});

/** @param {boolean} wanted */
export function useOwn(wanted) {
  usingOwn = wanted;
  void open();
}

export function followProject() {
  watch(["view", "python", "work", "examples", "project"], () => {
    if (state.python !== "running") held = "";
    if (state.view !== "how") return;
    for (const resume of paused.splice(0)) resume();
    if (state.python === "running" && state.work !== "opening") void open();
  });
}

export function labels() {
  return course?.labels ?? Array(10).fill("");
}

export function motionReduced() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function nextFrame() {
  return new Promise(requestAnimationFrame);
}

/**
 * Pulls one of Python's runs along to its end, and shows it on the way: a frame for each report
 * if it is `watched`, and only its start and end to a reader who wants less motion.
 * @template {{ done: boolean }} Report
 * @param {string} run
 * @param {(report: Report) => void} show
 * @param {{ watched: boolean }} pace
 * @returns {(command: string, args?: object) => Promise<void>} starts it, in place of the last
 */
export function follower(run, show, { watched }) {
  let latest = 0;

  /** @type {(command: string, args?: object) => Promise<void>} */
  async function follow(command, args) {
    const mine = ++latest;
    /** @type {Report | null} */
    let report = await ask(command, args);
    for (let first = true; report && mine === latest; first = false) {
      const animated = !motionReduced();
      if (animated || first || report.done) show(report);
      if (report.done) return;
      if (animated && watched) await nextFrame();
      report = await ask("advance", { run });
    }
  }

  return (command, args) => follow(command, args).catch(unlessDied);
}
