/** @typedef {{ z: number, a: number, slope: number, tangent: Point[] }} Value */

import { html } from "lit-html";
import { newest } from "../../engine/newest.js";
import { ask } from "../course.js";
import { fixed } from "../numbers.js";
import { part } from "../parts.js";
import { readouts, slider } from "../widgets/controls.js";
import { equation, fraction, math, power, term } from "../widgets/math.js";
import { plot } from "../widgets/plot.js";
import { withSource } from "../widgets/prose.js";

/** @import { Point } from "../../pad/path.js" */

let z = 0;
/** @type {Value | undefined} */
let value;
/** @type {{ curve: Point[], table: Value[] } | undefined} */
let chart;

const refresh = newest(async () => {
  chart ??= await ask("sigmoid_chart");
  value = await ask("sigmoid_at", { z });
  figure.redraw();
});

/** @param {number} to */
function slide(to) {
  z = to;
  figure.redraw();
  void refresh();
}

/**
 * @param {unknown} name
 * @param {keyof Omit<Value, "tangent">} key
 * @param {number} decimals
 */
function tableRow(name, key, decimals) {
  /** @type {(Value | undefined)[]} */
  const values = chart?.table ?? Array(5).fill(undefined);
  return html`<tr>
    <th scope="row">${name}</th>
    ${values.map((at) => html`<td>${fixed(at?.[key], decimals)}</td>`)}
  </tr>`;
}

const figure = part(
  () => html`<figure class="card halves">
    ${plot(
      "The sigmoid: an S-shaped curve from 0 to 1, with its tangent",
      { name: "z", ticks: [-6, -4, -2, 0, 2, 4, 6] },
      { name: "σ(z)", ticks: [0, 0.5, 1] },
      { trace: chart?.curve, tangent: value?.tangent },
      value && [[value.z, value.a]],
    )}
    <div class="stack">
      ${slider("z", { min: -6, max: 6, step: 0.1 }, z, slide)}
      ${readouts(
        ["height σ(z)", html`<output aria-label="σ(z)">${fixed(value?.a)}</output>`],
        ["slope σ′(z)", html`<output aria-label="σ′(z)">${fixed(value?.slope)}</output>`],
      )}
      <table class="tally">
        <caption class="unseen">The sigmoid and its slope at five places</caption>
        ${tableRow("z", "z", 0)} ${tableRow("σ(z)", "a", 3)} ${tableRow("σ′(z)", "slope", 3)}
      </table>
    </div>
  </figure>`,
);

export const sigmoid = {
  id: "how-sigmoid",
  title: "The sigmoid",
  prompt: "Move z. Any sum comes out between 0 and 1.",
  figure,
  enter: refresh,
  text: () => html`
    <p>
      A neuron's sum is squeezed by an S-shaped curve, the <dfn>sigmoid</dfn>, written ${math`σ`}
      (“sigma”). A very negative sum comes out close to 0 and a very positive one close to 1, though
      never quite there. In its formula, ${math`e`} is a fixed number, about 2.718.
    </p>
    ${withSource(equation`a = σ ( z ) = ${fraction("1", term`1 + ${power("e", term`− z`)}`)}`, {
      "Sigmoid.forward": 4,
    })}
    <p>
      The dashed line is the <dfn>tangent</dfn>, the straight line that just touches
      the curve. Its <dfn>slope</dfn>, written ${math`σ′ ( z )`}, says how much of a small change in
      ${math`z`} comes through in ${math`a`}: a quarter in the middle, and next to nothing at either
      end. Learning will depend on this.
    </p>
    <p>
      Handily, the slope can be worked out from the height alone. The code calls the height
      <code>y</code>, and goes on to multiply by a <code>gradient</code>, which
      <a href="#how-backpropagation">backpropagation</a> explains.
    </p>
    ${withSource(equation`σ′ ( z ) = a ( 1 − a )`, { "Sigmoid.backward": 2 })}
  `,
};
