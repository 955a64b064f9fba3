/** Words as the search gives them: characters at their places, before they have any strokes. */

import { SPACE, UNREADABLE } from "python:hwr.models.text.alphabet";
import { LEAST_ALTERNATIVE } from "python:hwr.models.text.drafts";
import { countWhile, sortedBy } from "../numbers.js";

/** @import { Hypothesis } from "./decoding.js" */

/** @typedef {{column: number, text: string}} Character */

export class Draft {
  /**
   * @param {Character[]} characters
   * @param {number} confidence
   * @param {string[]} alternatives
   */
  constructor(characters, confidence, alternatives) {
    this.characters = characters;
    this.confidence = confidence;
    this.alternatives = alternatives;
  }

  get text() {
    return this.characters.map(({ text }) => text).join("");
  }

  get first() {
    return this.characters[0];
  }

  get last() {
    return this.characters[this.characters.length - 1];
  }

  /**
   * Adds what the search passed over, and offers the word with `guess` there, and without.
   * @param {Character} character
   */
  insert(character, guess = "") {
    const place = this.characters.filter(({ column }) => column <= character.column).length;
    const texts = this.characters.map(({ text }) => text);
    const offers = [guess, ""].map((piece) => texts.toSpliced(place, 0, piece).join(""));
    this.characters.splice(place, 0, character);
    const others = new Set([...offers, ...this.alternatives]);
    this.alternatives = [...others].filter((text) => text && text !== this.text);
    this.confidence = 0;
  }
}

/**
 * The best hypothesis's words, each with what the others have in its place.
 * @param {Hypothesis[]} hypotheses
 * @param {number[]} columns Of the best one's characters.
 * @param {string[]} outputs
 */
export function draftsOf(hypotheses, columns, outputs) {
  const best = hypotheses[0].spelling;
  const readings = hypotheses.map(({ spelling }) =>
    wordsIn(spelling).map((word) => word.map((i) => outputs[spelling[i]]).join("")),
  );
  return wordsIn(best).map((word, place) => {
    const text = readings[0][place];
    /** @type {Map<string, number>} */
    const votes = new Map();
    for (const [i, reading] of readings.entries()) {
      const choice = inPlaceOf(readings[0], place, reading);
      if (choice) votes.set(choice, (votes.get(choice) ?? 0) + hypotheses[i].probability);
    }
    const confidence = text.includes(UNREADABLE) ? 0 : Math.min(votes.get(text) ?? 0, 1);
    const likely = [...votes].filter(([rival, vote]) => rival !== text && vote > LEAST_ALTERNATIVE);
    const alternatives = sortedBy(likely, ([, vote]) => -vote).map(([rival]) => rival);
    const characters = word.map((i) => ({ column: columns[i], text: outputs[best[i]] }));
    return new Draft(characters, confidence, alternatives);
  });
}

/**
 * For each place, the number of the word that it lies in or nearest to.
 * @param {Draft[]} drafts
 * @param {{x: number}[]} places
 */
export function nearest(drafts, places) {
  const borders = drafts.slice(1).map(({ first }, i) => (drafts[i].last.column + first.column) / 2);
  return places.map(({ x }) => countWhile(borders, (border) => border < x));
}

/**
 * What another reading has for one word of the best, if that can be told.
 * @param {string[]} best
 * @param {number} place
 * @param {string[]} other
 */
function inPlaceOf(best, place, other) {
  if (other.length === best.length) return other[place];
  if (best.length === 1) return other.join(" ");
  return other.includes(best[place]) ? best[place] : "";
}

/**
 * The positions of each word's characters.
 * @param {number[]} spelling
 */
function wordsIn(spelling) {
  /** @type {number[][]} */
  const words = [[]];
  for (const [position, output] of spelling.entries()) {
    if (output === SPACE) words.push([]);
    else words[words.length - 1].push(position);
  }
  return words.filter((word) => word.length);
}
