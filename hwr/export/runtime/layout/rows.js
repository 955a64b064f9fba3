/** Finds the rows in a piece of writing, whatever the order of its strokes. */

import { MAX_LINE_ROWS } from "python:hwr.errors";
import {
  BEYOND,
  DASH_HEIGHT,
  DOT_LIFT,
  END_TO_END,
  ENOUGH_FOR_A_SLOPE,
  FLAT,
  LEVEL,
  LONGEST_SCRAP,
  MEMORY,
  NEIGHBOURS,
  OVERHANG,
  SAME_ROW,
  SCRAP,
  SHARPER,
  SHORT_ROW,
  SLOPES,
  SMALL,
  STACKED,
  TOO_CLOSE,
} from "python:hwr.layout.rows";
import { boxOf, fitted } from "../geometry.js";
import {
  argmax,
  argmin,
  clip,
  countWhile,
  dot,
  greatest,
  interpolate,
  least,
  median,
  sortedBy,
  sum,
} from "../numbers.js";

/** @import { Ink } from "../ink.js" */

/**
 * @typedef {object} Measured One stroke.
 * @property {number} number Its position in the ink.
 * @property {number} left
 * @property {number} right
 * @property {number} middle The mean y of its ink.
 * @property {number} height A straight line's own; less for a word with one tall letter.
 * @property {number} length
 */

/**
 * @param {Ink} ink
 * @returns {Measured[]}
 */
export function measured(ink) {
  return fitted(ink).map((points, number) => {
    const steps = points.map(([x, y], i) => {
      const [toX, toY] = points[i + 1] ?? [x, y];
      return { y: y + (toY - y) / 2, down: toY - y, length: Math.hypot(toX - x, toY - y) };
    });
    const length = sum(steps.map((step) => step.length));
    const shares = steps.map((step) => (length ? step.length / length : 1 / steps.length));
    const middle = dot(
      shares,
      steps.map(({ y }) => y),
    );
    const spreads = steps.map(({ y, down }) => Math.hypot(y - middle, down / 4));
    const { left, right } = boxOf(points);
    return { number, left, right, middle, height: 4 * dot(shares, spreads), length };
  });
}

/**
 * The mean over the ink, to which a dash counts by its length.
 * @param {Measured[]} strokes
 */
export function usualHeight(strokes) {
  const sizes = strokes.map(({ left, right, height, length }) =>
    Math.max(height, length < FLAT * (right - left) ? DASH_HEIGHT * length : 0),
  );
  const lengths = strokes.map(({ length }) => length);
  return dot(sizes, lengths) / (sum(lengths) || 1);
}

/**
 * @template {{left: number}} T
 * @param {T[]} strokes
 */
export function fromTheLeft(strokes) {
  return sortedBy(strokes, ({ left }) => left);
}

/**
 * The numbers of each row's strokes, from the top row down. Each stroke is in one row.
 * @param {Ink} ink
 */
export function splitRows(ink) {
  const strokes = levelled(measured(ink));
  const middles = strokes.map(({ middle }) => middle);
  // Two strokes far apart are a colon, and not two rows of one speck each.
  const reach = greatest(middles) - least(middles);
  const unit = Math.max(usualHeight(strokes), (2 * reach) / ink.length ** 2);
  const bodies = fromTheLeft(strokes.filter(({ height }) => height > SMALL * unit));
  const found = merged(followed(bodies, unit), unit);
  if (found.length < 2) return [[...ink.keys()]];

  const centre = median(strokes.map(({ left }) => left));
  const rows = sortedBy(found, (row) => courseOf(row)(centre));
  const distances = rows.map((row) => distancesTo(row, strokes, unit));
  const owners = strokes.map((_, i) => argmin(distances.map((each) => each[i])));
  for (const [owner, row] of rows.entries()) for (const { number } of row) owners[number] = owner;
  return rows
    .map((_, row) => [...ink.keys()].filter((number) => owners[number] === row))
    .filter((row) => row.length > 0);
}

/**
 * Without the slope, if there is one at which the ink gathers into clearly sharper rows.
 * @param {Measured[]} strokes
 */
