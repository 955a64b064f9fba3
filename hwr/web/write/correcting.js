/** Putting a word right. The text changes at once, and the teaching joins the same step. */

import { call, Refusal, WorkerDied } from "../engine/supervisor.js";
import { caughtUp } from "../engine/trainer.js";
import { checkedText, checkLines, checkRoom } from "../project/limits.js";
import { withWords } from "../project/passages.js";
import { state } from "../state.js";
import { newId, put, remove } from "../store/records.js";
import { listed, quoted } from "../wording.js";
import { commit, stored } from "./history.js";
import { kept, lineOnPad } from "./line.js";

/** @import { Passage, Word } from "../project/passages.js" */
/** @import { Drawing, Writing } from "../state.js" */

export const UNREADABLE = "\ufffd";
const TAUGHT = /** @type {const} */ (["examples", "lines"]);

/**
 * A dialog holds a word as it once was. This finds it as it is.
 * @param {Word} word
 */
export function located({ strokes }) {
  const line = lineOnPad();
  const index = line?.words.findIndex((other) => `${other.strokes}` === `${strokes}`) ?? -1;
  if (!line || index < 0) throw new Refusal("This word has changed. Close this, and tap it again.");
  return { line, index };
}

/**
 * A second thought replaces what the first one taught.
 * @param {Word} word
 * @param {string} typed
 * @returns {Promise<string>} what came of it
 */
export function correct(word, typed) {
  const [text, { line, index }] = [checkedText(typed), located(word)];
  if (text.includes(UNREADABLE))
    throw new Refusal(`Type what ${UNREADABLE} stands for, or delete it.`);
  const words = line.words.map(kept);
  words[index] = { ...words[index], text, hold: "fixed", confidence: 1, taught: newId() };
  const corrected = withWords(line, words);
  const step = commit("a correction", [stored(corrected), ...untaught([line.words[index]])]);
  return teach(corrected, index, step).catch((error) => {
    if (!(error instanceof Refusal || error instanceof WorkerDied)) throw error;
    return `Corrected, but not taught. ${error.message}`;
  });
}

/**
 * Makes one word of this one and the next.
 * @param {Passage} line
 * @param {number} index
 */
export function joinWithNext(line, index) {
  const [first, second] = line.words.slice(index);
  /** @type {Word} */
  const word = {
    ...second,
    text: first.text + first.typed.trim() + second.text,
    strokes: [...first.strokes, ...second.strokes].sort((a, b) => a - b),
    read: first.read + second.read,
    hold: "fixed",
    alternatives: [],
    taught: "",
  };
  const words = line.words.map(kept).toSpliced(index, 2, word);
  commit("joining words", [stored(withWords(line, words)), ...untaught([first, second])]);
  return word;
}

/**
 * The changes that take away what the corrections of these words taught.
 * @param {Word[]} words
 */
function untaught(words) {
  /** @param {{ id: string }} record */
  const isTheirs = ({ id }) => words.some(({ taught }) => taught && id.startsWith(taught));
  return TAUGHT.flatMap((store) =>
    state[store].filter(isTheirs).map((each) => remove(store, each)),
  );
}

/**
 * @param {Passage} line
 * @param {number} index
 * @param {import("./history.js").Step} step
 */
async function teach({ id, project, ink, traced, words }, index, step) {
  if (state.project) await caughtUp(state.project, "held");
  /** @type {{ examples: Drawing[], lines: Writing[] }} */
  const found = await call("writing.to_teach", { ink, traced, words, index });
  const { taught, text, read } = words[index];
  const now = state.passages.find((other) => other.id === id);
  if (!now?.words.some((word) => word.taught === taught)) return ""; // It has been taken back.
  checkRoom([...state.examples, ...found.examples]);
  checkLines(state.lines.length + found.lines.length);
  const changes = TAUGHT.flatMap((store) =>
    found[store].map((each, n) => put(store, { ...each, id: `${taught} ${n}`, project })),
  );
  if (changes.length) commit("", changes, { partOf: step });

  if (found.lines.length) return `It learns how you write ${quoted(text)}.`;
  if (changes.length)
    return `Added to your examples: ${listed(found.examples.map((e) => e.label))}.`;
  if (text === read) return "Left as it was read.";
  return "Corrected. Nothing is taught, since it is unclear which strokes are which.";
}
