import { html } from "lit-html";
import { course, labels } from "../course.js";
import { classics, networkSwitch, onLook, prepare, shown, sketch } from "../drawing.js";
import { whole } from "../numbers.js";
import { part } from "../parts.js";
import { equation } from "../widgets/math.js";
import { withSource } from "../widgets/prose.js";
import { wiring } from "../widgets/wiring.js";

/**
 * @param {string} name
 * @param {number} layer
 */
function stage(name, layer) {
  const { inputs, neurons, weights, biases } = course?.designs[shown.name].layers[layer] ?? {};
  return html`<li>
    <b>${name}: ${whole(neurons)} neurons</b>
    <span>${whole(inputs)} × ${whole(neurons)} = ${whole(weights)} weights</span>
    <span>and ${biases === 0 ? "no" : whole(biases)} biases</span>
  </li>`;
}

/** @param {(number | string)[]} sizes */
function shape(...sizes) {
  return html`<span class="unbroken">${sizes.join(" → ")}</span>`;
}

const figure = part(() => {
  const { size, hidden, name, trained } = shown;
  return html`<figure class="card stack" aria-busy=${!trained}>
    <div class="toolbar">${networkSwitch("architecture")} ${sketch.samples()}</div>
    <div class="architecture">
      ${wiring(shown)}
      <ol class="stages plain number">
        <li>
          <b>Input: ${size * size} numbers</b>
          <span>the ${size}×${size} grid, row by row,</span>
          <span>with nothing to learn</span>
        </li>
        ${stage("Hidden layer", 0)} ${stage("Output layer", 1)}
      </ol>
    </div>
    <figcaption class="quiet">
      <b>
        ${shape(size * size, hidden, labels().length)}, with ${whole(course?.designs[name].parameters)} parameters.
      </b>
      A fuller disc is a higher activation. Only the busiest connections are drawn: solid ones push
      a neuron up, and dashed ones push it down.
    </figcaption>
  </figure>`;
});

onLook(figure.redraw);

export const architecture = {
  id: "how-architecture",
  title: "The architecture",
  prompt: "Pick a drawing, and follow it from the grid to the answer.",
  figure,
  usesDrawings: true,
  runs: classics.map(({ name }) => name),
  enter: () => prepare([shown]),
  text: () => html`
    <p>
      The list of cells passes through two <dfn>layers</dfn> of <dfn>neurons</dfn>. A neuron takes many
      numbers and gives one, its <dfn>activation</dfn>, between 0 and 1. Each neuron of the first layer
      takes in every cell; that layer is called <dfn>hidden</dfn>, since only the network sees what
      it gives. Each neuron of the output layer takes in every hidden neuron, and stands for one
      label.
    </p>
    <p>
      Every connection has a number, its <dfn>weight</dfn>, and a neuron may have one more of its
      own, its <dfn>bias</dfn>. These <dfn>parameters</dfn> are all that a network knows.
    </p>
    ${withSource([equation`hidden = layer_1 ( grid )`, equation`outputs = layer_2 ( hidden )`], {
      "Network.forward": 9,
    })}
    <h4>Why these sizes?</h4>
    <p>
      The two ends are settled by the job: an input for each cell, and an output for each of the N
      labels. A dozen or so cells across is enough to keep the loops of an 8
      open, and coarse enough that a wobble of the pen stays in the same cell.
    </p>
    <p>
      The middle is a choice, found by trying. With too few hidden neurons, different shapes come
      out alike. More can tell more shapes apart, but take longer to train. 32 is plenty for ten
      digits, which makes ${shape(196, 32, 10)}. The other network, ${shape(144, 144, "N")}, follows
      the hwrjs project and simply has as many hidden neurons as cells. It has over three times the
      parameters, and that alone makes it no better.
    </p>
  `,
};
