/**
 * Guided teaching: which label to ask for next. Each drawing is read before it is taught, which
 * makes it a fair test. A round asks again for the labels that the last one got wrong.
 *
 * @typedef {object} Guide
 * @property {string} project
 * @property {string[]} labels
 * @property {Attempt[]} attempts in the order of asking
 *
 * @typedef {object} Attempt
 * @property {string | null} example its id, or null if the label was skipped
 * @property {string | null} [readAs] missing until the network has answered
 *
 * @typedef {object} Question
 * @property {string} label
 * @property {number} round from 0
 * @property {number} place in the round, from 0
 * @property {number} length of the round
 * @property {string | null} mistakenFor in the round before
 */

import { call, Refusal } from "../engine/supervisor.js";
import { PAD_UNITS } from "../pad/pad.js";
import { state, update, watch } from "../state.js";
import { assigned } from "./assignment.js";
import { checkedLabel, checkRoom, tidied } from "./limits.js";
import { recall, remember } from "./tab.js";

/** @import { Stroke } from "../pad/path.js" */

const MOST_ROUNDS = 5;

/** Takes up the guide that a reload broke off. A guide ends when its project is left. */
export function followGuide() {
  /** @type {Guide | null} */
  let brokenOff = recall("guide");
  watch(["project"], () => {
    if (!state.project) return;
    const guide = state.guide ?? (brokenOff && withoutAwaiting(brokenOff));
    brokenOff = null;
    setGuide(guide?.project === state.project.id ? guide : null);
  });
}

/** @param {Guide} guide */
function withoutAwaiting(guide) {
  return { ...guide, attempts: guide.attempts.map((attempt) => ({ readAs: null, ...attempt })) };
}

/** @param {Guide | null} guide */
export function setGuide(guide) {
  remember("guide", guide);
  update({ guide });
}

/**
 * Labels on lines of their own or, if there is one line, between commas or else between spaces.
 * @param {string} typed
 */
export function labelsIn(typed) {
  const commas = /[,，、،]/;
  const between = /\S\s*\n\s*\S/.test(typed) ? "\n" : commas.test(typed) ? commas : /\s/;
  const labels = [...new Set(typed.split(between).filter(tidied).map(checkedLabel))];
  if (!labels.length) throw new Refusal("Type some labels first.");
  return labels;
}

/** @param {string} typed */
export function beginGuide(typed) {
  const labels = labelsIn(typed);
  if (!state.project) throw new Refusal("The project is still opening.");
  checkRoom([...state.examples, ...labels.map((label) => ({ label }))]);
  setGuide({ project: state.project.id, labels, attempts: [] });
}

/**
 * Where the guide stands: at a question, awaiting the network's answers, or at its end.
 * @param {Guide} guide
 * @returns {{ question?: Question, unsettled?: string[] }}
 */
export function standing({ labels, attempts }) {
  /** @type {Map<string, string | null>} The labels of a round, and what each was mistaken for. */
  let asked = new Map(labels.map((label) => [label, null]));
  const skipped = new Set();
  let done = 0;
  for (let round = 0; round < MOST_ROUNDS && asked.size; round++) {
    const [order, answers] = [[...asked.keys()], attempts.slice(done, done + asked.size)];
    const label = order[answers.length];
    if (label) {
      const [place, mistakenFor] = [answers.length, asked.get(label) ?? null];
      return { question: { label, round, place, length: order.length, mistakenFor } };
    }
    if (answers.some(({ readAs }) => readAs === undefined)) return {};
    done += asked.size;
    for (const [i, { example }] of answers.entries()) if (!example) skipped.add(order[i]);
    asked = askedAgain(order, answers, round ? labels : []);
    for (const label of skipped) asked.delete(label);
  }
  return { unsettled: [...asked.keys()] };
}

/**
 * Those that were misread, and those that they were misread as.
 * @param {string[]} order
 * @param {Attempt[]} answers
 * @param {string[]} rivals none in the first round, where a label may be new to the network
 */
function askedAgain(order, answers, rivals) {
  /** @type {Map<string, string | null>} */
  const asked = new Map();
  for (const [i, { example, readAs = null }] of answers.entries()) {
    if (!example || readAs === order[i]) continue;
    asked.set(order[i], rivals.length ? readAs : null);
    if (readAs && rivals.includes(readAs) && !asked.has(readAs)) asked.set(readAs, order[i]);
  }
  return asked;
}

/** The label that is being asked for, if any. */
export function askedLabel() {
  return state.guide ? standing(state.guide).question?.label : assigned()?.label;
}

/**
 * Answers the question. Call it at once after adding, so that Python reads the drawing first.
 * @param {string} example its id
 * @param {Stroke[]} strokes
 */
export async function answer(example, strokes) {
  const able = state.python === "running" && state.outputs.length > 0;
  const reading = able ? call("session.guess", { strokes, height: PAD_UNITS }) : null;
  changeAttempts((attempts) => [...attempts, { example }]);
  const readAs = (await reading?.catch(() => null))?.label ?? null;
  changeAttempts((attempts) =>
    attempts.map((attempt) => (attempt.example === example ? { example, readAs } : attempt)),
  );
}

export function skip() {
  changeAttempts((attempts) => [...attempts, { example: null, readAs: null }]);
}

/**
 * Goes back to the question that this example answered.
 * @param {string} example its id
 */
export function takeAnswerBack(example) {
  changeAttempts((attempts) => {
    const place = attempts.findIndex((attempt) => attempt.example === example);
    return place < 0 ? attempts : attempts.slice(0, place);
  });
}

/** @param {(attempts: Attempt[]) => Attempt[]} change */
function changeAttempts(change) {
  if (state.guide) setGuide({ ...state.guide, attempts: change(state.guide.attempts) });
}
