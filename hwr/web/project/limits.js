/**
 * The limits on a project. Python has the last word on them, but the page checks first, so that
 * a drawing is stored at once, even while Python is loading or has failed.
 */

import { Refusal } from "../refusal.js";
import { isInvisible } from "../words.js";

const MAX_LABELS = 1000;
const MAX_LABEL_LENGTH = 64;
const MAX_DRAWINGS = 50_000;
const MAX_LINES = 5000;
const MAX_LINE_LENGTH = 2000;
export const MAX_POINTS = 20_000;
export const MAX_FILE_BYTES = 200_000_000;
export const MAX_FOLDER_FILES = 200_000;

/** Marks that come along with pasted text, show nothing, and change no letter's shape. */
const STRAY_MARKS = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/**
 * So that what looks equal is equal. Empty if it would show nothing.
 * @param {string} typed
 */
export function tidied(typed) {
  return isInvisible(typed) ? "" : typed.replace(STRAY_MARKS, "").normalize("NFC").trim();
}

/** @param {string} typed */
export function checkedLabel(typed) {
  const label = tidied(typed);
  if (!label) throw new Refusal("Type a label first.");
  if ([...label].length > MAX_LABEL_LENGTH) {
    throw new Refusal(`A label can have at most ${MAX_LABEL_LENGTH} characters.`);
  }
  if (/[\p{Cc}\p{Cs}]/u.test(label)) throw new Refusal("A label cannot hold a control character.");
  return label;
}

/**
 * What some writing is said to say, with one space between words and no blank rows.
 * @param {string} typed
 */
export function checkedText(typed) {
  const text = tidied(typed).replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "));
  if (!text) throw new Refusal("Type what it says first.");
  if ([...text].length > MAX_LINE_LENGTH) {
    throw new Refusal(
      `A line can have at most ${MAX_LINE_LENGTH.toLocaleString("en")} characters.`,
    );
  }
  if (/(?!\n)[\p{Cc}\p{Cs}]/u.test(text)) throw new Refusal("It cannot hold a control character.");
  return text;
}

/** @param {number} count */
export function checkLines(count) {
  if (count > MAX_LINES) {
    throw new Refusal(`A project holds at most ${MAX_LINES.toLocaleString("en")} taught lines.`);
  }
}

/** @param {{ label: string }[]} examples */
export function checkRoom(examples) {
  if (examples.length > MAX_DRAWINGS) {
    throw new Refusal(`A project holds at most ${MAX_DRAWINGS.toLocaleString("en")} drawings.`);
  }
  if (new Set(examples.map((example) => example.label)).size > MAX_LABELS) {
    throw new Refusal(`A project holds at most ${MAX_LABELS.toLocaleString("en")} labels.`);
  }
}
