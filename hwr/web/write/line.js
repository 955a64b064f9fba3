/** What the user can do to the line on the pad, and to the text. None of it waits for Python. */

import { leadOf, newPassage, strokesOf, textOf, withWords } from "../project/passages.js";
import { changeProject } from "../project/projects.js";
import { state } from "../state.js";
import { commit, lastStep, revise, stored } from "./history.js";
import { scratchedOut } from "./scratching.js";
import { retyped } from "./typing.js";

/** @import { Stroke } from "../pad/path.js" */
/** @import { Passage, Word } from "../project/passages.js" */
/** @import { Step } from "./history.js" */

/** @type {Step | undefined} Typing at the very end of the text, from which a line carries on. */
let typingAtEnd;

export function lineOnPad() {
  return state.passages.find(({ id }) => id === state.onPad);
}

/**
 * @param {Stroke} stroke
 * @returns {boolean} whether it was a scratching out
 */
export function addStroke(stroke) {
  const line = lineOnPad() ?? newLine();
  const strokes = strokesOf(line);
  const scratched = scratchedOut(stroke, strokes);
  if (scratched.length) {
    erase(scratched, "scratching out");
  } else {
    const ink = JSON.stringify([...strokes, stroke]);
    const traced = line.traced && strokes.length > 0;
    commit("a stroke", [stored({ ...line, ink, traced, unread: true })], { onPad: line.id });
  }
  return scratched.length > 0;
}

function newLine() {
  const carriesOn = typingAtEnd && typingAtEnd === lastStep();
  const breaks = !carriesOn && !textOf(state.passages).endsWith("\n");
  return newPassage(`${state.project?.id}`, { breaks });
}

export function finishLine() {
  typingAtEnd = undefined;
  if (lineOnPad()) commit("New line", [], { onPad: null });
}

/**
 * Puts a finished line back on the pad. Its words stay, but may be told apart.
 * @param {Passage} line
 */
export function reopen(line) {
  const changes = [stored({ ...line, words: line.words.map(kept), unread: true })];
  commit("opening a line", changes, { onPad: line.id });
}

/**
 * @param {Word} word
 * @returns {Word}
 */
export function kept(word) {
  return { ...word, hold: word.hold || "kept" };
}

export function clear() {
  erase([...strokesOf(lineOnPad()).keys()], "Clear");
}

/**
 * A word goes with its ink, and what was typed beside it stays.
 * @param {number[]} gone the positions of strokes
 * @param {string} name
 * @param {Step} [partOf]
 */
export function erase(gone, name, partOf) {
  const line = lineOnPad();
  if (!line || !gone.length) return partOf;
  const strokes = strokesOf(line);
  const left = [...strokes.keys()].filter((position) => !gone.includes(position));
  /** @type {Word[]} */
  const words = [];
  let lead = leadOf(line);
  for (const word of line.words) {
    const own = word.strokes.map((position) => left.indexOf(position)).filter((at) => at >= 0);
    const previous = words.at(-1);
    if (own.length) {
      const stays = own.length === word.strokes.length || word.typed;
      words.push({ ...kept(word), strokes: own, ...(!stays && { hold: "stale" }) });
    } else if (previous) {
      previous.typed += word.typed;
      previous.gap = /\s$/.test(previous.typed) ? "" : word.gap && (previous.gap || word.gap);
      if (word.typed) previous.hold = "fixed";
    } else {
      lead += word.typed;
    }
  }
  const ink = JSON.stringify(left.map((position) => strokes[position]));
  const erased = withWords({ ...line, ink, unread: left.length > 0 }, words, lead);
  return commit(name, [stored(erased)], { partOf });
}

/**
 * Moves the line's ink to the right, which gives a right-to-left writer room.
 * @param {number} by
 */
export function shiftInk(by) {
  const line = lineOnPad();
  const strokes = strokesOf(line).map((stroke) => stroke.map(([x, y]) => [x + by, y]));
  if (line) revise({ ...line, ink: JSON.stringify(strokes) });
}

/**
 * One Undo takes back a word of typing, or a run of deleting.
 * @param {string} text all of the box
 * @param {number} caret
 */
export function type(text, caret) {
  if (!state.project) return;
  const growth = text.length - textOf(state.passages).length;
  const name = growth < 0 ? "deleting text" : "typing";
  const beginsWord = growth > 0 && /\s\S$/.test(text.slice(0, caret));
  const goesOn = Math.abs(growth) === 1 && lastStep()?.name === name && !beginsWord;
  const changes = retyped(state.project.id, state.passages, text, caret).map(stored);
  if (!changes.length) return;
  const step = commit(name, changes, { partOf: goesOn && lastStep() });
  typingAtEnd = caret === text.length ? step : undefined;
}

/**
 * The line on the pad is read again, except for the words that are the user's.
 * @param {string | null} language
 */
export function useLanguage(language) {
  if (state.project) changeProject(state.project.id, { language });
  const line = lineOnPad();
  if (!line?.words.length) return;
  /** @type {Word[]} */
  const words = line.words.map((word) =>
    word.hold === "fixed" ? word : { ...word, hold: "stale" },
  );
  commit("reading again", [stored({ ...line, words, unread: true })]);
}
