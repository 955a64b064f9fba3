/** State machines that say what text costs: minus its log probability. Infinity forbids. */

import { BONUS, WEIGHT } from "python:hwr.language.machine";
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
 * A language as a network's adviser: it counts for less, and is paid for each character.
 * @param {Machine} machine
 * @returns {Machine}
 */
export function weighted({ start, step, end }) {
  return {
    start,
    step(state, character) {
      const [after, cost] = step(state, character);
      return [after, WEIGHT * cost - BONUS];
    },
    end: (state) => WEIGHT * end(state),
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
    end: (race) => least(race.map(({ behind, number, own }) => behind + languages[number].end(own))),
    /** The number of the language that suits a text best. @param {string} text */
    leader(text) {
      const race = [...text].reduce((state, character) => step(state, character)[0], start);
      return race[argmin(race.map(({ behind }) => behind))].number;
    },
  };
}
