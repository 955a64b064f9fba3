/** Reads writing of any length: row by row, and a window of a few words at a time. */

import {
  FIRST_STROKES,
  JOINED_ALTERNATIVES,
  LOOK_AHEAD,
  REMEMBERED_WINDOWS,
  SPACE,
  WINDOW,
} from "python:hwr.models.text.reader";
import { gapsBetween } from "../geometry.js";
import { after } from "../language/hints.js";
import { fromTheLeft, measured, splitRows, usualHeight } from "../layout/rows.js";
import { argmax, countWhile, sortedBy } from "../numbers.js";

/** @import { Word } from "../api.js" */
/** @import { Ink } from "../ink.js" */
/** @import { Steps } from "../steps.js" */
/** @import { Measured } from "../layout/rows.js" */

/** Remembers what it has read, so a new stroke costs one window however long the line is. */
export class Reader {
  /** @type {Map<string, {words: Word[], later: string[]}>} */
  #windows = new Map();
  #readWindow;

  /** @param {(ink: Ink, codes: string[]) => Steps<Word[]>} readWindow */
  constructor(readWindow) {
    this.#readWindow = readWindow;
  }

  /**
   * @param {Ink} ink
   * @param {string[]} codes Of the languages. Each window passes on the one that it was in.
   * @returns {Steps<Word[]>}
   */
  *transcribe(ink, codes) {
    const context = { codes };
    /** @type {Word[]} */
    const words = [];
    for (const [row, numbers] of splitRows(ink).entries()) {
      const found = yield* this.#row(
        numbers.map((number) => ink[number]),
        context,
      );
      words.push(...found.map((word) => ({ ...renumbered(word, numbers), row })));
    }
    return words;
  }

  /**
   * @param {Ink} ink
   * @param {{codes: string[]}} context
   * @returns {Steps<Word[]>}
   */
  *#row(ink, context) {
    const strokes = measured(ink);
    /** @type {Word[]} */
    const words = [];
    let waiting = fromTheLeft(strokes);
    let goesOn = false;
    while (waiting.length) {
      // Only its first strokes decide a window's width, so that later ones do not move it.
      const unit = usualHeight(waiting.slice(0, FIRST_STROKES)) || 1;
      const edge = waiting[0].left + WINDOW * unit;
      const count = countWhile(waiting, ({ left }) => left <= edge);
      let [found, later] = yield* this.#window(ink, waiting.slice(0, count), context.codes);
      let isCut = false;
      if (count < waiting.length) found = endingBefore(edge - LOOK_AHEAD * unit, found, strokes);
      if (!found.some((word) => word.strokes.length)) {
        // One word fills the window.
        const { before, gap } = widestGap(waiting.slice(0, count + 1));
        [found, later] = yield* this.#window(ink, waiting.slice(0, before), context.codes);
        isCut = gap < SPACE * unit;
      }
      const start = goesOn && words.pop();
      words.push(start ? joined(start, found[0]) : found[0], ...found.slice(1));
      const done = new Set(found.flatMap((word) => word.strokes));
      waiting = waiting.filter(({ number }) => !done.has(number));
      [goesOn, context.codes] = [isCut, later];
    }
    return words;
  }

  /**
   * @param {Ink} ink
   * @param {Measured[]} inside
   * @param {string[]} codes
   * @returns {Steps<[Word[], string[]]>}
   */
  *#window(ink, inside, codes) {
    yield;
    const numbers = inside.map(({ number }) => number);
    const part = numbers.map((number) => ink[number]);
    const key = JSON.stringify([codes, part]);
    const known = this.#windows.get(key);
    const words = known?.words ?? (yield* this.#readWindow(part, codes));
    const later = known?.later ?? after(words.map(({ text }) => text).join(" "), codes);
    this.#windows.delete(key);
    this.#windows.set(key, { words, later }); // Last, so that the longest unused are forgotten first.
    if (this.#windows.size > REMEMBERED_WINDOWS) this.#windows.delete([...this.#windows.keys()][0]);
    return [words.map((word) => renumbered(word, numbers)), later];
  }
}

/**
 * @param {number} edge
 * @param {Word[]} words
 * @param {Measured[]} strokes
 */
function endingBefore(edge, words, strokes) {
  const late = words.findIndex((word) => word.strokes.some((i) => strokes[i].right >= edge));
  return late < 0 ? words : words.slice(0, late);
}

/**
 * In the second half of these strokes: how many lie before it, and its width.
 * @param {Measured[]} strokes
 */
function widestGap(strokes) {
  const gaps = gapsBetween(strokes);
  const widest = (gaps.length >> 1) + argmax(gaps.slice(gaps.length >> 1));
  return { before: widest + 1, gap: gaps[widest] };
}

/**
 * @param {Word} start
 * @param {Word} end
 * @returns {Word}
 */
function joined(start, end) {
  return {
    ...start,
    text: start.text + end.text,
    strokes: [...start.strokes, ...end.strokes],
    confidence: start.confidence * end.confidence,
    alternatives: [
      ...start.alternatives.slice(0, JOINED_ALTERNATIVES).map((text) => text + end.text),
      ...end.alternatives.slice(0, JOINED_ALTERNATIVES).map((text) => start.text + text),
    ],
  };
}

/**
 * @param {Word} word
 * @param {number[]} numbers
 * @returns {Word}
 */
function renumbered(word, numbers) {
  const strokes = word.strokes.map((i) => numbers[i]);
  return { ...word, strokes: sortedBy(strokes, (number) => number) };
}
