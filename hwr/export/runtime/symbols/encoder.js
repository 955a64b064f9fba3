/** Turns a drawing into its code, which is all that the head keeps of it. */

import { TINY } from "python:hwr.ink.trace";
import { DOT, LEGS, RASTER } from "python:hwr.models.symbols.settings";
import { inHalfPrecision } from "../arrays.js";
import { halfSides, tapIfTiny } from "../geometry.js";
import { forward } from "../network.js";
import { atOnce } from "../steps.js";
import { orientationPlanes, upsideDown } from "./planes.js";
import { route, trace } from "./trace.js";

/** @import { Arrays, Tensor } from "../arrays.js" */
/** @import { Ink } from "../ink.js" */
/** @import { Layer } from "../network.js" */
/** @import { Code } from "./head.js" */

/**
 * @param {Layer[]} layers
 * @param {Arrays} arrays
 */
export function encoderOf(layers, arrays) {
  /** @param {Tensor} planes */
  function embed(planes) {
    const { values } = atOnce(forward(layers, arrays, planes));
    const length = Math.hypot(...values) + TINY;
    return values.map((value) => value / length);
  }

  /**
   * @param {Ink} drawn
   * @param {number | null} height
   * @returns {{code: Code, turned: () => Float64Array}} `turned` embeds it upside down.
   */
  return (drawn, height) => {
    const ink = tapIfTiny(drawn, height);
    const planes = orientationPlanes(trace(ink, RASTER), RASTER);
    const code = { embedding: embed(planes), ...cuesOf(ink, height) };
    return { code, turned: () => embed(upsideDown(planes)) };
  };
}

/**
 * In 16 bits, as Python keeps an example's.
 * @param {Code} code
 * @returns {Code}
 */
export function asStored(code) {
  const [embedding, route, size] = [code.embedding, code.route, code.size].map((values) =>
    Float64Array.from(values, inHalfPrecision),
  );
  return { ...code, embedding, route, size };
}

/**
 * The part of a code that the embedding is blind to.
 * @param {Ink} ink
 * @param {number | null} height
 */
function cuesOf(ink, height) {
  const halves = halfSides(ink);
  const shortest = Math.max(DOT * Math.max(...halves), Number.MIN_VALUE);
  const size = halves.map((half) => Math.log(Math.max(half, shortest)) - Math.log(height ?? 1));
  return { route: route(ink, LEGS), size, unit: height ? 2 : 1, strokes: ink.length };
}
