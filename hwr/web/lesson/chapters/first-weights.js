import { html } from "lit-html";
import { course, follower, once, WATCHED } from "../course.js";
import { part } from "../parts.js";
import { choice } from "../widgets/controls.js";
import { markKey, weightPictures } from "../widgets/picture.js";
import { lossPlot } from "../widgets/plot.js";
import { progress } from "../widgets/progress.js";

/** @import { Watched } from "../widgets/progress.js" */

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

let start = 0;
/** @type {Watched | undefined} */
let trial;

const follow = follower("trial", WATCHED, (/** @type {Watched} */ report) => {
  trial = report;
  figure.redraw();
});

function runTrial(index = start) {
  start = index;
  figure.redraw();
  if (course) void follow("start_trial", { first_weights: STARTS[start].key });
}

const figure = part(() => {
  const names = STARTS.map(({ name }) => name);
  return html`<figure class="card stack" aria-busy=${!trial?.done}>
    ${choice("start", "First weights", names, start, runTrial)}
    <div class="halves">
      <div class="stack">
        <p class="caption">The weights of 8 hidden neurons</p>
        ${weightPictures(8, trial?.pictures)} ${markKey(trial?.scale)}
      </div>
      ${lossPlot(trial?.losses ?? [], "epochs", trial?.epochs ?? 60, 2)}
    </div>
    ${progress(trial)}
    <p class="outcome">${STARTS[start].lesson}</p>
  </figure>`;
});

export const firstWeights = {
  id: "how-first-weights",
  title: "Where weights start",
  prompt: "Change only the first weights, and see learning fail in two ways.",
  figure,
  usesDrawings: true,
  runs: ["trial"],
  enter: once(() => runTrial()),
  text: () => html`
    <p>
      Learning only ever corrects the weights, so a network needs some to start from. Here the 14×14
      network goes through the same examples 60 times, from three different starts.
    </p>
    <p>
      Both failures follow from <a href="#how-backpropagation">backpropagation</a>. A hidden neuron's
      error depends on its own weights alone, so equal neurons get equal errors: chance has to set
      them apart. And every error is multiplied by the slope of a sigmoid, which is next to nothing
      when the sum is huge. That is why weights start small and random.
    </p>
  `,
};
