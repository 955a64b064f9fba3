/** Tracing cuts a letter into pieces, which may seem to lie in different rows. They still touch. */

import { ATTACHED, CELL, WHOLE } from "python:hwr.layout.touching";
import { fitted } from "../geometry.js";
import { argmax, dot, greatest, sum } from "../numbers.js";

/** @import { Ink } from "../ink.js" */

/**
 * The row of each traced stroke, given the rows that their places suggest.
 * @param {Ink} ink
 * @param {number[]} rows
 * @param {number[]} lengths
 */
export function reunited(ink, rows, lengths) {
  const groups = touching(fitted(ink));
  const count = greatest(rows) + 1;
  const shares = ink.map(() => Array(count).fill(0));
  for (const [i, group] of groups.entries()) shares[group][rows[i]] += lengths[i];
  const homes = groups.map((group) => argmax(shares[group]));
  const isWhole = groups.map((group) => greatest(shares[group]) > WHOLE * sum(shares[group]));
  const hosts = Array.from({ length: count }, (_, row) => {
    const own = lengths.map((length, i) => (rows[i] === row ? length : 0));
    const away = own.map((length, i) => (homes[i] === row ? 0 : length));
    return sum(away) > ATTACHED * sum(own) ? homes[argmax(away)] : null;
  });
  return rows.map((row, i) => hosts[row] ?? (isWhole[i] ? homes[i] : row));
}

/**
 * For each stroke, the first of those that it is joined to, however indirectly.
 * @param {Ink} ink
 */
function touching(ink) {
  const steps = ink.flatMap((points) =>
    points.slice(1).map(([x, y], i) => Math.hypot(x - points[i][0], y - points[i][1])),
  );
  const cell = Math.max((CELL * dot(steps, steps)) / (sum(steps) || 1), 1e-6);
  const firsts = [...ink.keys()];

  /** @param {number} stroke */
  function first(stroke) {
    let at = stroke;
    for (; firsts[at] !== at; at = firsts[at]) firsts[at] = firsts[firsts[at]];
    return at;
  }

  // A second grid, for what the first one's lines part.
  for (const offset of [0, 0.5]) {
    /** @type {Map<string, number>} */
    const visitors = new Map();
    for (const [stroke, points] of ink.entries()) {
      for (const point of points) {
        const key = String(point.map((value) => Math.floor(value / cell + offset)));
        const pair = [first(visitors.get(key) ?? stroke), first(stroke)];
        firsts[Math.max(...pair)] = Math.min(...pair);
        visitors.set(key, stroke);
      }
    }
  }
  return firsts.map((_, stroke) => first(stroke));
}
