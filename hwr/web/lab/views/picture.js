/** A square of numbers as a picture: blue for what is above zero, and orange for what is below. */

import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";

/** @import { Picture } from "../lab.js" */

/** @type {Map<string, number[]>} Red, green and blue, by the name of the page's colour. */
const colours = new Map();

export const scheme = matchMedia("(prefers-color-scheme: dark)");
scheme.addEventListener("change", () => colours.clear());

/** @param {string} name */
function colour(name) {
  if (!colours.has(name)) {
    const hex = getComputedStyle(document.documentElement).getPropertyValue(name);
    colours.set(name, hex.match(/\w\w/g)?.map((pair) => Number.parseInt(pair, 16)) ?? []);
  }
  return colours.get(name) ?? [];
}

/**
 * @param {Picture} strengths
 * @param {string} [above] the colour of what is above zero
 */
export function picture(strengths, above = "--accent") {
  /** @param {Element | undefined} canvas */
  function paint(canvas) {
    if (!(canvas instanceof HTMLCanvasElement)) return;
    const side = Math.round(Math.sqrt(strengths.length));
    const image = new ImageData(side, side);
    strengths.forEach((strength, i) => {
      image.data.set(colour(strength < 0 ? "--warm" : above), 4 * i);
      image.data[4 * i + 3] = 2.55 * Math.abs(strength);
    });
    canvas.width = canvas.height = side;
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
  return html`<canvas class="cells" aria-hidden="true" ${ref(paint)}></canvas>`;
}
