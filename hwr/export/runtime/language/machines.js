/** State machines that say what text costs: minus its log probability. Infinity forbids. */

import {
  DIGIT_PAY,
  DIGITS,
  DOTS,
  IN_CODE,
  INTO_CODE,
  LEAST_DOT_COST,
  LETTER_PAY,
  MOST_COST,
  MOST_SIGN_COST,
  NUMBER_END,
  OUT_OF_CODE,
  SIGN_PAY,
  SPACE_IN_CODE,
  SPACE_PAY,
  WEIGHT,
} from "python:hwr.language.adviser";
import { OTHER_LANGUAGE, OUT_OF_THE_RACE } from "python:hwr.language.mixture";
import { argmin, least } from "../numbers.js";

/**
 * @typedef {object} Machine
 * @property {any} start
 * @property {(state: any, character: string) => [any, number]} step The next state, and the cost.
 * @property {(state: any) => number} end What it costs to stop here.
 */

/** @type {Machine} */
export const ANY_TEXT = { start: null, step: () => [null, 0], end: () => 0 };

/**
 * Text must satisfy both, whose costs add up.
 * @param {Machine} first
 * @param {Machine} second
 * @returns {Machine}
 */
export function both(first, second) {
  return {
    start: [first.start, second.start],
    step([one, other], character) {
      const [a, b] = [first.step(one, character), second.step(other, character)];
      return [[a[0], b[0]], a[1] + b[1]];
    },
    end: ([one, other]) => first.end(one) + second.end(other),
  };
}

/**
 * A language as the network's adviser. Any word may be a code, in which all characters cost alike.
 * @param {Machine} language
 * @returns {Machine}
 */
export function adviser(language) {
  return {
    start: [language.start, 0, INTO_CODE, false],
    step([before, wordsBehind, codeBehind, afterDigit], character) {
      const [own, asked] = language.step(before, character);
      const [isSpace, isLetter] = [character === " ", /^\p{L}+$/u.test(character)];
      const asWords = wordsBehind + Math.min(asked, MOST_COST);
      const asCode = codeBehind + (isSpace ? SPACE_IN_CODE : IN_CODE);
      const cost = Math.min(asWords, asCode);
      const most = isSpace ? [OUT_OF_CODE, INTO_CODE] : [Infinity, Infinity];
      const behind = [asWords, asCode].map((total, i) => Math.min(total - cost, most[i]));

      const dearest = afterDigit && !isLetter ? MOST_SIGN_COST : MOST_COST;
      const inNumber = afterDigit && (isSpace || DIGITS.includes(character));
      const pay = isLetter ? LETTER_PAY : isSpace ? SPACE_PAY : SIGN_PAY;
      const advice = inNumber
        ? -DIGIT_PAY * Number(!isSpace)
        : Math.min(WEIGHT * cost - pay, dearest);
      const after = [own, ...behind, inNumber || DIGITS.includes(character)];
      return [after, DOTS.includes(character) ? Math.max(advice, LEAST_DOT_COST) : advice];
    },
    end: ([own, asWords, asCode, inNumber]) =>
      inNumber
        ? NUMBER_END
        : WEIGHT * Math.min(asWords + language.end(own), asCode + SPACE_IN_CODE),
  };
}

/**
 * Text costs what it does in the language that suits it best.
 * @param {Machine[]} languages
 */
export function mixture(languages) {
  /** @typedef {{behind: number, number: number, own: any}[]} Race */
  const start = languages.map((language, number) => ({
    behind: number ? OTHER_LANGUAGE : 0,
    number,
    own: language.start,
  }));

  /** @type {(race: Race, character: string) => [Race, number]} */
  function step(race, character) {
    const steps = race.map(({ behind, number, own }) => {
      const [after, cost] = languages[number].step(own, character);
      return { behind: behind + cost, number, own: after };
    });
    const cost = least(steps.map(({ behind }) => behind));
    for (const each of steps) each.behind -= cost;
    return [steps.filter(({ behind }) => behind < OUT_OF_THE_RACE), cost];
  }

  return {
    start,
    step,
    /** @param {Race} race */
    end: (race) =>
      least(race.map(({ behind, number, own }) => behind + languages[number].end(own))),
    /** The number of the language that suits a text best. @param {string} text */
    leader(text) {
      const race = [...text].reduce((state, character) => step(state, character)[0], start);
      return race[argmin(race.map(({ behind }) => behind))].number;
    },
  };
}
