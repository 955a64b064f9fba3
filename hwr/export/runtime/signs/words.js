/** In a line, the matcher has the last say on a sign that stands by itself. */

import { LONGEST_DOUBTED } from "python:hwr.models.signs.settings";
import { REMEMBERED_WORDS } from "python:hwr.models.signs.words";
import { UNREADABLE } from "python:hwr.models.text.alphabet";
import { argmax } from "../numbers.js";
import { oddsAt } from "./weighing.js";

/** @import { Word } from "../api.js" */
/** @import { Ink } from "../ink.js" */
/** @import { Steps } from "../steps.js" */
/** @import { Matcher } from "../symbols/model.js" */
/** @typedef {Pick<Word, "text" | "confidence" | "alternatives">} Verdict */

/**
 * It finds a sign that the reader has not learned, and refuses one that it sees wrongly.
 * @param {Matcher} matcher
 * @param {(ink: Ink) => Steps<Word[]>} readUntaught
 * @param {Set<string>} signs
 */
export function signSpotter(matcher, readUntaught, signs) {
  /** @type {Map<string, Verdict>} */
  const verdicts = new Map();

  /**
   * @param {Word} word
   * @param {Ink} ink
   * @returns {Steps<Verdict>}
   */
  function* judged(word, ink) {
    let { text, confidence } = word;
    if (signs.has(text)) {
      const plain = yield* readUntaught(ink);
      text = plain.map((each) => each.text).join("");
      confidence = Math.min(...plain.map((each) => each.confidence));
    }
    yield;
    const { scores, taught, distance } = matcher.answer(ink, null);
    const sign = matcher.labels[argmax(scores)];
    const readings = [text];
    if (taught && signs.has(sign)) {
      const [odds, against] = [oddsAt(distance), text.includes(UNREADABLE) ? 0 : confidence];
      const share = odds / (odds + against);
      readings.splice(Number(odds <= against), 0, sign);
      confidence = odds > against ? share * Math.max(...scores) : (1 - share) * confidence;
    }
    const [best, ...alternatives] = new Set([...readings, word.text, ...word.alternatives]);
    return { text: best, confidence, alternatives };
  }

  /**
   * @param {Word} word
   * @param {Ink} line
   * @returns {Steps<Word>}
   */
  return function* checked(word, line) {
    const ink = word.strokes.map((i) => line[i]);
    if (!ink.length || ([...word.text].length > LONGEST_DOUBTED && !signs.has(word.text))) {
      return word;
    }
    const key = JSON.stringify([word.text, word.confidence, ink]);
    const verdict = verdicts.get(key) ?? (yield* judged(word, ink));
    if (verdicts.size === REMEMBERED_WORDS) verdicts.clear();
    verdicts.set(key, verdict);
    return { ...word, ...verdict };
  };
}
