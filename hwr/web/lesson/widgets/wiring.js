/** A classic network from top to bottom, lit by the present drawing. */

import { html, svg } from "lit-html";
import { labels } from "../course.js";
import { fixed, range } from "../numbers.js";

/** @import { Classic } from "../drawing.js" */
/** @import { Point } from "../../pad/path.js" */

const WIDTH = 400;
const GRID = { side: 140, top: 2 };
const [HIDDEN_Y, OUTPUT_Y] = [232, 352];
const MOST_IN_A_ROW = 36;
const OUTPUTS = { mostInARow: 12, rowHeight: 72 };

/**
 * A neuron, whose disc has as large a share of its ring as its activation has of 1.
 * @param {Point} centre
 * @param {number} radius
 * @param {number} [activation]
 */
export function disc([x, y], radius, activation = 0) {
  return svg`<circle class="rim" cx=${x} cy=${y} r=${radius} />
    <circle class="glow" cx=${x} cy=${y} r=${(radius * Math.sqrt(activation)).toFixed(2)} />`;
}

/** @param {Classic} classic */
export function wiring({ size, hidden, cells, reading }) {
  const cell = GRID.side / size;
  const left = (WIDTH - GRID.side) / 2;
  const perRow = Math.min(hidden, MOST_IN_A_ROW);
  const gap = WIDTH / perRow;
  const count = labels().length;
  const across = count > OUTPUTS.mostInARow ? 10 : count;
  const height = 408 + (count > across ? OUTPUTS.rowHeight : 0);
  /** @type {((i: number) => Point)[]} */
  const [inputAt, hiddenAt, outputAt] = [
    (i) => [left + ((i % size) + 0.5) * cell, GRID.top + (Math.floor(i / size) + 0.5) * cell],
    (i) => [
      ((i % perRow) + 0.5) * gap,
      HIDDEN_Y + (Math.floor(i / perRow) + 0.5 - hidden / perRow / 2) * gap,
    ],
    (i) => [
      ((i % across) + 0.5) * (WIDTH / across),
      OUTPUT_Y + Math.floor(i / across) * OUTPUTS.rowHeight,
    ],
  ];
  const inked = cells.flatMap((value, i) => (value ? [inputAt(i)] : []));
  const description = `${size * size} inputs, ${hidden} hidden neurons and ${count} outputs`;
  return html`<svg class="wiring" viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label=${description}>
    <rect class="backdrop" x=${left - 2} y="0" width=${GRID.side + 4} height=${GRID.side + 4} rx="4" />
    ${wires(reading?.wires[0], inputAt, hiddenAt)} ${wires(reading?.wires[1], hiddenAt, outputAt)}
    ${inked.map(
      ([x, y]) => svg`<rect class="lit" x=${x - cell / 2 + 0.5} y=${y - cell / 2 + 0.5}
        width=${cell - 1} height=${cell - 1} rx="1" />`,
    )}
    ${range(hidden).map((i) => disc(hiddenAt(i), gap / 2 - 1, reading?.hidden[i]))}
    ${labels().map((label, i) => {
      const [x, y] = outputAt(i);
      return svg`<g class=${i === reading?.largest ? "largest" : ""}>
        ${disc([x, y], 14, reading?.outputs[i])}
        <text class="symbol" translate="no" x=${x} y=${y + 34}>${shortened(label)}</text>
        <text x=${x} y=${y + 51}>${fixed(reading?.outputs[i], 2)}</text>
      </g>`;
    })}
  </svg>`;
}

/**
 * @param {[number, number, number][] | undefined} busiest
 * @param {(i: number) => Point} from
 * @param {(i: number) => Point} to
 */
function wires(busiest = [], from, to) {
  const most = Math.max(...busiest.map(([, , product]) => Math.abs(product)));
  return busiest.map(([i, j, product]) => {
    const [[x1, y1], [x2, y2]] = [from(i), to(j)];
    const middle = (y1 + y2) / 2;
    return svg`<path class="wire ${product > 0 ? "plus" : "minus"}"
      stroke-width=${(0.2 + 1.3 * (product / most) ** 2).toFixed(2)}
      d="M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}" />`;
  });
}

/** @param {string} label */
function shortened(label) {
  const signs = Array.from(new Intl.Segmenter().segment(label), ({ segment }) => segment);
  const room = /^[ -~]*$/.test(label) ? 4 : 2;
  return signs.length > room ? `${signs.slice(0, room - 1).join("")}…` : label;
}
