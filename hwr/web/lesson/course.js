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
 * @property {number} omitted how many of the reader's labels there is no room for
 * @property {number} opening the sample to show first
 * @property {string[]} labels the ten digits, then the reader's own
 * @property {Stroke[][]} samples a drawing of each label
 * @property {[name: string, strokes: Stroke[]][]} strangers shapes that are no digit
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

/** @type {(() => unknown)[]} */
const openers = [];
/** @type {(() => void)[]} */
const paused = [];
/** The key of the course that this Python holds. */
let held = "";
/** Counts the times that Python's side has started afresh. */
let starts = 0;
/** @type {string[]} */
let runsOnShow = [];

const pause = () => new Promise((resume) => paused.push(() => resume(0)));

function resumeAll() {
  for (const resume of paused.splice(0)) resume();
}

/** @param {string[]} runs the only ones that are pulled along from now on */
export function showRuns(runs) {
  runsOnShow = runs;
  resumeAll();
}

/**
 * Runs one of the lesson's commands, once the lesson is in view.
 * @param {string} command
 * @param {object} [args]
 */
export async function ask(command, args) {
  while (state.view !== "how") await pause();
  return call(`lesson.${command}`, args);
}

/** @param {() => unknown} run called whenever Python has been given the present drawings */
export function onOpen(run) {
  openers.push(run);
}

/**
 * A function that calls `run` only if Python's side has started afresh since the last time. It
 * does so at first, when the drawings change, and after a restart.
 * @param {(course: Course) => unknown} run
 */
export function once(run) {
  let last = 0;
  return () => {
    if (!course || last === starts) return;
    last = starts;
    run(course);
  };
}

const open = newest(async () => {
  sources ??= await ask("sources");
  /** @type {Course} */
  const chosen = await ask("open", { own: usingOwn });
  if (chosen.key !== held) starts++;
  [course, held] = [chosen, chosen.key];
  for (const run of openers) run();
  redrawAll();
});

export function reopen() {
  if (state.python === "running" && state.work !== "opening") void open();
}

/** @param {boolean} wanted */
export function useOwn(wanted) {
  usingOwn = wanted;
  reopen();
}

export function followProject() {
  watch(["view", "python", "work", "examples", "project"], () => {
    if (state.python !== "running") held = "";
    if (state.view !== "how") return;
    resumeAll();
    reopen();
  });
}

export function labels() {
  return course?.labels ?? Array(10).fill("");
}

export function motionReduced() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A run that is watched is slowed to this many ms a slice, and shown this often. */
export const WATCHED = { slice: 18, look: 60 };
export const UNWATCHED = { slice: 0, look: 400 };

/**
 * Pulls one of Python's runs along to its end, and shows it now and then on the way. A reader who
 * wants less motion sees only its start and its end.
 * @template {{ done?: boolean }} Report
 * @param {string} run
 * @param {typeof WATCHED} pace
 * @param {(report: Report) => void} show
 * @returns {(command: string, args?: object) => Promise<void>} starts it, in place of the last
 */
export function follower(run, pace, show) {
  let latest = 0;

  /** @type {(command: string, args?: object) => Promise<void>} */
  async function follow(command, args) {
    const mine = ++latest;
    /** @type {Report | null} */
    let report = await ask(command, args);
    let [look, shownAt, due] = [true, 0, performance.now()];
    while (report && mine === latest) {
      if (look || report.done) {
        show(report);
        shownAt = performance.now();
      }
      if (report.done) return;
      while (!runsOnShow.includes(run)) await pause();
      const animated = !motionReduced();
      due = Math.max(due + pace.slice, performance.now());
      const early = due - performance.now();
      if (animated && early > 0) await new Promise((resume) => setTimeout(resume, early));
      look = animated && performance.now() - shownAt > pace.look;
      if (mine !== latest) return;
      report = await ask("advance", { run, look });
    }
  }

  return (command, args) => follow(command, args).catch(unlessDied);
}
