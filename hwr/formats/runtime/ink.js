/** @typedef {readonly (readonly (readonly number[])[])[]} Strokes Lists of [x, y], y downward. */
/** @typedef {number[][][]} Ink Checked strokes: at least one, and none of them empty. */

const FORM = "A drawing is a list of strokes, each a list of [x, y] points";

/**
 * @param {Strokes} strokes
 * @param {number} maxPoints
 * @returns {Ink}
 */
export function checkedInk(strokes, maxPoints) {
  if (!Array.isArray(strokes) || !Array.from(strokes).every(Array.isArray)) {
    throw new TypeError(`${FORM}; found something else in place of a list.`);
  }
  const count = strokes.reduce((total, stroke) => total + stroke.length, 0);
  if (count === 0) throw new RangeError("The drawing is empty.");
  if (count > maxPoints) {
    throw new RangeError(`The drawing has ${count} points; the limit is ${maxPoints}.`);
  }
  for (const [index, stroke] of strokes.entries()) {
    for (const point of stroke) {
      const [x, y] = Array.isArray(point) && point.length === 2 ? point : [];
      if (typeof x !== "number" || typeof y !== "number") {
        throw new TypeError(`${FORM}; stroke ${index + 1} has a point that is not two numbers.`);
      }
      if (!Number.isFinite(x) || !Number.isFinite(y)) {
        throw new RangeError(`Stroke ${index + 1} has a coordinate that is NaN or infinite.`);
      }
    }
  }
  return strokes.filter((stroke) => stroke.length > 0);
}
