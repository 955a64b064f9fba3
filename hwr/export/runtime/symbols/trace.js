import { TINY } from "python:hwr.ink.trace";
import { fitted, halfSides, moved } from "../geometry.js";
import { clip, interpolate, runningSums } from "../numbers.js";

/** @import { Ink } from "../ink.js" */

/**
 * @typedef {object} Sample What the pen was doing at one point. Pairs are [x, y].
 * @property {number[]} place The drawing's longer side is 1.
 * @property {number[]} step The piece of line that the point stands for; 0 in a dot.
 * @property {number} dot Or the piece of a dot, as a length.
 */

/**
 * Ink as evenly spaced samples, whatever the device, speed, place and size.
 * @param {Ink} ink
 * @param {{points: number, dot: number}} raster
 * @returns {Sample[]}
 */
export function trace(ink, { points, dot }) {
  const strokes = inUnitSquare(ink).map((path) => {
    const along = distancesAlong(path);
    const lineness = clip((2 * Math.max(...halfSides([path]))) / dot - 1, 0, 1);
    const length = along[along.length - 1];
    // A tap has no length, so every stroke gets the points of the shortest line at least.
    return {
      placeAt: placesOn(path, along),
      lineness,
      length,
      share: Math.max(length * lineness, 2 * dot),
    };
  });
  const totals = runningSums(strokes.map(({ share }) => share));
  const spacing = totals[totals.length - 1] / points;

  return Array.from({ length: points }, (_, i) => {
    const mark = (i + 1 / 2) * spacing;
    const stroke = totals.findIndex((total) => total >= mark);
    const { placeAt, lineness, length, share } = strokes[stroke];
    const at = length - (totals[stroke] - mark) * (length / share);
    const around = [at - dot / 2, at, at + dot / 2].map((each) => clip(each, 0, length));
    const [behind, place, ahead] = around.map(placeAt);
    const scale = (lineness * spacing) / (around[2] - around[0] + TINY);
    const step = ahead.map((to, axis) => scale * (to - behind[axis]));
    return { place, step, dot: (1 - lineness) * spacing };
  });
}

/**
 * The pen's whole way, through the air too, in equal legs: x and y of each one's heading.
 * @param {Ink} ink
 * @param {number} legs
 */
export function route(ink, legs) {
  const path = inUnitSquare(ink).flat();
  const along = distancesAlong(path);
  const leg = along[along.length - 1] / legs;
  const stops = Array.from({ length: legs + 1 }, (_, i) => i * leg).map(placesOn(path, along));
  return stops
    .slice(1)
    .flatMap((to, i) => to.map((v, axis) => (v - stops[i][axis]) / (leg + TINY)));
}

/** @param {Ink} ink */
function inUnitSquare(ink) {
  return moved(fitted(ink), (x, y) => [x / 2, y / 2]);
}

/**
 * @param {number[][]} path
 * @param {number[]} along How far along the path each point is.
 * @returns {(distance: number) => number[]}
 */
function placesOn(path, along) {
  const axes = [0, 1].map((axis) => path.map((point) => point[axis]));
  return (distance) => axes.map((values) => interpolate(distance, along, values));
}

/** @param {number[][]} path */
function distancesAlong(path) {
  const before = [path[0], ...path];
  return runningSums(path.map(([x, y], i) => Math.hypot(x - before[i][0], y - before[i][1])));
}
