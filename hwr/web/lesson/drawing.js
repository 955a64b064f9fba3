/**
 * The drawing that several chapters share, and what the two classic networks make of it.
 *
 * @typedef {object} Reading
 * @property {number[]} hidden
 * @property {number[]} outputs
 * @property {number} largest
 * @property {[from: number, to: number, product: number][][]} wires the busiest, for each layer
 *
 * @typedef {object} Classic
 * @property {string} name
 * @property {number} size cells along a side of its grid
 * @property {number} hidden
 * @property {number[]} cells
 * @property {Map<number, number>} painted the cells that the reader has set since the ink changed
 * @property {Stroke[]} strokes as they lie on the grid
 * @property {Reading} [reading]
 * @property {boolean} [trained]
 */

import { newest } from "../engine/newest.js";
import { ask, follower, once, UNWATCHED } from "./course.js";
import { choice } from "./widgets/controls.js";
import { Sketch } from "./widgets/sketch.js";

/** @import { Stroke } from "../pad/path.js" */

/** @type {Classic[]} */
export const classics = [
  { name: "digits-14x14", size: 14, hidden: 32, cells: [], painted: new Map(), strokes: [] },
  { name: "letters-12x12", size: 12, hidden: 144, cells: [], painted: new Map(), strokes: [] },
];
export let shown = classics[0];

/** @type {(() => void)[]} */
const watchers = [];
let inkChanged = false;

export const sketch = new Sketch("Sketch pad", () => {
  inkChanged = true;
  for (const classic of classics) classic.painted.clear();
  void look();
});

/** @param {() => void} run after any change to the drawing, a reading, or the network shown */
export function onLook(run) {
  watchers.push(run);
}

function tell() {
  for (const run of watchers) run();
}

const look = newest(async () => {
  if (inkChanged) {
    inkChanged = false;
    const { strokes } = sketch;
    const laid = strokes.length ? await ask("lay_out", { strokes }) : undefined;
    for (const classic of classics) {
      Object.assign(classic, laid?.[classic.name] ?? blank(classic));
      for (const [cell, value] of classic.painted) classic.cells[cell] = value;
    }
  }
  const grids = Object.fromEntries(classics.map(({ name, cells }) => [name, cells]));
  const readings = await ask("read", { grids });
  for (const classic of classics) classic.reading = readings[classic.name];
  tell();
});

/** @param {Classic} classic */
function blank({ size }) {
  return { cells: Array(size * size).fill(0), strokes: [] };
}

/**
 * @param {Classic} classic
 * @param {number} cell
 * @param {number} value
 */
export function paint(classic, cell, value) {
  if (classic.cells[cell] === value) return;
  classic.cells[cell] = value;
  classic.painted.set(cell, value);
  tell();
  void look();
}

/** @param {string} group tells this switch from its twins in other chapters */
export function networkSwitch(group) {
  const options = classics.map(({ size }) => `${size}×${size} grid`);
  return choice(group, "Grid and network shown", options, classics.indexOf(shown), (index) => {
    shown = classics[index];
    prepare([shown]);
    tell();
  });
}

const trainers = classics.map((classic) => {
  Object.assign(classic, blank(classic));
  const follow = follower(classic.name, UNWATCHED, async ({ done }) => {
    await look();
    if (done === classic.trained) return;
    classic.trained = done;
    tell();
  });
  return once(() => follow("advance", { run: classic.name }));
});

const startAfresh = once(({ samples, opening }) => {
  for (const classic of classics) classic.trained = false;
  sketch.suggest(samples[opening]);
});

/**
 * Trains those of these networks that have not been, so that no chapter waits for another's.
 * @param {Classic[]} wanted
 */
export function prepare(wanted) {
  startAfresh();
  for (const classic of wanted) trainers[classics.indexOf(classic)]();
}
