/**
 * The tiny network that three chapters share. The page keeps its settings; Python does the sums.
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
import { ask, motionReduced } from "./course.js";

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
export const WEIGHT_LIMITS = { min: -100_000, max: 100_000 };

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
/** @type {string[]} The settings that a link gave, and that could not be used. */
export let refused = [];

/** Each link that is opened gets a network of its own. This names the present one. */
let identity = Math.random();
/** @type {Map<number, { opening: Settings, settings: Settings, losses: number[] }>} The others. */
const setAside = new Map();

let stepsWanted = 0;
/** Counts the reader's changes to the weights, which overrule a step that is under way. */
let edition = 0;
/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} run */
export function onTiny(run) {
  watchers.push(run);
}

export const work = newest(async () => {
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
 * @param {number} value one that `isAllowed`
 */
export function set(name, value) {
  if (!(name in SLIDERS)) interrupt();
  [settings, refused] = [{ ...settings, [name]: value }, []];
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
 * @param {string} name
 * @param {number} value
 */
export function isAllowed(name, value) {
  const { min, max } = SLIDERS[name] ?? WEIGHT_LIMITS;
  return min <= value && value <= max;
}

export function settingsQuery() {
  const pairs = Object.entries(settings).map(([name, value]) => [name, `${+value.toPrecision(7)}`]);
  return new URLSearchParams(pairs);
}

/**
 * A setting that is missing from the link, or cannot be used, has its usual value.
 * @param {URLSearchParams} query
 */
function takeSettings(query) {
  const taken = { ...USUAL };
  for (const name of Object.keys(USUAL).filter((name) => query.has(name))) {
    const value = Number(query.get(name)?.trim() || Number.NaN);
    if (!isAllowed(name, value)) refused.push(name);
    else taken[name] = name in SLIDERS ? Number(value.toFixed(2)) : value;
  }
  [opening, settings, losses] = [taken, taken, []];
}

/**
 * Follows the address. An entry of the browser's history remembers which network it showed, so
 * that Back and Forward find that network as it was left, and not as its link describes it.
 * @param {string | undefined} query
 */
export function arrive(query) {
  const visited = history.state?.network;
  setAside.set(identity, { opening, settings, losses });
  const left = setAside.get(visited);
  if (visited !== identity && (left || query)) {
    interrupt();
    refused = [];
    identity = left ? visited : Math.random();
    if (left) ({ opening, settings, losses } = left);
    else takeSettings(new URLSearchParams(query));
  }
  history.replaceState({ ...history.state, network: identity }, "");
}
