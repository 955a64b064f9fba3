/**
 * A project's text is its passages, one after another: each written line with its ink, and what
 * was typed where there was none. Every tab adds passages of its own, so none overwrites another's.
 *
 * @typedef {object} Word as hwr/browser/writing/rereading.py describes it
 * @property {string} text
 * @property {number[]} strokes
 * @property {"" | "kept" | "fixed" | "stale"} hold "stale" shows only until it is read again
 * @property {string} typed
 * @property {string} gap
 * @property {string} read
 * @property {number} confidence
 * @property {string[]} alternatives
 * @property {number} row
 * @property {string} taught
 * @property {string | null} [untaught]
 *
 * @typedef {object} Passage
 * @property {string} id
 * @property {string} project
 * @property {string} text its words, after whatever was typed before them
 * @property {string} ink
 * @property {boolean} [traced] some of the ink is from a picture
 * @property {Word[]} words
 * @property {boolean} breaks it begins a new row, if any text comes before it
 * @property {boolean} [unread] the ink has changed since its words were read
 * @property {boolean} [uncompared] a taught reader read it, and the untaught one has yet to
 * @property {string} [network] that read them
 * @property {{ sentence: string, number: number }} [copies] then it is no part of the text
 * @property {string} [stamp] new at every change
 */

import { newId } from "../store/records.js";

/** @import { Stroke } from "../pad/path.js" */
/** @import { Writing } from "../state.js" */

export const NO_INK = "[]";

/**
 * @param {string} project
 * @param {Partial<Passage>} [parts]
 * @returns {Passage}
 */
export function newPassage(project, parts) {
  return { id: newId(), project, text: "", ink: NO_INK, words: [], breaks: true, ...parts };
}

/** @param {Passage[]} passages */
export function textOf(passages) {
  return inText(passages).reduce((text, each) => text + rowBreak(text, each) + each.text, "");
}

/** @param {Passage[]} passages */
export function inText(passages) {
  return passages.filter(({ copies }) => !copies);
}

/**
 * @param {string} before
 * @param {Passage} passage
 */
export function rowBreak(before, { text, breaks }) {
  return before && text && breaks ? "\n" : "";
}

/** @param {Word[]} words */
export function spelled(words) {
  return words.map(({ text, typed, gap }) => text + typed + gap).join("");
}

/**
 * What was typed before its first word.
 * @param {Passage} passage
 */
export function leadOf({ text, words }) {
  return text.slice(0, text.length - spelled(words).length);
}

/**
 * @param {Passage} passage
 * @param {Word[]} words
 * @returns {Passage}
 */
export function withWords(passage, words, lead = leadOf(passage)) {
  return { ...passage, words, text: lead + spelled(words) };
}

/**
 * @param {{ ink: string } | undefined} record
 * @returns {Stroke[]} none if storage has damaged them, so that the text still shows
 */
export function strokesOf(record) {
  try {
    return JSON.parse(record?.ink ?? NO_INK);
  } catch {
    return [];
  }
}

/**
 * As a project file has them: the whole text, and the ink of its parts.
 * @param {Passage[]} passages
 */
export function asFiled(passages) {
  const inked = inText(passages).filter(({ ink }) => ink !== NO_INK);
  const written = inked.filter(({ text, unread }) => text || unread);
  return {
    text: textOf(passages),
    written: written.map(({ text, ink, traced }) => ({ text, ink, traced })),
  };
}

/**
 * The other way round. Ink whose text was edited out of the file is kept, and says nothing.
 * @param {string} project
 * @param {string} text
 * @param {Writing[]} written
 */
export function passagesOf(project, text, written) {
  const passages = [];
  let done = 0;
  for (const writing of written) {
    const start = text.indexOf(writing.text, done);
    if (!writing.text) {
      passages.push(newPassage(project, { ...writing, unread: true }));
    } else if (start < 0) {
      passages.push(finished(project, { ...writing, text: "" }, true));
    } else {
      const breaks = start > Math.max(done, 1) && text[start - 1] === "\n";
      const typed = text.slice(done, start - Number(breaks));
      if (typed) passages.push(newPassage(project, { text: typed, breaks: false }));
      passages.push(finished(project, writing, breaks));
      done = start + writing.text.length;
    }
  }
  const rest = text.slice(done);
  return rest ? [...passages, newPassage(project, { text: rest, breaks: false })] : passages;
}

/**
 * All its text is one fixed word, until it is next on the pad.
 * @param {string} project
 * @param {Writing} writing
 * @param {boolean} breaks
 */
function finished(project, writing, breaks) {
  const text = writing.text.trim();
  const typed = text && writing.text.slice(writing.text.trimEnd().length);
  const strokes = [...strokesOf(writing).keys()];
  const reading = { read: text, confidence: 1, alternatives: [], row: 0, taught: "" };
  /** @type {Word} */
  const word = { text, strokes, hold: "fixed", typed, gap: "", ...reading };
  return newPassage(project, { ...writing, words: [word], breaks });
}
