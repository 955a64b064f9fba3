import { TINY } from "python:hwr.ink.trace";
import { dot, sum } from "../numbers.js";

/** @import { Tensor } from "../arrays.js" */
/** @import { Sample } from "./trace.js" */

/** @typedef {Record<"points" | "dot" | "cells" | "radius" | "stretch", number>} Raster */

/**
 * A grid for each of four orientations, and one for dots: the root of the ink in each cell.
 * @param {Sample[]} samples
 * @param {Raster} raster
 * @returns {Tensor}
 */
export function orientationPlanes(samples, raster) {
  const { cells, radius } = raster;
  const { places, spread } = standardised(samples, raster);
  const amounts = samples.map(amountsOf);
  const planes = amounts[0].length;
  const sums = new Float64Array(cells * cells * planes);
  for (const [i, place] of places.entries()) {
    const [columns, rows] = place.map((value) => nearestCells(Math.tanh(value / radius), cells));
    for (const [row, down] of rows) {
      for (const [column, across] of columns) {
        for (const [plane, amount] of amounts[i].entries()) {
          sums[(row * cells + column) * planes + plane] += down * across * amount;
        }
      }
    }
  }
  const scale = cells / (2 * radius * spread);
  return { shape: [cells, cells, planes], values: sums.map((each) => Math.sqrt(scale * each)) };
}

/**
 * @param {Tensor} planes
 * @returns {Tensor}
 */
export function upsideDown({ shape, values }) {
  const planes = shape[2];
  const from = (/** @type {number} */ i) => values.length - planes - i + 2 * (i % planes);
  return { shape, values: values.map((_, i) => values[from(i)]) };
}

/** @param {Sample} sample */
function amountsOf({ step: [x, y], dot: inDot }) {
  const length = Math.hypot(x, y);
  // The heading with its angle doubled, which makes opposite directions equal.
  const [cos, sin] = [x * x - y * y, 2 * x * y].map((value) => value / (length ** 2 + TINY));
  return [...[cos, sin, -cos, -sin].map((way) => length * Math.max(way, 0) ** 2), inDot];
}

/**
 * The places around their mean, with the shorter axis stretched half-way to the longer.
 * @param {Sample[]} samples
 * @param {Raster} raster
 */
function standardised(samples, raster) {
  const weights = samples.map((sample) => Math.hypot(...sample.step) + sample.dot + TINY);
  const mean = (/** @type {number[]} */ values) => dot(weights, values) / sum(weights);
  const axes = [0, 1].map((axis) => samples.map(({ place }) => place[axis]));
  const centre = axes.map(mean);
  const spreads = axes.map((all, axis) => Math.sqrt(mean(all.map((v) => (v - centre[axis]) ** 2))));
  const spread = Math.max(...spreads, raster.dot);
  const scales = spreads.map((each) => Math.max(Math.sqrt(each * spread), spread / raster.stretch));
  const places = samples.map(({ place }) => place.map((v, a) => (v - centre[a]) / scales[a]));
  return { places, spread };
}

/**
 * The two cells nearest to a value from -1 to 1, each with its share.
 * @param {number} value
 * @param {number} cells
 */
function nearestCells(value, cells) {
  const at = ((value + 1) * (cells - 1)) / 2;
  const first = Math.min(Math.floor(at), cells - 2);
  return [first, first + 1].map((cell) => [cell, 1 - Math.abs(at - cell)]);
}
