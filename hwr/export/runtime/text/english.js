/** A small model of written English: how likely a word is, or the beginning of one. */

import {
  ABRUPT,
  ABRUPT_PLACES,
  ACCENTS,
  CASES,
  CHARACTER_BONUS,
  HASH_BASE,
  HASHES,
  INITIAL,
  INITIALS,
  LEAST_KNOWN,
  LETTERS,
  MANY_DIGITS,
  MIXED_CASE,
  NUMBER,
  PARTS,
  POSSESSIVE,
  RARE_SIGN,
  SHORTEST_NAME,
  SIGNS,
  SPACE,
  TAUGHT_SIGN,
  UNKNOWN_WORD,
  WEIGHT,
  WORD,
} from "python:hwr.models.text.english";
import { countWhile, runningSums, sum } from "../numbers.js";

const TITLE_CASE = /^[A-Z][a-z]*('([A-Z][a-z]*)?)?$/;
const CASE_COSTS = /** @type {[string, number][]} */ (CASES).map(([pattern, cost]) => ({
  pattern: new RegExp(`^(?:${pattern})$`),
  cost,
}));

/**
 * So that a word is as good with an accent as without.
 * @param {string} text
 */
export function unaccented(text) {
  return isAscii(text) ? text : text.normalize("NFD").replace(ACCENTS, "");
}

/** Words in alphabetical order, so that those with one beginning lie together. */
export class Lexicon {
  #words;
  #totals;

  /**
   * @param {string[]} words
   * @param {number[]} frequencies
   */
  constructor(words, frequencies) {
    this.#words = words;
    this.#totals = runningSums([0].concat(frequencies));
  }

  /**
   * @param {string} word
   * @param {boolean} isWhole
   */
  frequency(word, isWhole) {
    const beyond = word + (isWhole ? " " : "~"); // These sort before and after every letter.
    const [first, end] = [word, beyond].map((text) => countWhile(this.#words, (w) => w < text));
    return this.#totals[end] - this.#totals[first];
  }
}

export class English {
  #lexicon;
  #own;
  #spelling;

  /**
   * @param {Lexicon} lexicon
   * @param {Map<number, number>} own The frequencies of one writer's words, by their hashes.
   * @param {Float64Array} spelling The cost of a letter after any two.
   */
  constructor(lexicon, own, spelling) {
    this.#lexicon = lexicon;
    this.#own = own;
    this.#spelling = spelling;
  }

  /**
   * Whether most letters, names apart, are in known words, or are few among digits.
   * @param {string} text
   */
  suits(text) {
    const all = [...(unaccented(text).match(WORD) ?? [])];
    const words = all.filter((word) => !(TITLE_CASE.test(word) && word.length >= SHORTEST_NAME));
    const known = words.filter(
      (word) => this.#frequency(word.toLowerCase(), true) || this.#own.has(hashOf(word)),
    );
    const [letters, digits] = [words.join("").length, text.match(/\p{Nd}/gu)?.length ?? 0];
    return known.join("").length >= LEAST_KNOWN * letters || MANY_DIGITS * letters <= digits;
  }

  /**
   * What English adds to the log probability of a text, or of all that begin with it.
   * @param {string} written
   * @param {boolean} isWhole
   */
  score(written, isWhole) {
    const text = unaccented(written);
    const costs = text
      .split(" ")
      .map((token, i, { length }) =>
        i < length - 1 ? this.#cost(token, true) + SPACE : this.#cost(token, isWhole),
      );
    return CHARACTER_BONUS * [...text].length - WEIGHT * sum(costs);
  }

  /**
   * @param {string} token
   * @param {boolean} isWhole
   */
  #cost(token, isWhole) {
    let cost = ABRUPT * (token.match(ABRUPT_PLACES)?.length ?? 0);
    for (const { 1: word, 2: number, 3: sign, index } of token.matchAll(PARTS)) {
      if (word) cost += this.#wordCost(word, isWhole || index + word.length < token.length);
      else if (number) cost += NUMBER + (number.length * CHARACTER_BONUS) / WEIGHT;
      else cost += signCost(sign);
    }
    return cost;
  }

  /**
   * By the likeliest of the ways in which it could have come about.
   * @param {string} word
   * @param {boolean} isWhole
   */
  #wordCost(word, isWhole) {
    const ofCase = CASE_COSTS.find(({ pattern }) => pattern.test(word))?.cost ?? MIXED_CASE;
    const small = word.toLowerCase();
    return Math.min(
      ofCase - Math.log(this.#frequency(small, isWhole)),
      ofCase + UNKNOWN_WORD + this.#spellingCost(small, isWhole),
      word === word.toUpperCase() ? INITIALS + INITIAL * word.length : Infinity,
      isWhole ? -Math.log(this.#own.get(hashOf(word)) ?? 0) : Infinity,
    );
  }

  /**
   * @param {string} word
   * @param {boolean} isWhole
   */
  #frequency(word, isWhole) {
    const stem = word.match(/^(.*)'s?$/)?.[1];
    const possessive = stem ? POSSESSIVE * this.#lexicon.frequency(stem, true) : 0;
    return this.#lexicon.frequency(word, isWhole) + possessive;
  }

  /**
   * @param {string} word
   * @param {boolean} isWhole
   */
  #spellingCost(word, isWhole) {
    const codes = [...`  ${word}${isWhole ? " " : ""}`].map((letter) => LETTERS.indexOf(letter));
    const { length } = LETTERS;
    const after = (/** @type {number} */ i) => (codes[i] * length + codes[i + 1]) * length;
    return sum(codes.slice(2).map((code, i) => this.#spelling[after(i) + code]));
  }
}

/** @param {string} word */
function hashOf(word) {
  return [...word].reduce(
    (total, letter) => ((total + letter.charCodeAt(0)) * HASH_BASE) % HASHES,
    0,
  );
}

/** @param {string} sign */
function signCost(sign) {
  const listed = Object.keys(SIGNS).find((signs) => signs.includes(sign));
  if (listed) return SIGNS[listed];
  return isAscii(sign) ? RARE_SIGN : TAUGHT_SIGN;
}

/** @param {string} text */
function isAscii(text) {
  return /^\p{ASCII}*$/u.test(text);
}
