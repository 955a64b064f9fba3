/** Many numbers at a glance: a square for each positive one, and a ring for each negative one. */

import { html } from "lit-html";
import { fixed } from "../numbers.js";

const SMALLEST_MARK = 0.1;

/**
 * @param {number[]} values row by row
 * @param {{ columns: number, rows: number }} shape
 * @param {number} scale the value whose mark fills its cell
 */
export function picture(values, { columns, rows }, scale) {
  let [squares, rings] = ["", ""];
  values.forEach((value, i) => {
    const side = Math.min(Math.abs(value) / scale, 1);
    if (!(side > SMALLEST_MARK)) return;
    const [x, y] = [(i % columns) * 100 + 50, Math.floor(i / columns) * 100 + 50];
    const r = Math.round(side * (value > 0 ? 49 : 37));
    if (value > 0) squares += `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
    else rings += `M${x} ${y - r}a${r} ${r} 0 1 0 1 0z`;
  });
  const box = `-20 -20 ${columns * 100 + 40} ${rows * 100 + 40}`;
  return html`<svg class="marks" viewBox=${box} aria-hidden="true">
    <path class="plus" d=${squares} /><path class="minus" d=${rings} />
  </svg>`;
}

/**
 * The weights of some of the digit network's hidden neurons.
 * @param {number} count
 * @param {number[][] | undefined} pictures in % of a common scale
 */
export function weightPictures(count, pictures) {
  const name = `The weights of ${count} hidden neurons, each as a picture`;
  return html`<div class="mark-sheet" role="img" aria-label=${name}>
    ${Array.from({ length: count }, (_, i) =>
      picture(pictures?.[i] ?? [], { columns: 14, rows: 14 }, 100),
    )}
  </div>`;
}

/** @param {number | undefined} scale */
export function markKey(scale) {
  const one = { columns: 1, rows: 1 };
  return html`<p class="mark-key quiet">
    <span>${picture([1], one, 1)} positive</span>
    <span>${picture([-1], one, 1)} negative</span>
    <span>full size at ${fixed(scale)}</span>
  </p>`;
}
