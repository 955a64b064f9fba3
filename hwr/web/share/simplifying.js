/**
 * Drawings made small enough for a link: snapped to a grid that suits their size, without the
 * points that a straight line would stand in for. Place, size and unit are kept.
 *
 * @typedef {object} Packed
 * @property {number} scale the grid's cells are 2 ** scale wide
 * @property {number[][]} moves for each stroke, x and y of the steps from point to point, in cells
 */

import { boundsOf, distance } from "../pad/path.js";

/** @import { Point, Stroke } from "../pad/path.js" */

/** A drawing's longer side spans between this many cells and twice as many. */
const LEAST_CELLS = 48;
/** In cells. The first is taken that leaves no more than ENOUGH_POINTS, or else the last. */
const TOLERANCES = [0.8, 1.2, 1.8, 2.7];
const ENOUGH_POINTS = 32;
/** However small a drawing is beside its distance from zero, its cells can be counted exactly. */
const FINEST_SHARE = 2 ** -30;
export const MOST_SCALE = 1000;

/**
 * What a link makes of a drawing. That it makes the same of the result is what lets a merge
 * recognise a drawing that has been sent to and fro.
 * @param {Stroke[]} strokes
 */
export function simplified(strokes) {
  return unpacked(packed(strokes));
}

/**
 * Twice over, since snapping can make a drawing just large enough for the next coarser grid.
 * @param {Stroke[]} strokes
 */
export function packed(strokes) {
  return packedOnce(unpacked(packedOnce(strokes)));
}

/**
 * @param {Packed} packed
 * @returns {Stroke[]}
 */
export function unpacked({ scale, moves }) {
  const cell = 2 ** scale;
  let [x, y] = [0, 0];
  return moves.map((steps) => {
    /** @type {Stroke} */
    const stroke = [];
    for (let i = 0; i < steps.length; i += 2) {
      [x, y] = [x + steps[i], y + steps[i + 1]];
      stroke.push([x * cell, y * cell]);
    }
    return stroke;
  });
}

/**
 * @param {Stroke[]} strokes
 * @returns {Packed}
 */
function packedOnce(strokes) {
  const scale = scaleFor(strokes);
  const snapped = strokes.map((stroke) => inCells(stroke, 2 ** scale));
  let kept = snapped;
  for (const tolerance of TOLERANCES) {
    kept = snapped.map((stroke) => douglasPeucker(stroke, tolerance));
    if (kept.flat().length <= ENOUGH_POINTS) break;
  }
  let pen = [0, 0];
  const moves = kept.map((stroke) =>
    stroke.flatMap((point) => {
      const step = [point[0] - pen[0], point[1] - pen[1]];
      pen = point;
      return step;
    }),
  );
  return { scale, moves };
}

/** @param {Stroke[]} strokes */
function scaleFor(strokes) {
  const { left, top, right, bottom } = boundsOf(strokes);
  const reach = Math.max(-left, -top, right, bottom);
  const side = Math.max(right - left, bottom - top, reach * FINEST_SHARE) || 1;
  return Math.max(-MOST_SCALE, Math.min(MOST_SCALE, Math.floor(Math.log2(side / LEAST_CELLS))));
}

/**
 * @param {Stroke} stroke
 * @param {number} cell
 */
function inCells(stroke, cell) {
  /** @type {Stroke} */
  const points = stroke.map(([x, y]) => [Math.round(x / cell), Math.round(y / cell)]);
  return points.filter((point, i) => i === 0 || distance(point, points[i - 1]) > 0);
}

/**
 * Keeps a stroke's ends, and then whichever point is furthest off, until none is far.
 * @param {Stroke} stroke
 * @param {number} tolerance
 */
function douglasPeucker(stroke, tolerance) {
  const kept = new Set([0, stroke.length - 1]);
  const spans = [[0, stroke.length - 1]];
  for (const [first, last] of spans) {
    let [furthest, most] = [0, tolerance];
    for (let i = first + 1; i < last; i++) {
      const off = distanceToSegment(stroke[i], stroke[first], stroke[last]);
      if (off > most) [furthest, most] = [i, off];
    }
    if (!furthest) continue;
    kept.add(furthest);
    spans.push([first, furthest], [furthest, last]);
  }
  return stroke.filter((_, i) => kept.has(i));
}

/**
 * To the segment and not its line, so that a stroke that doubles back keeps its turn.
 * @param {Point} point
 * @param {Point} start
 * @param {Point} end
 */
function distanceToSegment(point, start, end) {
  const [x, y] = [point[0] - start[0], point[1] - start[1]];
  const [across, down] = [end[0] - start[0], end[1] - start[1]];
  const share = Math.max(0, Math.min(1, (x * across + y * down) / (across ** 2 + down ** 2) || 0));
  return Math.sqrt((x - share * across) ** 2 + (y - share * down) ** 2);
}
