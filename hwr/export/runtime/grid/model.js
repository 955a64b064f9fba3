import { forward } from "../network.js";
import { atOnce } from "../steps.js";
import { cellsOf } from "./cells.js";

/** @import { Arrays } from "../arrays.js" */
/** @import { Model } from "../model.js" */
/** @import { Layer } from "../network.js" */
/** @import { Grid } from "./cells.js" */

/**
 * Ink on a grid, through layers that end in a score for each label. It refuses no shape.
 * @param {string[]} labels
 * @param {Grid & {layers: Layer[]}} settings
 * @param {Arrays} arrays
 * @returns {Model}
 */
export function load(labels, settings, arrays) {
  const { layers, size } = settings;
  return {
    labels,
    answer(ink) {
      const cells = { shape: [size, size, 1], values: cellsOf(ink, settings) };
      return { scores: atOnce(forward(layers, arrays, cells)).values, taught: true };
    },
  };
}
