/**
 * Strokes as SVG paths.
 *
 * @typedef {[number, number]} Point
 * @typedef {Point[]} Stroke
 */

/** The cosine of the turn, about 50°, past which a bend is taken to be meant as a corner. */
const GENTLE = 0.65;

/**
 * A path through the stroke's points. A gentle bend is rounded fully, and a corner over at most
 * `rounding` units: a fast O is smooth, and a fast V keeps its point. A lone point becomes a dot.
 * @param {Stroke} stroke
 * @param {number} [rounding]
 */
export function pathOf(stroke, rounding = 14) {
  let path = `M${stroke[0]}`;
  for (let i = 1; i < stroke.length - 1; i++) {
    const [before, bend, after] = [stroke[i - 1], stroke[i], stroke[i + 1]];
    const reach = straightness(before, bend, after) > GENTLE ? rounding * 4 : rounding;
    path += `L${towards(bend, before, reach)}Q${bend[0]},${bend[1]} ${towards(bend, after, reach)}`;
  }
  return `${path}L${stroke.at(-1)}`;
}

/**
 * The cosine of the turn at `b`.
 * @param {Point} a
 * @param {Point} b
 * @param {Point} c
 */
function straightness(a, b, c) {
  const along = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]);
  return along / (distance(a, b) * distance(b, c));
}

/**
 * The point at most `reach` from `from`, and at most half-way to `to`.
 * @param {Point} from
 * @param {Point} to
 * @param {number} reach
 */
function towards(from, to, reach) {
  const share = Math.min(0.5, reach / distance(from, to));
  const [x, y] = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  return `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * The smallest box around the strokes.
 * @param {Stroke[]} strokes
 */
export function boundsOf(strokes) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of strokes.flat()) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}
