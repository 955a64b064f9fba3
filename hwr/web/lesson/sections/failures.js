/**
 * The end of the section on the sigmoid: two things that a network needs, each taken away.
 *
 * @typedef {{ points: Point[], curve: Point[], miss: number, steps: number, done?: boolean }} Hill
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

import { html } from "lit-html";
import { course, follower, onOpen, WATCHED } from "../course.js";
import { fixed, whole } from "../numbers.js";
import { part } from "../parts.js";
import { choice, readouts, toggle } from "../widgets/controls.js";
import { equation } from "../widgets/math.js";
import { markKey, weightPictures } from "../widgets/picture.js";
import { lossPlot, plot } from "../widgets/plot.js";

/** @import { Point } from "../../pad/path.js" */

const STARTS = [
  {
    key: "small",
    name: "Small and random",
    lesson: `Between −0.1 and 0.1. Every neuron starts a little different, on the steep part of its
      sigmoid. Each grows its own pattern, and the loss falls.`,
  },
  {
    key: "equal",
    name: "All equal",
    lesson: `All 0. Neurons that start alike get the same corrections, so they stay alike for ever.
      The pictures are copies: 32 neurons do the work of one, and the loss gets stuck.`,
  },
  {
    key: "huge",
    name: "Huge",
    lesson: `Between −10 and 10. The sums land far out on the flat ends of the sigmoid, where a small
      change does nothing. The pictures stay noise, and learning crawls.`,
  },
];

let activation = true;
let start = 0;
/** @type {Hill | undefined} */
let hill;
/** @type {Watched | undefined} */
let trial;

const followHill = follower("hill", WATCHED, (/** @type {Hill} */ report) => {
  hill = report;
  hillFigure.redraw();
});

const followTrial = follower("trial", WATCHED, (/** @type {Watched} */ report) => {
  trial = report;
  trialFigure.redraw();
});

/** @param {boolean} removed */
function runHill(removed = !activation) {
  activation = !removed;
  hillFigure.redraw();
  if (course) void followHill("start_hill", { activation });
}

function runTrial(index = start) {
  start = index;
  trialFigure.redraw();
  if (course) void followTrial("start_trial", { first_weights: STARTS[start].key });
}

const hillFigure = part(
  () => html`<figure class="card halves" aria-busy=${!hill?.done}>
    ${plot(
      `Dots in the shape of a hill, and the network's ${activation ? "curve" : "straight line"}`,
      { name: "input", ticks: [-4, -2, 0, 2, 4], span: [-4.2, 4.2] },
      { name: "output", ticks: [0, 0.5, 1] },
      { trace: hill?.curve },
      hill?.points,
    )}
    <div class="stack">
      ${toggle("No activation", !activation, runHill)}
      ${readouts(["steps of learning", whole(hill?.steps)], ["average miss", fixed(hill?.miss)])}
      <p class="outcome">
        ${
          activation
            ? "With sigmoids, the four neurons' S-curves add up to a hill, and the line finds the dots."
            : "The same weights and the same learning, but only a straight line is possible. It misses the hill."
        }
      </p>
    </div>
  </figure>`,
);

const trialFigure = part(() => {
  const names = STARTS.map(({ name }) => name);
  return html`<figure class="card stack" aria-busy=${!trial?.done}>
    ${choice("start", "First weights", names, start, runTrial)}
    <p class="outcome">${STARTS[start].lesson}</p>
    <div class="halves">
      <div class="stack">
        <p class="caption">The weights of 8 of the 32 hidden neurons</p>
        ${weightPictures(8, trial?.pictures)} ${markKey(trial?.scale)}
      </div>
      ${lossPlot(trial?.losses ?? [], "epochs", trial?.epochs ?? 60, 2)}
    </div>
    ${progress(trial)}
  </figure>`;
});

/** @param {Watched | undefined} report */
export function progress(report) {
  return readouts(
    ["epoch", `${whole(report?.epoch)} of ${whole(report?.epochs)}`],
    ["loss", fixed(report?.losses.at(-1))],
    ["read right", `${whole(report?.right)} of ${whole(report?.examples)}`],
  );
}

onOpen(() => {
  runHill();
  runTrial();
});

export function failures() {
  return html`
    <h4>Why bend at all?</h4>
    <p>
      Leave the sigmoid out, and a layer only multiplies and adds. Feed one such layer into another,
      and you get nothing that one could not do alone. With a single neuron in each:
    </p>
    ${equation`w_2 ( w_1 x + b_1 ) + b_2 = ( w_2 w_1 ) x + ( w_2 b_1 + b_2 )`}
    <p>
      That is still a straight line, however many layers there are. The bend, or
      <dfn>non-linearity</dfn>, is what lets a network make other shapes. This one has one input,
      four hidden neurons and one output, and is learning to pass through the dots.
    </p>
    ${hillFigure.node}
    <h4>Why do weights start small and random?</h4>
    <p>
      Before it learns, a network needs some weights to start from. Here the 14×14 network goes
      through its examples 60 times; each pass is an <dfn>epoch</dfn>. The <dfn>loss</dfn> measures
      how wrong it still is. Change only the first weights, and see it fail in two ways.
    </p>
    ${trialFigure.node}
    
  `;
}
