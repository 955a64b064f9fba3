/** The 2 → 2 → 1 network as a drawing. What is written on it is up to the chapter. */

import { html, svg } from "lit-html";
import { fixed, subscripted } from "../numbers.js";
import { NEURONS, settings } from "../tiny-network.js";

/** @import { Point } from "../../pad/path.js" */

/** @type {Point[]} */
const [X1, X2, N1, N2, N3] = [
  [28, 62],
  [28, 198],
  [200, 62],
  [200, 198],
  [336, 130],
];
/** @type {[name: string, from: Point, to: Point, along: number][]} */
const WIRES = [
  ["w1", X1, N1, 0.47],
  ["w2", X2, N1, 0.68],
  ["w3", X1, N2, 0.68],
  ["w4", X2, N2, 0.47],
  ["w5", N1, N3, 0.5],
  ["w6", N2, N3, 0.5],
];

/**
 * @param {object} notes
 * @param {(index: number) => [name: string, value: string]} notes.neuron
 * @param {(name: string) => string} notes.parameter what stands on a weight, or by a bias
 * @param {string[]} [notes.lit] the parameters and neurons ("1" to "3") that stand out
 */
export function tinyDiagram({ neuron, parameter, lit }) {
  const tone = (/** @type {string} */ name) => (lit ? (lit.includes(name) ? "on" : "off") : "");
  const description = "Two inputs, each wired to two hidden neurons, which are wired to one output";
  return html`<svg class="tiny-diagram" viewBox="0 0 384 260" role="img" aria-label=${description}>
    ${WIRES.map(([name, from, to]) => {
      const sign = settings[name] < 0 ? "minus" : "plus";
      return svg`<path class="wire ${sign} ${tone(name)}" d="M${from}L${to}"
        stroke-width=${Math.min(0.8 + 2.4 * Math.abs(settings[name]), 10)} />`;
    })}
    ${WIRES.map(([name, from, to, along]) => {
      const [[x1, y1], [x2, y2]] = [from, to];
      const at = `translate(${x1 + (x2 - x1) * along} ${y1 + (y2 - y1) * along})`;
      const slant = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
      const aside = from === N2 || to === N2 ? 18 : -9;
      return svg`<text class=${tone(name)} transform="${at} rotate(${slant})" y=${aside}>
        <tspan class="symbol">${subscripted(name)}</tspan> ${parameter(name)}
      </text>`;
    })}
    ${[X1, X2].map((at, i) => node(at, 26, "input", `x${i + 1}`, fixed(settings[`x${i + 1}`], 2)))}
    ${[N1, N2, N3].map((at, i) => {
      const bias = NEURONS[i][2];
      return svg`${node(at, 34, tone(`${i + 1}`), ...neuron(i))}
        <text class=${tone(bias)} x=${at[0]} y=${at[1] + (i ? 52 : -43)}>
          <tspan class="symbol">${subscripted(bias)}</tspan> ${parameter(bias)}
        </text>`;
    })}
  </svg>`;
}

/**
 * @param {Point} at
 * @param {number} radius
 * @param {string} kind
 * @param {string} name
 * @param {string} value
 */
function node(at, radius, kind, name, value) {
  return svg`<g class="node ${kind}" transform="translate(${at})">
    <circle r=${radius} />
    <text class="symbol" y="-6">${subscripted(name)}</text><text y="11">${value}</text>
  </g>`;
}
