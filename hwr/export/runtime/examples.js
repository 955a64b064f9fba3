/** The checks that a labelled drawing goes through. */

import { MAX_DRAWINGS, MAX_LABEL_LENGTH, MAX_LABELS } from "python:hwr.errors";
import { CONTROL, INVISIBLE, STRAY } from "python:hwr.ink.examples";
import { checkedHeight, checkedInk } from "./ink.js";

/** @import { Drawing } from "./model.js" */

/**
 * @param {any} given
 * @returns {Drawing}
 */
export function checkedDrawing(given) {
  return {
    label: checkedLabel(given?.label),
    strokes: checkedInk(given.strokes),
    height: checkedHeight(given.height ?? null),
  };
}

/**
 * Trimmed and in Unicode's composed form, so that what looks equal is equal.
 * @param {unknown} given
 */
export function checkedLabel(given) {
  if (typeof given !== "string" && !Number.isInteger(given)) {
    throw new TypeError("A label must be text or a whole number.");
  }
  const label = String(given).replace(STRAY, "").normalize("NFC").trim();
  const { length } = [...label];
  if (!label.replace(INVISIBLE, "")) throw new RangeError("The label is empty.");
  if (length > MAX_LABEL_LENGTH) {
    throw new RangeError(`The label has ${length} characters; the limit is ${MAX_LABEL_LENGTH}.`);
  }
  if (label.match(CONTROL)) {
    throw new RangeError("The label holds a control character or a broken one.");
  }
  return label;
}

/**
 * @param {string} saved
 * @returns {Drawing[]}
 */
export function drawingsIn(saved) {
  try {
    return JSON.parse(saved).drawings.map(checkedDrawing);
  } catch (cause) {
    throw new TypeError("This is not the text that save() gave. Nothing was restored.", { cause });
  }
}

/** @param {Drawing[]} added */
export function checkRoom(added) {
  if (added.length > MAX_DRAWINGS) {
    throw new RangeError(`At most ${MAX_DRAWINGS} drawings can be added.`);
  }
  if (new Set(added.map(({ label }) => label)).size > MAX_LABELS) {
    throw new RangeError(`At most ${MAX_LABELS} labels can be added.`);
  }
}
