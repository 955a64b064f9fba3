/** The knobs, and the line that explains the one in hand. */

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { KNOBS, said } from "../knobs.js";
import { settings, tell } from "../lab.js";
import { turn } from "../runner.js";

/** @type {Record<string, string>} For each card, the knob that was last pointed at or focused. */
const inHand = {};

/**
 * @param {string} card
 * @param {string} key
 * @param {{ name?: string, value?: string, choose?: (value: string) => void }} [instead]
 */
export function knob(card, key, instead = {}) {
  const { name = KNOBS[key].name, value = settings()[key] } = instead;
  const { choose = (/** @type {string} */ chosen) => turn({ [key]: chosen }) } = instead;
  const values = [...new Set([...KNOBS[key].values.map(String), value])];
  if (!values.some((each) => Number.isNaN(Number(each)))) values.sort((a, b) => +a - +b);
  const id = `lab-${name.toLowerCase().replaceAll(" ", "-")}`;
  function explain() {
    inHand[card] = key;
    tell();
  }
  const options = repeat(
    values,
    String,
    (each) =>
      html`<option value=${each} .selected=${live(each === value)}>${said(key, each)}</option>`,
  );
  return html`<div class="knob" @pointerenter=${explain} @focusin=${explain}>
    <label for=${id}>${name}</label>
    <select id=${id} aria-describedby="${id}-about"
      @change=${(/** @type {Event & { target: HTMLSelectElement }} */ event) => choose(event.target.value)}>${options}</select>
    <span id="${id}-about" hidden>${KNOBS[key].about}</span>
  </div>`;
}

/**
 * @param {string} card
 * @param {string} usual until a knob is in hand
 */
export function explanation(card, usual) {
  const { name, about } = KNOBS[inHand[card]] ?? {};
  return html`<p class="explanation quiet" aria-hidden="true">
    ${about ? html`<b>${name}.</b> ${about}` : usual}
  </p>`;
}
