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
 * @property {string} label
 * @property {number} round
 * @property {string | null} example its id, or null if the label was skipped
 * @property {string | null} [readAs] missing until the network has answered
 *
 * @typedef {object} Question
 * @property {string} label
 * @property {number} round from 0
 * @property {number} place in the round, from 0
 * @property {number} length of the round
 * @property {string | null} mistakenFor in the round before
 *
 * @typedef {object} End
 * @property {number} known how many labels were read right
 * @property {number} skipped
 * @property {string[]} unsettled
 */

import { Refusal } from "../engine/supervisor.js";
import { guessWith } from "../engine/trials.js";
import { PAD_UNITS } from "../pad/pad.js";
import { state, update, watch } from "../state.js";
import { assigned } from "./assignment.js";
import { byLabel } from "./examples.js";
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

  let before = byLabel();
  watch(["examples"], () => {
    for (const label of state.guide?.labels ?? []) {
      const renamed = newNameOf(label, before);
      if (renamed && state.guide) setGuide(withRenamed(state.guide, label, renamed));
    }
    before = byLabel();
  });
}

/**
 * A label that is joined to another of the guide's is asked for no more.
 * @param {Guide} guide
 * @param {string} old
 * @param {string} label
 * @returns {Guide}
 */
function withRenamed(guide, old, label) {
  const isJoined = guide.labels.includes(label);
  const named = (/** @type {string} */ name) => (name === old ? label : name);
  const attempts = guide.attempts
    .filter((attempt) => !isJoined || attempt.label !== old)
    .map((each) => ({
      ...each,
      label: named(each.label),
      readAs: each.readAs && named(each.readAs),
    }));
  return { ...guide, labels: [...new Set(guide.labels.map(named))], attempts };
}

/**
 * What a label that has just lost all its examples is called now, if they are still there.
 * @param {string} label
 * @param {ReturnType<typeof byLabel>} before
 */
export function newNameOf(label, before) {
  const [example] = (!byLabel().has(label) && before.get(label)) || [];
  return example && state.examples.find(({ id }) => id === example.id)?.label;
}

/** @param {Guide} guide */
function withoutAwaiting(guide) {
  return {
    ...guide,
    attempts: guide.attempts.map((attempt) => ({ ...attempt, readAs: attempt.readAs ?? null })),
  };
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
 * Where the guide stands: at a question, awaiting the network's answers, or at its end. A label
 * that was drawn and has since been deleted is left out.
 * @param {Guide} guide
 * @returns {{ question?: Question, end?: End }}
 */
export function standing({ labels: all, attempts }) {
  const drawn = new Set(attempts.filter(({ example }) => example).map(({ label }) => label));
  const labels = all.filter((label) => !drawn.has(label) || byLabel().has(label));
  /** @type {Map<string, string | null>} The labels of a round, and what each was mistaken for. */
  let asked = new Map(labels.map((label) => [label, null]));
  const skipped = new Set();
  for (let round = 0; round < MOST_ROUNDS && asked.size; round++) {
    const answers = attempts.filter((each) => each.round === round && asked.has(each.label));
    const answered = new Set(answers.map(({ label }) => label));
    const label = [...asked.keys()].find((each) => !answered.has(each));
    if (label) {
      const [place, mistakenFor] = [answered.size, asked.get(label) ?? null];
      return { question: { label, round, place, length: asked.size, mistakenFor } };
    }
    if (answers.some(({ readAs }) => readAs === undefined)) return {};
    for (const { label, example } of answers) if (!example) skipped.add(label);
    asked = askedAgain(answers, round ? labels : []);
    for (const label of skipped) asked.delete(label);
  }
  const known = labels.length - skipped.size - asked.size;
  return { end: { known, skipped: skipped.size, unsettled: [...asked.keys()] } };
}

/**
 * Those that were misread, and those that they were misread as.
 * @param {Attempt[]} answers
 * @param {string[]} rivals none in the first round, where a label may be new to the network
 */
function askedAgain(answers, rivals) {
  /** @type {Map<string, string | null>} */
  const asked = new Map();
  for (const { label, example, readAs = null } of answers) {
    if (!example || readAs === label) continue;
    asked.set(label, rivals.length ? readAs : null);
    if (readAs && rivals.includes(readAs) && !asked.has(readAs)) asked.set(readAs, label);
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
 * @param {import("../state.js").Contents} before what the project held without it
 */
export async function answer(example, strokes, before) {
  addAttempt({ example });
  const readAs = await guessWith(before, { strokes, height: PAD_UNITS });
  changeAttempts((attempts) =>
    attempts.map((attempt) => (attempt.example === example ? { ...attempt, readAs } : attempt)),
  );
}

export function skip() {
  addAttempt({ example: null, readAs: null });
}

/** @param {Pick<Attempt, "example" | "readAs">} outcome */
function addAttempt(outcome) {
  const question = state.guide && standing(state.guide).question;
  if (!question) return;
  const { label, round } = question;
  changeAttempts((attempts) => [...attempts, { label, round, ...outcome }]);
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
