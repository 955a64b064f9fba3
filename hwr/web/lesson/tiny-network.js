/**
 * The tiny network that two sections share. The page keeps its settings; Python does the sums.
 *
 * @typedef {Record<string, number>} Settings
 *
 * @typedef {object} Trace the next step, worked out but not taken; lists have one entry a neuron
 * @property {Settings} settings
 * @property {string} chosen the weight that the valley is for
 * @property {number[]} z
 * @property {number[]} a
 * @property {number[]} slopes of each sigmoid
 * @property {number[]} errors
 * @property {number} loss
 * @property {number} miss
 * @property {Settings} gradients
 * @property {Record<string, { up: number, down: number, slope: number }>} nudged
 * @property {Settings} after
 * @property {number} change in the loss
 * @property {number} forecast of that change, from the slopes
 * @property {{ curve: Point[], tangent: Point[] }} valley
 */

import { newest } from "../engine/newest.js";
import { ask, motionReduced, onOpen } from "./course.js";

/** @import { Point } from "../pad/path.js" */

/** Each neuron's two weights, then its bias. */
export const NEURONS = [
  ["w1", "w2", "b1"],
  ["w3", "w4", "b2"],
  ["w5", "w6", "b3"],
];
export const PARAMETERS = NEURONS.flat();

const SHARE = { min: 0, max: 1, step: 0.01 };
/** @type {Record<string, typeof SHARE>} */
export const SLIDERS = { x1: SHARE, x2: SHARE, target: SHARE, rate: { ...SHARE, max: 5 } };
export const WEIGHT_LIMITS = { min: -99, max: 99 };

/** @type {Settings} */
const USUAL = {
  ...{ x1: 0.7, x2: 0.25, target: 0.85, rate: 0.15 },
  ...{ w1: 0.9, w2: -0.4, b1: 0.1, w3: -0.7, w4: 0.8, b2: -0.2, w5: 0.6, w6: -1.1, b3: -0.3 },
};
const STEPS_PER_FRAME = 4;

/** What Reset goes back to: the usual settings, or a link's. */
let opening = USUAL;
export let settings = USUAL;
/** @type {Settings | undefined} The settings before the last press of a step button. */
export let before;
/** @type {number[]} The loss before each step so far. */
export let losses = [];
/** @type {Trace | undefined} */
export let trace;
export let chosen = "w5";

let stepsWanted = 0;
/** Counts the reader's changes to the weights, which overrule a step that is under way. */
let edition = 0;
/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} run */
export function onTiny(run) {
  watchers.push(run);
}

const work = newest(async () => {
  if (stepsWanted) await takeSteps();
  const asked = { settings, chosen };
  trace = { ...asked, ...(await ask("tiny", asked)) };
  for (const run of watchers) run();
  if (stepsWanted) requestAnimationFrame(work);
});

async function takeSteps() {
  const [count, began] = [Math.min(stepsWanted, motionReduced() ? 200 : STEPS_PER_FRAME), edition];
  const taken = await ask("tiny_steps", { settings, count });
  if (edition !== began) return;
  stepsWanted -= count;
  settings = { ...settings, ...taken.weights };
  losses = [...losses, ...taken.losses];
}

function changed() {
  for (const run of watchers) run();
  void work();
}

function interrupt() {
  edition++;
  stepsWanted = 0;
  before = undefined;
}

/** @param {number} count */
export function step(count) {
  if (!stepsWanted) before = settings;
  stepsWanted += count;
  void work();
}

/**
 * @param {string} name
 * @param {number} value
 */
export function set(name, value) {
  if (!(name in SLIDERS)) interrupt();
  settings = { ...settings, [name]: allowed(name, value) };
  changed();
}

/** @param {string} name */
export function choose(name) {
  chosen = name;
  changed();
}

export function reset() {
  interrupt();
  [settings, losses] = [opening, []];
  changed();
}

/**
 * The nearest value that its control can show.
 * @param {string} name
 * @param {number} value
 */
function allowed(name, value) {
  const { min, max } = SLIDERS[name] ?? WEIGHT_LIMITS;
  const within = Math.max(min, Math.min(value, max));
  return name in SLIDERS ? Number(within.toFixed(2)) : within;
}

export function settingsQuery() {
  const pairs = Object.entries(settings).map(([name, value]) => [name, `${+value.toFixed(6)}`]);
  return new URLSearchParams(pairs);
}

/**
 * Takes the settings of a link. One that is missing, or is no number, has its usual value.
 * @param {URLSearchParams} query
 */
export function takeSettings(query) {
  const pairs = Object.entries(USUAL).map(([name, usual]) => {
    const value = Number(query.get(name)?.trim() || Number.NaN);
    return [name, Number.isFinite(value) ? allowed(name, value) : usual];
  });
  opening = Object.fromEntries(pairs);
  reset();
}

onOpen(work);
