/** Has Python read whatever ink has changed. Only another language reads the same ink again. */

import { loadedFor } from "../engine/languages.js";
import { newest } from "../engine/newest.js";
import { call } from "../engine/supervisor.js";
import { leadOf, spelled, textOf, withWords } from "../project/passages.js";
import { state, watch } from "../state.js";
import { isOurs, revise } from "./history.js";
import { kept, lineOnPad } from "./line.js";
import { isTaughtText, languageOf } from "./practice.js";

/** @import { Passage, Word } from "../project/passages.js" */

/**
 * For each line, what it was last read with: the `state.outputs`, and the languages then loaded.
 * @type {Map<string, { outputs: string[], language: string | null, loaded: string[] }>}
 */
const readWith = new Map();

/** @param {(line: Passage) => void} onRead */
export function keepRead(onRead) {
  const readNext = newest(async () => {
    const { project, outputs, work } = state;
    const line = state.passages.find((each) => each.unread && isOurs(each));
    if (!project || !line || work === "opening" || !outputs.length) return;
    const [{ network }, language] = [project, languageOf(line, project)];
    const loaded = loadedFor(language);
    const { ink, traced } = line;
    const words = await call("writing.read", { ink, traced, words: held(line), language });
    if (!isUnchanged(line) || state.project?.network !== network) return;
    readWith.set(line.id, { outputs, language, loaded });
    const marks = { network, unread: false, uncompared: isTaughtText() };
    const read = withWords({ ...line, ...marks }, words, leadBeforeWords(line));
    revise(read);
    onRead(read);
  });
  watch(["passages", "outputs", "work"], readNext);
  watch(["passages", "onPad", "work"], newest(compareNext));
  watch(["passages", "languages"], readAgainIfOutdated);
}

/** The line on the pad was read without a language that has arrived, or been chosen, since. */
function readAgainIfOutdated() {
  const [{ project }, line] = [state, lineOnPad()];
  const then = line && readWith.get(line.id);
  if (!project || !then || line.unread || !isOurs(line)) return;
  const language = languageOf(line, project);
  const hadAll = loadedFor(language).every((code) => then.loaded.includes(code));
  if ((language === then.language && hadAll) || line.words.every(({ hold }) => hold)) return;
  /** @type {Word[]} */
  const words = line.words.map((word) => ({ ...word, hold: word.hold || "stale" }));
  revise({ ...line, words, unread: true });
}

/** Has the untaught reader read a finished line too, to see what teaching did. No text changes. */
async function compareNext() {
  // Only one that this tab has read, since another may be on another tab's pad.
  const finished = state.passages.filter(({ id }) => readWith.has(id) && id !== state.onPad);
  const line = finished.find((each) => each.uncompared && !each.unread && isOurs(each));
  if (!state.project || !line || state.work === "opening" || !isTaughtText()) return;
  const [{ language }, { ink, traced }] = [state.project, line];
  const words = await call("writing.compared", { ink, traced, words: line.words, language });
  if (isUnchanged(line)) revise({ ...line, words, uncompared: false });
}

/** @param {Passage} line */
function isUnchanged({ id, stamp }) {
  return state.passages.some((now) => now.id === id && now.stamp === stamp);
}

/**
 * What other weights have read stays, and what another network has read is final.
 * @param {Passage} line
 * @returns {Word[]}
 */
function held({ id, words, network }) {
  const standing = words.filter(({ hold }) => hold !== "stale");
  if (network !== state.project?.network)
    return standing.map((word) => ({ ...word, hold: "fixed" }));
  return readWith.get(id)?.outputs === state.outputs ? standing : standing.map(kept);
}

/**
 * A line that carries on from other text is parted from it by a space.
 * @param {Passage} line
 */
function leadBeforeWords(line) {
  const lead = leadOf(line);
  if (line.words.length > 0 && (spelled(line.words) || !line.text)) return lead;
  const earlier = line.breaks ? "" : textOf(state.passages.filter(({ id }) => id < line.id));
  return /[^\s\p{Ps}\p{Pi}]$/u.test(earlier + lead) ? `${lead} ` : lead;
}