function levelled(strokes) {
  const unit = usualHeight(strokes);
  if (strokes.length < ENOUGH_FOR_A_SLOPE || !unit) return strokes;
  /** @type {number[]} */
  const slopes = SLOPES;
  const middles = slopes.map((slope) =>
    strokes.map(({ left, right, middle }) => middle - (slope * (left + right)) / 2),
  );
  // How many pairs of strokes are about level with each other.
  const sharpness = middles.map((each, i) => {
    const sorted = Float64Array.from(each).sort();
    const pairs = sorted.map((y, j) => countWhile(sorted, (other) => other < y + LEVEL * unit) - j);
    return sum(pairs) * (slopes[i] ? 1 : SHARPER);
  });
  const best = middles[argmax(sharpness)];
  return strokes.map((stroke, i) => ({ ...stroke, middle: best[i] }));
}

/**
 * Each stroke carries on the nearest row, or begins one.
 * @param {Measured[]} strokes
 * @param {number} unit
 */
function followed(strokes, unit) {
  /** @type {{row: Measured[], level: number}[]} */
  const rows = [];
  for (const stroke of strokes) {
    const gaps = rows.map(({ level }) => Math.abs(level - stroke.middle));
    if (least(gaps) < SAME_ROW * unit) {
      const nearest = rows[argmin(gaps)];
      nearest.row.push(stroke);
      nearest.level += (1 - MEMORY) * (stroke.middle - nearest.level);
    } else if (rows.push({ row: [stroke], level: stroke.middle }) > MAX_LINE_ROWS) {
      throw new RangeError(`The writing is spread over more than ${MAX_LINE_ROWS} rows.`);
    }
  }
  return rows.map(({ row }) => row);
}

/**
 * Gives a raised quotation mark, or the rest of a row that jumped, back to its row.
 * @param {Measured[][]} rows
 * @param {number} unit
 */
function merged(rows, unit) {
  /** @type {Measured[][]} */
  const kept = [];
  for (const row of sortedBy(rows, (each) => -sum(each.map(({ length }) => length)))) {
    const separations = kept.map((other) => separation(row, other, unit));
    const host = argmin(separations);
    if (separations[host] < 1) kept[host] = fromTheLeft([...kept[host], ...row]);
    else kept.push(row);
  }
  return kept;
}

/**
 * Below 1 if the two are one row.
 * @param {Measured[]} row
 * @param {Measured[]} other
 * @param {number} unit
 */
function separation(row, other, unit) {
  const course = courseOf(other);
  const steps = row.map(({ left, middle }) => Math.abs(middle - course(left)) / unit);
  // Of two true rows, one has ink above or below most of the other's.
  const covered = steps.filter((_, i) =>
    other.some(({ left, right }) => left < row[i].right && right >= row[i].left - OVERHANG * unit),
  );
  // Such as the top of a Y, in a stroke of its own.
  const isScrap = row.length === 1 && row[0].length < LONGEST_SCRAP * unit;
  if (isScrap && other.length > SHORT_ROW && covered.length) return steps[0] / SCRAP;
  if (covered.length / row.length < STACKED) return least(steps) / END_TO_END;
  return median(covered) / TOO_CLOSE;
}

/**
 * @param {Measured[]} row
 * @returns {(x: number) => number} The height of the row's middle there.
 */
function courseOf(row) {
  const offsets = Array.from({ length: 2 * NEIGHBOURS + 1 }, (_, i) => i - NEIGHBOURS);
  const around = (/** @type {number} */ i) =>
    offsets.map((offset) => row[clip(i + offset, 0, row.length - 1)].middle);
  const middles = row.map((_, i) => sum(around(i)) / offsets.length);
  const lefts = row.map(({ left }) => left);
  return (x) => interpolate(x, lefts, middles);
}

/**
 * @param {Measured[]} row
 * @param {Measured[]} strokes
 * @param {number} unit
 */
function distancesTo(row, strokes, unit) {
  const [course, end] = [courseOf(row), greatest(row.map(({ right }) => right))];
  return strokes.map(({ left, right, middle }) => {
    const beyond = Math.max(row[0].left - right, left - end, 0);
    return Math.abs(middle - course(left) + DOT_LIFT * unit) + BEYOND * beyond;
  });
}
