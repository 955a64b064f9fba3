/** The network at work on one drawing: a column for each layer, over the wires between them. */

import { html, nothing, svg } from "lit-html";
import { verbatim } from "../../views/translation.js";
import { counted } from "../../wording.js";
import { picture } from "./picture.js";

/** @import { Column, Inside } from "../lab.js" */

/** Wires are drawn in this many strengths of each sign, with one path for each. */
const STRENGTHS = 4;

/** @param {Inside} inside */
export function diagram({ cells, columns, answers }) {
  const side = Math.sqrt(cells.length);
  const captions = [`${side}×${side} grid`, ...columns.map(caption)];
  return html`<div class="diagram ${columns.length > 3 ? "crowded" : ""}" role="img"
    aria-label="The layers: ${captions.join(", then ")}">
    <div class="column input">
      <div class="nodes"><span>${picture(cells, "--text")}</span></div>
      <small><b>${side}×${side}</b> <span>grid</span></small>
    </div>
    ${columns.map(
      (column, i) => html`${wires(column.wires)}
        <div class="column ${column.labels ? "outputs" : ""}">
          <div class="nodes">${nodes(column, answers[0][0])}</div>
          <small><b>${column.count}</b> <span>${captions[i + 1].split(" ")[1]}</span></small>
        </div>`,
    )}
  </div>`;
}

/** @param {Column} column */
function caption({ count, pictures, labels }) {
  return counted(count, pictures ? "filter" : labels ? "output" : "neuron");
}

/**
 * @param {Column} column
 * @param {string} answer
 */
function nodes({ pictures, strengths = [], labels }, answer) {
  if (pictures) return pictures.map((map) => html`<span>${picture(map)}</span>`);
  return strengths.map(
    (strength, i) => html`<span class=${labels?.[i] === answer ? "winner" : ""}>
      <svg class="neuron ${strength < 0 ? "below" : ""}" viewBox="-10 -10 20 20">
        <circle r="9" fill-opacity=${Math.abs(strength) / 100} />
      </svg>
      ${labels ? html`<i class="clipped">${verbatim(labels[i])}</i>` : nothing}
    </span>`,
  );
}

/** @param {number[][]} weights */
function wires(weights) {
  /** @type {Map<number, string>} */
  const paths = new Map();
  weights.forEach((row, from) => {
    row.forEach((weight, to) => {
      const [left, right] = [(from + 0.5) / weights.length, (to + 0.5) / row.length];
      const level = Math.round((weight / 100) * STRENGTHS);
      paths.set(level, `${paths.get(level) ?? ""}M0 ${left}C.5 ${left} .5 ${right} 1 ${right}`);
    });
  });
  const faintestFirst = [...paths].sort(([a], [b]) => Math.abs(a) - Math.abs(b));
  return html`<svg class="wires" viewBox="0 0 1 1" preserveAspectRatio="none">
    ${faintestFirst.map(([level, path]) => {
      const share = Math.abs(level) / STRENGTHS;
      return svg`<path class=${level < 0 ? "below" : level ? "" : "faint"} d=${path}
        stroke-width=${0.5 + 2 * share ** 2} stroke-opacity=${0.15 + 0.6 * share} />`;
    })}
  </svg>`;
}
