/** Sliders, switches and read-outs. */

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { fixed } from "../numbers.js";

/** @param {Event} event */
export function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/**
 * @param {string} name
 * @param {{ min: number, max: number, step: number }} limits
 * @param {number} value
 * @param {(value: number) => void} change
 * @param {string} [printed]
 */
export function slider(name, { min, max, step }, value, change, printed = fixed(value, 2)) {
  return html`<label class="slider">
    <span>${name}</span>
    <input
      type="range"
      min=${min}
      max=${max}
      step=${step}
      aria-label=${name}
      .value=${live(String(value))}
      @input=${(/** @type {Event} */ event) => change(inputOf(event).valueAsNumber)}
    />
    <span class="number" aria-hidden="true">${printed}</span>
  </label>`;
}

/**
 * @param {string} name
 * @param {boolean} on
 * @param {(on: boolean) => void} change
 */
export function toggle(name, on, change) {
  return html`<label class="toggle">
    <input
      type="checkbox"
      role="switch"
      .checked=${live(on)}
      @change=${(/** @type {Event} */ event) => change(inputOf(event).checked)}
    />
    ${name}
  </label>`;
}

/**
 * A radio button that covers what stands for it.
 * @param {string} group
 * @param {boolean} checked
 * @param {() => void} pick
 * @param {unknown} face
 */
export function option(group, checked, pick, face) {
  return html`<label class="option">
    <input type="radio" name="how-${group}" .checked=${live(checked)} @change=${pick} />${face}
  </label>`;
}

/**
 * One of a few, side by side.
 * @param {string} group
 * @param {string} name
 * @param {unknown[]} faces
 * @param {number} chosen
 * @param {(index: number) => void} pick
 */
export function choice(group, name, faces, chosen, pick) {
  return html`<div class="segments" role="radiogroup" aria-label=${name}>
    ${faces.map((face, i) => option(group, i === chosen, () => pick(i), face))}
  </div>`;
}

/** @param {[name: unknown, value: unknown][]} pairs */
export function readouts(...pairs) {
  return html`<dl class="readouts">
    ${pairs.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}
