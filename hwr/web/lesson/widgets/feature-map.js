/** A grid of numbers as shades, with a frame around some of its cells. */

import { html, svg } from "lit-html";

/**
 * @param {string} description
 * @param {number[]} values row by row, from 0 up
 * @param {number} side
 * @param {object} [options]
 * @param {number} [options.most] the value that is shown darkest
 * @param {{ cell: number, reach: number }} [options.frame] and how many cells it takes in all round
 * @param {(cell: number) => void} [options.point] called with the cell under the pointer
 */
export function featureMap(description, values, side, { most = 1, frame, point } = {}) {
  /** @param {PointerEvent} event */
  function follow({ currentTarget, clientX, clientY }) {
    const { left, top, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((offset) =>
      Math.max(0, Math.min(Math.floor((offset / width) * side), side - 1)),
    );
    point?.(y * side + x);
  }

  /** @type {(cell: number, reach: number, kind: string, opacity?: number) => unknown} */
  const square = (cell, reach, kind, opacity = 1) => svg`<rect class=${kind} opacity=${opacity}
    x=${(cell % side) - reach} y=${Math.floor(cell / side) - reach}
    width=${1 + 2 * reach} height=${1 + 2 * reach} />`;

  return html`<svg
    class="feature-map ${point ? "pointable" : ""}"
    viewBox="0 0 ${side} ${side}"
    role="img"
    aria-label=${description}
    @pointerdown=${follow}
    @pointermove=${follow}
  >
    ${values.map((value, cell) => (value > 0 ? square(cell, -0.04, "shade", value / most) : ""))}
    ${frame ? square(frame.cell, frame.reach, "frame") : ""}
  </svg>`;
}
