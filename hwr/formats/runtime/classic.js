import { cellsOf } from "./grid.js";
import { dense } from "./layers.js";

/** @import { Grid } from "./grid.js" */
/** @import { Answer } from "./guess.js" */
/** @import { Ink } from "./ink.js" */
/** @import { Arrays } from "./layers.js" */

/** @param {number} z */
const sigmoid = (z) => 1 / (1 + Math.exp(-Math.max(z, -500)));

/**
 * Grid, hidden sigmoids, then one sigmoid for each label. This network refuses no shape.
 * @param {Grid} grid
 * @param {Arrays} arrays
 * @returns {(ink: Ink) => Answer}
 */
export function classicNetwork(grid, arrays) {
  return (ink) => {
    const cells = cellsOf(ink, grid);
    const hidden = dense(cells, arrays.hidden_weights, arrays.hidden_biases).map(sigmoid);
    const scores = dense(hidden, arrays.output_weights, arrays.output_biases).map(sigmoid);
    return { scores, taught: true };
  };
}
