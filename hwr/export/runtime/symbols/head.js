import { DOT, LARGER, OUTDONE, UPSIDE_DOWN } from "python:hwr.models.symbols.settings";
import { dot, least, sortedBy, sum } from "../numbers.js";

/** @import { Match } from "../model.js" */

/**
 * @typedef {object} Code All that is kept of a drawing. A cue that it lacks is 0.
 * @property {Float64Array} embedding
 * @property {Float64Array | number[]} route
 * @property {Float64Array | number[]} size The logs of width and height.
 * @property {number} unit Only sizes in one unit compare.
 * @property {number} strokes
 */
/** @typedef {Code & {label: number, radius: number}} Known */
/** @typedef {Known & {dotSize: number, isDot: boolean}} Example */
/**
 * @typedef {Record<"route_scale" | "width_scale" | "height_scale" | "radius", number>
 *   & {look_alike_scales: number[]}} Fitted
 */

/**
 * Compares a drawing with every example. A label costs what its cheapest example does.
 * @param {Code} code
 * @param {Float64Array} turned The embedding of the drawing upside down.
 * @param {{examples: Example[], rivals: Float64Array[], weights: Float64Array}} head
 * @param {Fitted} fitted
 * @returns {Match}
 */
export function answerOf(code, turned, { examples, rivals, weights }, fitted) {
  const distances = examples.map((example) => distanceTo(code, example));
  const shapes = examples.map(({ embedding }, i) =>
    Math.min(distances[i], shapeDistance(turned, embedding) + UPSIDE_DOWN),
  );
  const features = featuresOf(code, examples, shapes, fitted);
  const costs = leastByLabel(examples, (_, i) => sum(features.map((f, k) => weights[k] * f[i])));
  const cheapest = least(costs);
  const powers = costs.map((cost) => Math.exp(cheapest - cost));
  // A starter's prototype accepts no drawing that is nearer to a rival.
  const rival = Math.min(...rivals.map((each) => shapeDistance(code.embedding, each)));
  const limits = examples.map(({ radius, unit }) => (unit ? radius : Math.min(radius, rival)));
  const best = costs.indexOf(cheapest);
  const excesses = examples.map(({ label }, i) =>
    label === best ? distances[i] - limits[i] : Infinity,
  );
  const excess = least(excesses);
  const nearest = excesses.indexOf(excess);
  // The scores fade as the shape leaves the radius, where they are down to a half.
  const scale = Math.min(Math.exp(-excess * weights[0]) / 2, 1) / sum(powers);
  return {
    scores: Float64Array.from(powers, (power) => scale * power),
    taught: excess <= 0,
    distance: distances[nearest] / examples[nearest].radius,
    resized: code.unit === examples[nearest].unit ? sizeMisfit(code, examples[nearest], fitted) : 0,
  };
}

/**
 * Gives each example the log size of a dot in its unit, judged by the larger labels, and says
 * whether it is one. One stray among a label's larger drawings is not.
 * @param {Known[]} known
 * @returns {Example[]}
 */
export function withDots(known) {
  const sizeOf = (/** @type {Known} */ { size }) => Math.max(...size);
  /** @type {number[]} By unit. */
  const dotSizes = [];
  for (const unit of new Set(known.map((each) => each.unit))) {
    const members = known.filter((each) => each.unit === unit);
    const negated = Object.values(leastByLabel(members, (each) => -sizeOf(each)));
    const largest = sortedBy(
      negated.map((size) => -size),
      (size) => size,
    );
    dotSizes[unit] = largest[Math.floor(LARGER * largest.length)] + Math.log(DOT);
  }
  const isSmall = (/** @type {Known} */ each) => sizeOf(each) < dotSizes[each.unit];
  const small = countByLabel(known.filter(isSmall));
  const sized = countByLabel(known.filter(({ unit }) => unit > 0));
  return known.map((each) => ({
    ...each,
    dotSize: dotSizes[each.unit],
    isDot: isSmall(each) && 2 * small[each.label] > (sized[each.label] ?? 0),
  }));
}

