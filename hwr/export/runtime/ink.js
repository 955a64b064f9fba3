/** What a drawing is, and the check that every drawing goes through. */

import { MAX_LINE_POINTS, MAX_LINE_STROKES, MAX_POINTS } from "python:hwr.errors";

/** @import { Strokes } from "./api.js" */

/** @typedef {number[][][]} Ink Checked strokes, none of them empty. */

const FORM = "A drawing is a list of strokes, each a list of [x, y] points";

/** @param {Strokes} strokes */
export function checkedInk(strokes) {
  const ink = checked(strokes, "drawing", MAX_POINTS);
  if (!ink.length) throw new RangeError("The drawing is empty.");
  return ink;
}

/**
 * The same for a line of writing, which may be longer, or empty.
 * @param {Strokes} strokes
 */
export function checkedLine(strokes) {
  if (Array.isArray(strokes) && strokes.length > MAX_LINE_STROKES) {
    throw new RangeError(
      `The line has ${strokes.length} strokes; the limit is ${MAX_LINE_STROKES}.`,
    );
  }
  return checked(strokes, "line", MAX_LINE_POINTS);
}

/**
 * @param {Strokes} strokes
 * @param {string} kind
 * @param {number} maxPoints
 * @returns {Ink}
 */
function checked(strokes, kind, maxPoints) {
  if (!Array.isArray(strokes) || !Array.from(strokes).every(Array.isArray)) {
    throw new TypeError(`${FORM}; found something else in place of a list.`);
  }
  const count = strokes.reduce((total, stroke) => total + stroke.length, 0);
  if (count > maxPoints) {
    throw new RangeError(`The ${kind} has ${count} points; the limit is ${maxPoints}.`);
  }
  return strokes
    .map((stroke, index) => Array.from(stroke, (point) => checkedPoint(point, index + 1)))
    .filter((stroke) => stroke.length > 0);
}

/**
 * @param {any} point
 * @param {number} stroke
 */
function checkedPoint(point, stroke) {
  const listed = Array.isArray(point) && point.length <= 3;
  const [x, y] = listed ? point : [point?.x, point?.y];
  if (typeof x !== "number" || typeof y !== "number") {
    throw new TypeError(`${FORM}; stroke ${stroke} has a point that is not two numbers.`);
  }
  if (!Number.isFinite(x) || !Number.isFinite(y)) {
    throw new RangeError(`Stroke ${stroke} has a coordinate that is NaN or infinite.`);
  }
  return [x, y];
}

/** @param {number | null} height */
export function checkedHeight(height) {
  if (height === null || (Number.isFinite(height) && height > 0)) return height;
  throw new RangeError("The height must be a number above zero, in the unit of the strokes.");
}
