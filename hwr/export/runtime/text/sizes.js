/** Lets the size of a lone character choose between those that have one shape, such as o and O. */

import { ODD_SIZE, SCATTER, WORST_MISS } from "python:hwr.models.text.sizes";
import { halfSides } from "../geometry.js";
import { clip, least, sum } from "../numbers.js";

/** @import { Ink } from "../ink.js" */

/** @typedef {{places: number[], sizes: number[], has_height: boolean}} Twins Sizes are logs. */

/**
 * Shares each group of twins' score among them anew. No other label gains or loses.
 * @param {Float64Array} given
 * @param {Twins[]} twins
 * @param {Ink} ink
 * @param {number | null} height
 */
export function reweighted(given, twins, ink, height) {
  const scores = given.slice();
  const longer = clip(2 * Math.max(...halfSides(ink)), 1e-300, 1e300);
  const size = Math.log(longer) - Math.log(height ?? 1);
  for (const { places, sizes } of twins.filter((each) => each.has_height === (height !== null))) {
    const misses = sizes.map((expected) =>
      Math.min(((expected - size) / SCATTER) ** 2, WORST_MISS),
    );
    const fits = misses.map((miss) => Math.exp((least(misses) - miss) / 2) + ODD_SIZE);
    const shares = places.map((place, i) => (scores[place] + 1e-30) * fits[i]);
    const scale = sum(places.map((place) => scores[place])) / sum(shares);
    for (const [i, place] of places.entries()) scores[place] = shares[i] * scale;
  }
  return scores;
}