/** @param {{label: number}[]} examples */
export function countByLabel(examples) {
  /** @type {number[]} */
  const counts = [];
  for (const { label } of examples) counts[label] = (counts[label] ?? 0) + 1;
  return counts;
}

/**
 * @param {Float64Array} a
 * @param {Float64Array} b
 */
function shapeDistance(a, b) {
  return Math.max(1 - dot(a, b), 0);
}

/**
 * A dot accepts any speck: just, so that a clear shape still wins.
 * @param {Code} code
 * @param {Example} example
 */
function distanceTo(code, { embedding, isDot, dotSize, unit, radius }) {
  const distance = shapeDistance(code.embedding, embedding);
  const areDots = isDot && code.unit === unit && Math.max(...code.size) < dotSize;
  return areDots ? Math.min(distance, radius) : distance;
}

/**
 * For each feature, its value at each example.
 * @param {Code} code
 * @param {Example[]} examples
 * @param {number[]} shapes
 * @param {Fitted} fitted
 */
function featuresOf(code, examples, shapes, fitted) {
  /**
   * How much worse each example fits than the one nearest in shape; then, among its look-alikes.
   * @param {boolean[]} known
   * @param {number} scale
   * @param {(example: Example) => number} misfit
   */
  function besideTheNearest(known, scale, misfit) {
    const candidates = shapes.map((shape, i) => (known[i] ? shape : Infinity));
    const nearest = examples[candidates.indexOf(least(candidates))];
    const usual = misfit(nearest);
    const worse = examples.map((example, i) => (known[i] ? misfit(example) - usual : 0));
    const apart = examples.map(({ embedding }) => shapeDistance(nearest.embedding, embedding));
    return [worse, worse.map((value, i) => value * Math.exp(-apart[i] / scale))];
  }

  const ordered = examples.map(({ strokes }) => code.strokes * strokes > 0);
  const sized = examples.map(({ unit }) => unit > 0 && unit === code.unit);
  const [forRoute, forStrokes, forSize] = fitted.look_alike_scales;
  // Size chooses between shapes that fit about equally, and helps no other.
  const outdone = least(shapes) + OUTDONE * fitted.radius;
  return [
    shapes.map(Math.log1p),
    ...besideTheNearest(ordered, forRoute, (example) => routeMisfit(code, example, fitted)),
    ...besideTheNearest(ordered, forStrokes, ({ strokes }) =>
      Math.log1p((code.strokes - strokes) ** 2),
    ),
    ...besideTheNearest(sized, forSize, (example) => sizeMisfit(code, example, fitted)).map(
      (feature) => feature.map((value, i) => (shapes[i] > outdone ? Math.max(value, 0) : value)),
    ),
  ];
}

/**
 * @param {Code} code
 * @param {Example} example
 * @param {Fitted} fitted
 */
function routeMisfit(code, { route: theirs }, fitted) {
  const squares = sum(code.route.map((value, i) => (value - theirs[i]) ** 2));
  return Math.log1p(squares / (theirs.length / 2) / fitted.route_scale);
}

/**
 * From 0 to 1. All dots are one size.
 * @param {Code} code
 * @param {Example} example
 * @param {Fitted} fitted
 */
function sizeMisfit(code, { size, dotSize }, fitted) {
  const ratios = [fitted.width_scale, fitted.height_scale].map(
    (scale, axis) => (Math.max(code.size[axis], dotSize) - Math.max(size[axis], dotSize)) / scale,
  );
  const squares = dot(ratios, ratios);
  return squares / (1 + squares);
}

/**
 * @template {Known} T
 * @param {T[]} examples
 * @param {(example: T, index: number) => number} value
 */
function leastByLabel(examples, value) {
  /** @type {number[]} */
  const values = [];
  for (const [i, example] of examples.entries()) {
    values[example.label] = Math.min(values[example.label] ?? Infinity, value(example, i));
  }
  return values;
}
