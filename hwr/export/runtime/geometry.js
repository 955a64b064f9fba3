/** Where ink is, and how large. */

import { TAP } from "python:hwr.ink.taps";

/** @import { Ink } from "./ink.js" */

/** @typedef {Record<"left" | "top" | "right" | "bottom", number>} Box */

/**
 * @param {number[][]} points
 * @returns {Box}
 */
export function boxOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/**
 * Width and height, halved so that nothing overflows.
 * @param {Ink} ink
 */
export function halfSides(ink) {
  const { left, top, right, bottom } = boxOf(ink.flat());
  return [right / 2 - left / 2, bottom / 2 - top / 2];
}

/**
 * The ink centred on zero, with its longer side from -1 to 1 and its shape unchanged.
 * @param {Ink} ink
 */
export function fitted(ink) {
  const { left, top, right, bottom } = boxOf(ink.flat());
  const [across, down] = [left / 2 + right / 2, top / 2 + bottom / 2];
  const reach = Math.max(...halfSides(ink)) || 1;
  return moved(ink, (x, y) => [(x - across) / reach, (y - down) / reach]);
}

/**
 * @param {Ink} ink
 * @param {(x: number, y: number, stroke: number) => number[]} move
 */
export function moved(ink, move) {
  return ink.map((points, stroke) => points.map(([x, y]) => move(x, y, stroke)));
}

/**
 * A pen seldom lands without slipping.
 * @param {Ink} ink
 * @param {number | null} height
 */
export function tapIfTiny(ink, height) {
  const isTiny = height && Math.max(...halfSides(ink)) < (TAP * height) / 2;
  return isTiny ? [[ink[0][0]]] : ink;
}

/**
 * For ink in order from the left: the free width after each piece but the last.
 * @param {{left: number, right: number}[]} pieces
 */
export function gapsBetween(pieces) {
  let end = -Infinity;
  return pieces.slice(1).map(({ left }, before) => {
    end = Math.max(end, pieces[before].right);
    return left - end;
  });
}
