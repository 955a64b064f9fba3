/** Adding, moving and deleting the open project's examples. */

import { PAD_UNITS } from "../pad/pad.js";
import { Refusal } from "../refusal.js";
import { state, update } from "../state.js";
import { amend, newId, put, remove, withChanges, write } from "../store/records.js";
import { alphabetically, counted, quoted } from "../wording.js";
import { checkedLabel, checkRoom, tidied } from "./limits.js";
import { anyLeft, offerUndo } from "./undo.js";

/** @import { Stroke } from "../pad/path.js" */
/** @import { Drawing, Example } from "../state.js" */

/**
 * @param {string} label as typed
 * @param {Stroke[]} strokes
 */
export function addExample(label, strokes) {
  if (!strokes.length) throw new Refusal("Draw something first.");
  const ink = JSON.stringify(strokes);
  return addDrawings([{ label: checkedLabel(label), ink, height: PAD_UNITS }])[0];
}

/** @param {Drawing[]} drawings */
export function addDrawings(drawings) {
  const project = state.project?.id;
  if (!project) throw new Refusal("The project is still opening.");
  const examples = drawings.map((drawing) => ({ id: newId(), project, ...drawing }));
  insert(examples);
  return examples;
}

/** @param {Example[]} examples */
function insert(examples) {
  apply(examples.map((example) => put("examples", example)));
}

/** @param {Example[]} examples */
export function takeBack(examples) {
  apply(examples.map((example) => remove("examples", example)));
}

/** @param {Example} example */
export function deleteExample(example) {
  const present = stillThere(example);
  deleteUndoably([present], `Deleted an example of ${quoted(present.label)}.`);
}

/** @param {string} label */
export function deleteLabel(label) {
  const examples = byLabel().get(label) ?? [];
  deleteUndoably(examples, `Deleted ${counted(examples.length, "example")} of ${quoted(label)}.`);
}

/**
 * @param {Example[]} examples
 * @param {string} text
 */
export function deleteUndoably(examples, text) {
  takeBack(examples);
  offerUndo(
    text,
    "Undo delete",
    () => insert(examples),
    () => !anyLeft(examples),
  );
}

/**
 * @param {Example} example
 * @param {string} typed
 */
export function moveExample(example, typed) {
  const [old, label] = [stillThere(example).label, checkedLabel(typed)];
  if (label === old) return;
  relabel([stillThere(example)], label);
  const text = `Moved an example from ${quoted(old)} to ${quoted(label)}.`;
  offerToRelabel(text, "Undo move", () => among([example], label), old);
}

/**
 * Renaming to a label that exists joins the two.
 * @param {string} old
 * @param {string} typed
 */
export function renameLabel(old, typed) {
  const [examples, label] = [byLabel().get(old), checkedLabel(typed)];
  if (!examples) throw new Refusal("Another tab has renamed or deleted this label.");
  if (label === old) return;
  const joins = byLabel().has(label);
  const text = `${joins ? "Joined" : "Renamed"} ${quoted(old)} to ${quoted(label)}.`;
  relabel(examples, label);
  // A label that was only renamed goes back whole, with the examples that it has gained since.
  const renamed = () => (joins ? among(examples, label) : (byLabel().get(label) ?? []));
  offerToRelabel(text, "Undo rename", renamed, old);
}

/**
 * Such a one is kept, and the network does not learn from it.
 * @param {Drawing} drawing
 */
export function isForTesting({ split }) {
  return split === "test";
}

/**
 * @param {Example[]} examples
 * @param {boolean} forTesting
 */
export function keepForTesting(examples, forTesting) {
  const text = `It now ${forTesting ? "only tests" : "trains"} on ${counted(examples.length, "drawing")}${forTesting ? "" : " more"}.`;
  retag(examples, "split", forTesting ? "test" : null, text);
}

/**
 * @param {Example[]} examples
 * @param {string} typed
 */
export function renameWriter(examples, typed) {
  const writer = tidied(typed) || null;
  const whose = writer ? `by ${quoted(writer)}` : "yours";
  retag(examples, "writer", writer, `Marked ${counted(examples.length, "drawing")} as ${whose}.`);
}

/**
 * @param {Example[]} examples
 * @param {"split" | "writer"} key
 * @param {string | null} value
 * @param {string} text
 */
function retag(examples, key, value, text) {
  const before = new Map(examples.map((example) => [example.id, example[key] ?? null]));
  /** @param {(id: string) => string | null | undefined} valueFor */
  function set(valueFor) {
    const present = state.examples.filter(({ id }) => before.has(id));
    apply(present.map((example) => amend("examples", { ...example, [key]: valueFor(example.id) })));
  }
  set(() => value);
  const applies = () => state.examples.some((it) => before.has(it.id) && it[key] === value);
  offerUndo(text, "Undo change", () => set((id) => before.get(id)), applies);
}

/**
 * The example as it is now. A dialog or an offer to undo holds it as it once was.
 * @param {Example} example
 */
function stillThere({ id }) {
  const example = state.examples.find((other) => other.id === id);
  if (!example) throw new Refusal("Another tab has deleted this example.");
  return example;
}

/**
 * Those that have this label now. The others have been deleted, or given yet another.
 * @param {Example[]} examples
 * @param {string} label
 */
function among(examples, label) {
  const ids = new Set(examples.map(({ id }) => id));
  return (byLabel().get(label) ?? []).filter(({ id }) => ids.has(id));
}

/**
 * @param {Example[]} examples
 * @param {string} label
 */
function relabel(examples, label) {
  apply(examples.map((example) => amend("examples", { ...example, label })));
}

/**
 * @param {string} text
 * @param {string} button
 * @param {() => Example[]} which as they are when the button is pressed
 * @param {string} label
 */
function offerToRelabel(text, button, which, label) {
  offerUndo(
    text,
    button,
    () => relabel(which(), label),
    () => which().length > 0,
  );
}

/** @param {import("../store/records.js").Change[]} changes */
function apply(changes) {
  const examples = withChanges(state.examples, changes);
  if (changes.some(({ record }) => record)) checkRoom(examples);
  void write(changes);
  update({ examples });
}

let grouped = {
  examples: state.examples,
  groups: /** @type {Map<string, Example[]>} */ (new Map()),
};

/** The examples of each label, with the labels in alphabetical order. */
export function byLabel() {
  if (grouped.examples !== state.examples) {
    const labels = [...new Set(state.examples.map(({ label }) => label))].sort(alphabetically);
    grouped = { examples: state.examples, groups: new Map(labels.map((label) => [label, []])) };
    for (const example of state.examples) grouped.groups.get(example.label)?.push(example);
  }
  return grouped.groups;
}
