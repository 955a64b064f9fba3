/** @typedef {{ points: Point[], curve: Point[], miss: number, steps: number, done?: boolean }} Hill */

import { html } from "lit-html";
import { course, follower, once, WATCHED } from "../course.js";
import { fixed, whole } from "../numbers.js";
import { part } from "../parts.js";
import { readouts, toggle } from "../widgets/controls.js";
import { equation } from "../widgets/math.js";
import { plot } from "../widgets/plot.js";

/** @import { Point } from "../../pad/path.js" */

let activation = true;
/** @type {Hill | undefined} */
let hill;

const follow = follower("hill", WATCHED, (/** @type {Hill} */ report) => {
  hill = report;
  figure.redraw();
});

/** @param {boolean} removed */
function runHill(removed = !activation) {
  activation = !removed;
  figure.redraw();
  if (course) void follow("start_hill", { activation });
}

const figure = part(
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

export const bend = {
  id: "how-bend",
  title: "Why bend at all?",
  prompt: "A network learns to follow the dots. Take its sigmoids away.",
  figure,
  runs: ["hill"],
  enter: once(() => runHill()),
  text: () => html`
    <p>
      This network has one input, four hidden neurons and one output. Leave the sigmoid out, and a
      layer only multiplies and adds. Feed one such layer into another, and you get nothing that one
      could not do alone. With a single neuron in each:
    </p>
    ${equation`w_2 ( w_1 x + b_1 ) + b_2 = ( w_2 w_1 ) x + ( w_2 b_1 + b_2 )`}
    <p>
      That is still a straight line, however many layers there are. The bend, or
      <dfn>non-linearity</dfn>, is what lets a network make other shapes.
    </p>
    <p>
      Almost any bend will do. Most networks today use the simplest, <dfn>ReLU</dfn>, which turns a
      negative sum into 0 and leaves a positive one as it is.
    </p>
  `,
};
