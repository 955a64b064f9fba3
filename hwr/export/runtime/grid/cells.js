import { FINE } from "python:hwr.ink.grids";
import { fitted } from "../geometry.js";
import { clip } from "../numbers.js";

/** @import { Ink } from "../ink.js" */

/**
 * @typedef {object} Grid
 * @property {number} size Cells along each side.
 * @property {number} margin Cells left free around the ink.
 * @property {number} thickness Cells added to each side of a line.
 */

/**
 * Row by row: 1 in each cell that the pen passed through or near, else 0.
 * @param {Ink} ink
 * @param {Grid} grid
 */
export function cellsOf(ink, { size, margin, thickness }) {
  /** @param {number} value */
  const place = (value) => Math.floor((value * (size / 2 - margin) + size / 2) * FINE + 0.5) / FINE;
  /** @param {number} value */
  const cell = (value) => clip(Math.floor(value), 0, size - 1);
  const cells = new Float64Array(size * size);
  for (const stroke of fitted(ink)) {
    // A thick line is the thin one, drawn again a little to each side.
    for (const shift of thickness ? sides(thickness) : [[0, 0]]) {
      const path = stroke.map((point) => point.map((value, axis) => place(value) + shift[axis]));
      for (let i = 0; i < Math.max(path.length - 1, 1); i++) {
        for (const [x, y] of onePointPerCell(path[i], path[i + 1] ?? path[i], size)) {
          cells[cell(y) * size + cell(x)] = 1;
        }
      }
    }
  }
  return cells;
}

/** @param {number} step */
function sides(step) {
  return [
    [0, 0],
    ...[step, -step].flatMap((along) => [
      [along, 0],
      [0, along],
    ]),
  ];
}

/**
 * Cuts a segment where it crosses the grid's lines, and gives the middles of the pieces.
 * @param {number[]} start
 * @param {number[]} end
 * @param {number} size
 */
function* onePointPerCell(start, end, size) {
  const move = [end[0] - start[0], end[1] - start[1]];
  const cuts = [0, 1];
  for (const axis of [0, 1]) {
    for (let line = 0; line <= size; line++) {
      const cut = (line - start[axis]) / move[axis];
      if (cut > 0 && cut < 1) cuts.push(cut);
    }
  }
  cuts.sort((a, b) => a - b);
  for (let i = 1; i < cuts.length; i++) {
    const middle = (cuts[i - 1] + cuts[i]) / 2;
    if (cuts[i] - cuts[i - 1] > 1e-9) yield start.map((value, axis) => value + middle * move[axis]);
  }
}
