/** Checks what was read as a number against its ink, for there one mark changes everything. */

import { UNREADABLE } from "python:hwr.models.text.alphabet";
import { ALIKE, MENDED, SPECK, SPECK_REACH, TALL, WIDER } from "python:hwr.models.text.numbers";
import { argmin, greatest, least } from "../numbers.js";
import { Draft, nearest } from "./drafts.js";
import { fromTheLeft } from "./rows.js";

/** @import { Character } from "./drafts.js" */
/** @import { Place } from "./strip.js" */

const DIGITS = /^\p{Nd}+$/u;

/**
 * A speck that lies low before a digit may be a decimal point, so it is never passed over.
 * @param {Draft[]} drafts
 * @param {Place[]} places
 */
export function markSpecks(drafts, places) {
  const specks = places.filter(({ size, y }) => size < SPECK && y > 0 && drafts.length);
  const others = places.filter(({ size }) => size >= SPECK);
  for (const [i, owner] of nearest(drafts, specks).entries()) {
    const [{ x }, draft] = [specks[i], drafts[owner]];
    const near = draft.characters.filter(({ column }) => Math.abs(column - x) < SPECK_REACH);
    const isBefore = near.some(({ column }) => column > x);
    const isInNumber = isBefore && near.every(({ text }) => DIGITS.test(text));
    if (isInNumber && !others.some(({ left, right }) => left < x && x < right)) {
      draft.insert({ column: x, text: UNREADABLE }, ".");
    }
  }
}

/**
 * Equal digits that stand close may leave no frame for a blank, and so come out as one.
 * @param {Draft[]} drafts
 * @param {Place[]} places
 */
export function restoreDoubles(drafts, places) {
  const read = drafts.flatMap((draft) => draft.characters.map((digit) => ({ draft, digit })));
  const tall = fromTheLeft(places.filter(({ top, bottom }) => bottom - top > TALL && read.length));
  for (const [i, b] of tall.slice(1).entries()) {
    const a = tall[i];
    const [width, height] = [a.right - a.left, a.bottom - a.top];
    const difference = Math.hypot(width - (b.right - b.left), height - (b.bottom - b.top));
    if (difference >= ALIKE * a.size || a.right - b.left >= ALIKE * width) continue;
    const [first, second] = [a, b].map(({ x }) =>
      argmin(read.map(({ digit }) => Math.abs(digit.column - x))),
    );
    const { draft, digit } = read[first];
    if (first === second && DIGITS.test(digit.text) && !/\p{L}/u.test(draft.text)) {
      draft.insert(digit);
    }
  }
}

/**
 * With nothing to show their size, two strokes look like a quotation mark, but mean 11.
 * @param {Draft[]} drafts
 * @param {Place[]} places
 */
export function unquoted(drafts, places) {
  if (places.length !== 2 || !drafts.some(({ text }) => text.includes('"'))) return drafts;
  const ones = places.map(({ x }) => ({ column: x, text: "1" }));
  ones.sort((a, b) => a.column - b.column);
  return [new Draft(ones, MENDED, ['"'])];
}

/**
 * Evenly spaced digits are one number, although the network may see a space after a 7.
 * @param {Draft[]} drafts
 * @param {Place[]} places
 */
export function rejoined(drafts, places) {
  const kept = drafts.slice(0, 1);
  for (const draft of drafts.slice(1)) {
    const before = kept[kept.length - 1];
    const across = gapsIn([before.last, draft.first], places);
    const within = [...gapsIn(before.characters, places), ...gapsIn(draft.characters, places)];
    if (across.length && within.length > 1 && across[0] < WIDER * greatest(within)) {
      const confidence = Math.min(before.confidence, draft.confidence, MENDED);
      const characters = [...before.characters, ...draft.characters];
      kept[kept.length - 1] = new Draft(characters, confidence, [`${before.text} ${draft.text}`]);
    } else {
      kept.push(draft);
    }
  }
  return kept;
}

/**
 * The room between the ink of each two neighbouring digits.
 * @param {Character[]} characters
 * @param {Place[]} places
 */
function gapsIn(characters, places) {
  return characters.slice(1).flatMap((second, i) => {
    const between = (characters[i].column + second.column) / 2;
    const ends = places.filter(({ x }) => x < between).map(({ right }) => right);
    const starts = places.filter(({ x }) => x >= between).map(({ left }) => left);
    const areDigits = DIGITS.test(characters[i].text + second.text);
    return areDigits && ends.length && starts.length ? [least(starts) - greatest(ends)] : [];
  });
}
