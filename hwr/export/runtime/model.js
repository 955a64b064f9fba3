/** What every kind of model gives. Each kind's folder has a model.js, whose `load` makes one. */

/** @import { Ink } from "./ink.js" */
/** @import { Steps } from "./steps.js" */
/** @import { ReadOptions, Word } from "./api.js" */

/**
 * @typedef {object} Answer
 * @property {Float64Array} scores One for each label.
 * @property {boolean} taught
 */
/** @typedef {Answer & {distance: number, resized: number}} Match Against the nearest example. */
/** @typedef {{label: string, strokes: Ink, height: number | null}} Drawing */

/**
 * @typedef {object} Model
 * @property {string[]} labels
 * @property {(ink: Ink, height: number | null) => Answer} answer
 * @property {(ink: Ink, options: ReadOptions) => Steps<Word[]>} [transcribe]
 * @property {(added: Drawing[]) => void} [teach] Takes these beside what was exported.
 */

export {};
