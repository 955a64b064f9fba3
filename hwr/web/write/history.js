/**
 * Every change that the Write view makes goes through here, so that one Undo serves ink, typing
 * and teaching alike. A step is the changes that take it back.
 *
 * @typedef {{ changes: Change[], onPad: string | null, name: string }} Step
 */

import { NO_INK } from "../project/passages.js";
import { recall, remember } from "../project/tab.js";
import { state, update, watch } from "../state.js";
import { newId, put, remove, withChanges, write } from "../store/records.js";

/** @import { Passage } from "../state.js" */
/** @import { Change } from "../store/records.js" */

const MOST_STEPS = 500;

/** @type {Step[]} */
let done = [];
/** @type {Step[]} */
let undone = [];
/** @type {Map<string, string | undefined>} Each passage's, as this tab found or left it. */
let stamps = new Map();
/** @type {string | undefined} */
let project;

watch(["project"], () => {
  if (project === state.project?.id) return;
  project = state.project?.id;
  [done, undone] = [[], []];
  stamps = new Map(state.passages.map(({ id, stamp }) => [id, stamp]));
  update({ onPad: recall(`line ${project}`) });
});

// To undo past what another tab has done to a passage would cut that tab's text.
watch(["passages"], () => {
  const present = new Map(state.passages.map(({ id, stamp }) => [id, stamp]));
  /** @param {Step} step */
  const isSound = ({ changes }) =>
    changes.every(({ store, id }) => store !== "passages" || present.get(id) === stamps.get(id));
  [done, undone] = [done, undone].map((steps) =>
    steps.slice(steps.findLastIndex((step) => !isSound(step)) + 1),
  );
});

/**
 * Whether no other tab has changed it since this one opened the project or last changed it.
 * @param {Passage} passage
 */
export function isOurs({ id, stamp }) {
  return stamps.has(id) && stamps.get(id) === stamp;
}

/**
 * The change that stores a passage, or deletes it if nothing is left of it.
 * @param {Passage} passage
 */
export function stored(passage) {
  const { text, ink, copies } = passage;
  const matters = text || ink !== NO_INK || copies;
  return (matters ? put : remove)("passages", passage);
}

/**
 * @param {string} name of what the user did
 * @param {Change[]} changes
 * @param {object} [more]
 * @param {string | null} [more.onPad]
 * @param {Step | false} [more.partOf] an earlier step, which is to take these back too
 * @returns {Step}
 */
export function commit(name, changes, { onPad = state.onPad, partOf } = {}) {
  const step = perform({ name, changes, onPad });
  undone = [];
  if (!partOf) {
    done = [...done, step].slice(-MOST_STEPS);
    return step;
  }
  const earlier = new Set(partOf.changes.map(({ id }) => id));
  partOf.changes.push(...step.changes.filter(({ id }) => !earlier.has(id)));
  return partOf;
}

/** For a step that itself took something back: Redo reverses it, and Undo passes over it. */
export function countAsUndone() {
  undone.push(...done.splice(-1));
}

/**
 * For what follows from a step and is none itself, such as the reading of new ink.
 * @param {Passage} passage
 */
export function revise(passage) {
  perform({ name: "", changes: [stored(passage)], onPad: state.onPad });
}

export const lastStep = () => done.at(-1);
export const canRedo = () => undone.length > 0;

/** @returns {string | undefined} the name of what was undone */
export function undo() {
  const step = done.pop();
  if (step) undone.push(perform(step));
  return step?.name;
}

export function redo() {
  const step = undone.pop();
  if (step) done.push(perform(step));
  return step?.name;
}

/**
 * @param {Step} step
 * @returns {Step} its opposite
 */
function perform({ name, changes: wanted, onPad }) {
  const opposite = { name, changes: wanted.map(reversed), onPad: state.onPad };
  const changes = wanted.map(stamped);
  if (changes.length) void write(changes);
  for (const store of /** @type {const} */ (["examples", "lines", "passages"])) {
    const own = changes.filter((change) => change.store === store);
    if (own.length) update({ [store]: withChanges(/** @type {any[]} */ (state[store]), own) });
  }
  update({ onPad });
  remember(`line ${project}`, onPad);
  return opposite;
}

/**
 * @param {Change} change
 * @returns {Change}
 */
function reversed(change) {
  return { ...change, record: state[change.store].find(({ id }) => id === change.id) ?? null };
}

/**
 * @param {Change} change
 * @returns {Change}
 */
function stamped(change) {
  if (change.store !== "passages") return change;
  const record = change.record && { ...change.record, stamp: newId() };
  stamps.set(change.id, record?.stamp);
  return { ...change, record };
}
