/**
 * A strip of writing, and under it what the line network says at each frame.
 *
 * @typedef {[output: string, probability: number][]} Choices the likeliest first
 *
 * @typedef {object} Strip
 * @property {number} rows
 * @property {number} columns
 * @property {[column: number, row: number, amount: number][]} ink of the cells that have any
 * @property {Choices[]} frames
 */

import { html, svg } from "lit-html";

const [CELL, BARS, LETTERS] = [3, 22, 17];
/** @type {Strip} */
const EMPTY = { rows: 32, columns: 108, ink: [], frames: [] };

/**
 * The blank and the space have to be seen.
 * @param {string} output
 */
export function visible(output) {
  return output === "" ? "·" : output.replaceAll(" ", "␣");
}

/**
 * @param {Strip | undefined} strip
 * @param {number} chosen
 * @param {(frame: number) => void} choose
 */
export function framesView({ rows, columns, ink, frames } = EMPTY, chosen, choose) {
  const [width, top] = [columns * CELL, rows * CELL];
  const [step, height] = [width / frames.length, top + BARS + LETTERS];
  const said = frames.map(([[output]]) => visible(output)).join(" ");
  return html`<div class="frames" tabindex="0" role="img" aria-label="The strip, and its frames: ${said}">
    <svg viewBox="0 0 ${width} ${height}" width=${0.6 * width} translate="no">
      ${ink.map(
        ([x, y, amount]) => svg`<rect class="cell" x=${x * CELL} y=${y * CELL} opacity=${amount}
          width=${CELL} height=${CELL} />`,
      )}
      ${frames.map(
        (
          [[output, probability]],
          i,
        ) => svg`<g class="${output ? "" : "blank"} ${i === chosen ? "chosen" : ""}"
          transform="translate(${i * step})" @pointerenter=${() => choose(i)}>
          <rect class="frame" width=${step} height=${height} />
          <rect class="bar" x="2" y=${top + BARS * (1 - probability)}
            width=${step - 4} height=${BARS * probability} />
          <text x=${step / 2} y=${height - 4}>${visible(output)}</text>
        </g>`,
      )}
    </svg>
  </div>`;
}
