/**
 * MathML from a short notation: symbols stand apart, `w_1` has a subscript, `x^2` a power, and
 * a word is set upright. Numbers and fractions are put in with `${}`.
 */

import { html, mathml } from "lit-html";
import { fixed } from "../numbers.js";

const BREAKS_BEFORE = new Set(["=", "≈", "←", "+"]);

/**
 * @param {string} token
 * @returns {unknown}
 */
function symbol(token) {
  const [, letterOnly, below, above] = token.match(/^(.+)_(.+)\^(.+)$/) ?? [];
  if (above) return mathml`<msubsup>${[letterOnly, below, above].map(symbol)}</msubsup>`;
  const [, base, mark, script] = token.match(/^(.+)([_^])(.+)$/) ?? [];
  if (mark === "_") return mathml`<msub>${symbol(base)}${symbol(script)}</msub>`;
  if (mark === "^") return mathml`<msup>${symbol(base)}${symbol(script)}</msup>`;
  if (/^[\d.]+$/.test(token)) return mathml`<mn>${token}</mn>`;
  if (/^\p{L}′?$/u.test(token)) return letter(token);
  if (/^\p{L}/u.test(token)) return mathml`<mtext>${token}</mtext>`;
  if (token === "/" || token === "∂") return mathml`<mo lspace="0" rspace="0">${token}</mo>`;
  if (BREAKS_BEFORE.has(token)) return mathml`<mo form="infix">${token}</mo>`;
  return mathml`<mo stretchy="false">${token}</mo>`;
}

/** @param {string} token a letter, perhaps with a prime */
function letter([name, prime]) {
  return mathml`<mi>${name}</mi>${prime && mathml`<mo lspace="0" rspace="0">′</mo>`}`;
}

/**
 * @param {readonly string[]} strings
 * @param {unknown[]} values
 */
function tokens(strings, values) {
  return strings.flatMap((text, i) => [...(text.match(/\S+/g) ?? []), ...values.slice(i, i + 1)]);
}

/** @param {unknown[]} items */
function row(items) {
  return mathml`<mrow>${items.map((item) => (typeof item === "string" ? symbol(item) : item))}</mrow>`;
}

/** @typedef {(strings: readonly string[], ...values: unknown[]) => unknown} Notation */

/** @type {Notation} A piece of a larger formula. */
export const term = (strings, ...values) => row(tokens(strings, values));

/** @type {Notation} Within a sentence. */
export const math = (strings, ...values) => html`<math>${term(strings, ...values)}</math>`;

/** @type {Notation} On a line of its own. MathML does not wrap, so it is set in pieces that can. */
export const equation = (strings, ...values) => {
  /** @type {unknown[][]} */
  const pieces = [[]];
  for (const token of tokens(strings, values)) {
    if (typeof token === "string" && BREAKS_BEFORE.has(token)) pieces.push([]);
    pieces.at(-1)?.push(token);
  }
  return html`<div class="equation">
    ${pieces.map((piece) => html`<math displaystyle="true">${row(piece)}</math>`)}
  </div>`;
};

/**
 * @param {unknown} over
 * @param {unknown} under
 */
export function fraction(over, under) {
  return mathml`<mfrac>${row([over])}${row([under])}</mfrac>`;
}

/**
 * @param {unknown} base
 * @param {unknown} exponent
 */
export function power(base, exponent) {
  return mathml`<msup>${row([base])}${row([exponent])}</msup>`;
}

/**
 * A live number within a calculation, in brackets if it is negative.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function given(value, decimals) {
  const text = fixed(value, decimals);
  return mathml`<mn>${text.startsWith("−") ? `(${text})` : text}</mn>`;
}

/**
 * The live number that a calculation ends in.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function result(value, decimals) {
  return mathml`<mn class="result">${fixed(value, decimals)}</mn>`;
}

/**
 * "w1" in the notation of equations.
 * @param {string} name
 */
export function symbolOf(name) {
  return name.replace(/\d/, "_$&");
}

/**
 * ∂L/∂w
 * @param {string} name
 */
export function slopeOf(name, { flat = false } = {}) {
  const [over, under] = [term`∂ L`, term`∂ ${symbolOf(name)}`];
  return flat ? term`${over} / ${under}` : fraction(over, under);
}
