/** From a strip's probabilities to words. Ink that no character accounts for is marked. */

import { SPACE, UNREADABLE } from "python:hwr.models.text.alphabet";
import { SPECK } from "python:hwr.models.text.numbers";
import { ALTERNATIVES, LIKELY_SPACE, REACH, RUNNER_UP } from "python:hwr.models.text.words";
import { gapsBetween } from "../geometry.js";
import { argmax, greatest, sum } from "../numbers.js";
import { alignment } from "./ctc.js";
import { search, segments } from "./decoding.js";
import { Draft, draftsOf, nearest } from "./drafts.js";
import { markSpecks, rejoined, restoreDoubles, unquoted } from "./numbers.js";
import { fromTheLeft } from "./rows.js";

/** @import { Word } from "../api.js" */
/** @import { Steps } from "../steps.js" */
/** @import { Frames } from "./ctc.js" */
/** @import { Character } from "./drafts.js" */
/** @import { English } from "./english.js" */
/** @import { Place } from "./strip.js" */

/**
 * From left to right. There is always at least one.
 * @param {{places: Place[], width: number}} strip
 * @param {Frames} frames
 * @param {string[]} outputs
 * @param {English | null} english
 * @returns {Steps<Word[]>}
 */
export function* wordsOf({ places, width }, frames, outputs, english) {
  const columns = frames.map((_, i) => ((i + 0.5) * width) / frames.length);
  let drafts = yield* searched(frames, columns, outputs, english);
  if (english && !english.suits(drafts.map(({ text }) => text).join(" "))) {
    drafts = yield* searched(frames, columns, outputs, null); // Codes, or another language.
  }
  drafts = rejoined(unquoted(drafts, places), places);
  markSpecks(drafts, places);
  const spaces = columns.filter((_, i) => frames[i][SPACE] > LIKELY_SPACE);
  for (const { left, right } of islands(places)) {
    const read = drafts.flatMap(({ characters }) => characters);
    if (!read.some(({ column }) => left - REACH < column && column < right + REACH)) {
      const here = frames.filter((_, i) => columns[i] > left - SPECK && columns[i] < right + SPECK);
      takeIn({ column: (left + right) / 2, text: runnerUp(here, outputs) }, drafts, spaces);
    }
  }
  restoreDoubles(drafts, places);

  const owners = nearest(drafts, places);
  return drafts.map(({ text, confidence, alternatives }, number) => ({
    text,
    strokes: [...owners.keys()].filter((stroke) => owners[stroke] === number),
    confidence,
    alternatives: alternatives.slice(0, ALTERNATIVES),
    row: 0,
  }));
}

/**
 * @param {Frames} frames
 * @param {number[]} columns
 * @param {string[]} outputs
 * @param {English | null} english
 * @returns {Steps<Draft[]>}
 */
function* searched(frames, columns, outputs, english) {
  const drafts = [];
  for (const [start, end] of segments(frames)) {
    const part = frames.slice(start, end);
    const hypotheses = yield* search(part, outputs, english);
    const places = alignment(part, hypotheses[0].spelling).map((frame) => columns[start + frame]);
    drafts.push(...draftsOf(hypotheses, places, outputs));
  }
  return drafts;
}

/**
 * The first and last column of each stretch of ink with a gap on either side.
 * @param {Place[]} places
 */
function islands(places) {
  const ordered = fromTheLeft(places);
  const starts = [0, ...gapsBetween(ordered).flatMap((gap, i) => (gap > SPECK ? [i + 1] : []))];
  return starts.map((start, i) => ({
    left: ordered[start].left,
    right: greatest(ordered.slice(start, starts[i + 1]).map(({ right }) => right)),
  }));
}

/**
 * The likeliest thing in these frames, blanks and spaces apart.
 * @param {Frames} frames
 * @param {string[]} outputs
 */
function runnerUp(frames, outputs) {
  const chances = outputs.map((_, i) => (i > SPACE ? sum(frames.map((frame) => frame[i])) : 0));
  return greatest(chances) > RUNNER_UP ? outputs[argmax(chances)] : UNREADABLE;
}

/**
 * Into a word from which no space parts it, or else as a word of its own.
 * @param {Character} character
 * @param {Draft[]} drafts
 * @param {number[]} spaces
 */
function takeIn(character, drafts, spaces) {
  const host = drafts.find(({ first, last }) => {
    const from = Math.min(last.column, character.column);
    const to = Math.max(first.column, character.column);
    return !spaces.some((space) => from < space && space < to);
  });
  if (host) return host.insert(character);
  drafts.push(new Draft([character], 0, []));
  drafts.sort((a, b) => a.first.column - b.first.column);
}
