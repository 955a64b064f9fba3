/**
 * Brings what earlier releases stored up to date, as it is read. Nothing else knows their records,
 * which are those without a `version`. None is rewritten, so this works when storage is full.
 * It imports nothing, so that it can also be put into the page for when no other file arrives.
 *
 * Version 1 had no heights, kept a project's text in its record, and allowed invisible labels.
 * Version 2 could only turn English off, and marked traced ink with a zigzag in its points.
 */

export const VERSION = 3;

const FIRST_PAD_HEIGHT = 1000;
/** A stroke that opens with the points a b a b a, where b is level with a. */
const ZIGZAG = /\[\[([^[\],]+),([^[\],]+)\],\[([^[\],]+),\2\],\[\1,\2\],\[\3,\2\],(?=\[\1,\2\])/g;
const STRAY_MARKS = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const SHOWS_NOTHING = /^[\s\p{Default_Ignorable_Code_Point}\u2800]*$/u;

/**
 * @param {string} store
 * @param {any} stored
 */
export function upgraded(store, { version, ...record }) {
  if (version) return record;
  if (store === "projects") {
    const { english, ...project } = record;
    return { height: FIRST_PAD_HEIGHT, language: english === false ? null : "auto", ...project };
  }
  const inked = { ...record, ...withoutZigzags(`${record.ink}`) };
  if (store !== "examples") return inked;
  return { height: FIRST_PAD_HEIGHT, ...inked, label: visible(`${record.label}`) };
}

/** @param {string} marked */
function withoutZigzags(marked) {
  const ink = marked.replace(ZIGZAG, (all, x, _, to) => (to - x > 0 && to - x < 1 ? "[" : all));
  return ink === marked ? {} : { ink, traced: true };
}

/** @param {string} label */
function visible(label) {
  if (!SHOWS_NOTHING.test(label)) return label.replace(STRAY_MARKS, "").normalize("NFC").trim();
  const codes = [...label].slice(0, 8).map((sign) => Number(sign.codePointAt(0)).toString(16));
  return codes.map((code) => `U+${code.toUpperCase().padStart(4, "0")}`).join(" ");
}

/** @param {string} project */
const firstPassageId = (project) => `00 ${project}`;

/**
 * A project's own text is its first passage, until one with that id is stored.
 * @param {{ id: string, text?: string } | undefined} project
 * @param {any[]} passages its stored ones, in order
 */
export function withFirstPassage(project, passages) {
  if (!project?.text) return passages;
  const id = firstPassageId(project.id);
  const [first, ...rest] = passages;
  if (first?.id === id) return first.text || first.ink !== "[]" ? passages : rest;
  const { text } = project;
  return [{ id, project: project.id, text, ink: "[]", words: [], breaks: true }, ...passages];
}

/**
 * What a change puts into storage, or null if it deletes. The first passage is only emptied, or
 * its project's text would come back.
 * @param {{ id: string, project: string, record: object | null }} change
 */
export function asStored({ id, project, record }) {
  if (record) return { ...record, version: VERSION };
  if (id !== firstPassageId(project)) return null;
  return { id, project, text: "", ink: "[]", words: [], breaks: true, version: VERSION };
}

/**
 * Weights name the points and heights that they learned, so Python must see them beside the
 * drawings as those were stored. The default network is simply trained again.
 * @param {{ network: string, version?: number }} trained
 * @returns {number | null} the version of the project file to give it them in, if they need that
 */
export function outdatedVersionOf({ network, version }) {
  return version || network === "default" ? null : 2;
}
