/** The loss curve of a run, kept short however long the run goes on. */

/** @import { Curve } from "../state.js" */

const MOST_POINTS = 400;

/** @type {Curve} */
export const NO_CURVE = { points: [] };

/**
 * @param {Curve} curve
 * @param {number[]} losses one for each further epoch
 * @returns {Curve}
 */
export function extended(curve, losses) {
  const next = (curve.points.at(-1)?.[0] ?? -1) + 1;
  /** @type {Curve["points"]} */
  const added = losses.map((loss, i) => [next + i, loss]);
  const points = [...curve.points, ...added];
  return { points: points.length > MOST_POINTS ? thinned(points) : points };
}

/**
 * Keeps evenly spaced epochs, and the newest.
 * @param {Curve["points"]} points
 */
function thinned(points) {
  const last = points.length - 1;
  const span = 2 ** Math.ceil(Math.log2((2 * points[last][0]) / MOST_POINTS));
  return points.filter(([epoch], i) => epoch % span === 0 || i === last);
}
