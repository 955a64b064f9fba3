/** "Teach it my hand": sentences to copy. Each is read before it is taught, which is the test. */

import { call } from "../engine/supervisor.js";
import { caughtUp } from "../engine/trainer.js";
import { readsText } from "../networks.js";
import { checkLines } from "../project/limits.js";
import { NO_INK, newPassage } from "../project/passages.js";
import { state } from "../state.js";
import { newId, put, remove } from "../store/records.js";
import { commit, stored } from "./history.js";
import { lineOnPad } from "./line.js";
import { SENTENCES } from "./sentences.js";

/** @import { Passage, Project } from "../state.js" */

export const ROUND = 5;

export function canPractise() {
  return readsText(state.project);
}

export function isTaughtText() {
  return canPractise() && state.lines.length + state.examples.length > 0;
}

export function beginPractice() {
  if (!state.project) return;
  const unfinished = state.passages.find(({ copies }) => copies);
  const line = unfinished ?? asking(state.project.id, 1, sentenceAfter(""));
  commit("Teach it my hand", [stored(line)], { onPad: line.id });
}

export function endPractice() {
  const line = lineOnPad();
  if (line?.copies) commit("closing the sentences", [remove("passages", line)], { onPad: null });
}

export function skipSentence() {
  const line = lineOnPad();
  if (!line?.copies) return;
  const next = asking(line.project, line.copies.number, sentenceAfter(line.copies.sentence));
  commit("Skip", [remove("passages", line), stored(next)], { onPad: next.id });
}

/**
 * Reads the copy on the pad, untaught and as taught so far.
 * @returns {Promise<number[] | null>} the characters that each gets wrong; null if the pad changed
 */
export async function testCopy() {
  const [{ project }, line] = [state, lineOnPad()];
  if (!project || !line?.copies || line.ink === NO_INK) return null;
  await caughtUp(project, "held");
  const text = line.copies.sentence;
  const language = languageOf(line, project);
  const errors = await call("writing.errors", { ink: line.ink, text, language });
  return lineOnPad()?.ink === line.ink ? errors : null;
}

/**
 * The language to read a passage in. A sentence that was asked for in another keeps its own.
 * @param {Passage} passage
 * @param {Project} project
 */
export function languageOf({ copies }, { language }) {
  if (!copies || !language || language === "auto") return language;
  return Object.keys(SENTENCES).find((code) => SENTENCES[code].includes(copies.sentence)) ?? null;
}

/**
 * Ink that says something else would mislead both the reader and the test.
 * @param {string} read
 * @param {string} sentence
 * @param {number[]} errors
 */
export function seemsUnfinished(read, sentence, errors) {
  return Math.min(...errors) > 0.4 * sentence.length || read.length < 0.85 * sentence.length;
}

/**
 * Teaches the copy, and asks for the next sentence of the round, if there is one.
 * @param {number[]} errors
 */
export function teachCopy(errors) {
  const line = lineOnPad();
  if (!line?.copies) return;
  checkLines(state.lines.length + 1);
  const { project, ink, copies } = line;
  const taught = {
    id: newId(),
    project,
    ink,
    text: copies.sentence,
    errors: isTaughtText() ? errors : null,
  };
  const next =
    copies.number < ROUND && asking(project, copies.number + 1, sentenceAfter(copies.sentence));
  const changes = [put("lines", taught), remove("passages", line), ...(next ? [stored(next)] : [])];
  commit("teaching a sentence", changes, { onPad: next ? next.id : null });
}

/** @type {(project: string, number: number, sentence: string) => Passage} */
function asking(project, number, sentence) {
  return newPassage(project, { copies: { sentence, number } });
}

/**
 * The next of those that have been copied least often.
 * @param {string} last
 */
function sentenceAfter(last) {
  const all = SENTENCES[`${state.project?.language}`] ?? SENTENCES.en;
  const place = all.indexOf(last);
  const others = [...all.slice(place + 1), ...all.slice(0, Math.max(place, 0))];
  const copied = others.map(
    (sentence) => state.lines.filter(({ text }) => text === sentence).length,
  );
  return others[copied.indexOf(Math.min(...copied))];
}
