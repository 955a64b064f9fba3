/** One guess from two: the matcher's, among the taught labels, and the reader's. */

import { EVEN_DISTANCE, MOST_ODDS, STEEPNESS } from "python:hwr.models.signs.settings";
import { argmax, sum } from "../numbers.js";

/** @import { Answer } from "../model.js" */

/**
 * On the nearest example, against a reading that is certain.
 * @param {number} distance
 */
export function oddsAt(distance) {
  return Math.min(Math.exp(STEEPNESS * (EVEN_DISTANCE - distance)), MOST_ODDS);
}

/**
 * Both answers score the same labels. Whichever gives the best one more may accept it.
 * @param {Answer} matched
 * @param {Answer} read
 * @param {number} odds
 * @returns {Answer}
 */
export function weighed(matched, read, odds) {
  const legible = sum(read.scores);
  const share = read.taught ? odds / (odds + legible) : 1 - legible;
  const scores = matched.scores.map((score, i) => share * score + (1 - share) * read.scores[i]);
  const best = argmax(scores);
  const isMatched = share * matched.scores[best] > (1 - share) * read.scores[best];
  return { scores, taught: isMatched ? matched.taught : read.taught };
}
