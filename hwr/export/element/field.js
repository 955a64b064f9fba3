/** Putting what was read into an input or a textarea. */

/** @import { Word } from "../templates/index.js" */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const FOR_NUMBERS = `[type=number], [type=tel],
  [inputmode=numeric], [inputmode=decimal], [inputmode=tel]`;
const WITHOUT_SPACES = "[type=number], [type=email], [type=url], [inputmode=numeric]";

/** @param {Element} host */
export function fieldOf(host) {
  const root = /** @type {Partial<Document>} */ (host.getRootNode());
  const named = root.getElementById?.(host.getAttribute("for") ?? "");
  return named?.matches("input, textarea") ? /** @type {Field} */ (named) : null;
}

/**
 * The words as this field would have them. Where it is for a number, l is more likely 1.
 * @param {Word[]} words
 * @param {Field | null} field
 */
export function textFor(words, field) {
  const betweenRows = field instanceof HTMLInputElement ? spaceIn(field) : "\n";
  const pieces = words.map(({ text, alternatives, row }, i) => {
    const number = [text, ...alternatives].find((reading) => /^[\d\s.,:/()+-]+$/.test(reading));
    const before = i && words[i - 1].row < row ? betweenRows : spaceIn(field);
    return (i ? before : "") + ((field?.matches(FOR_NUMBERS) && number) || text);
  });
  return pieces.join("").replaceAll(" ", spaceIn(field));
}

/** @param {Field | null} field */
export function spaceIn(field) {
  return field?.matches(WITHOUT_SPACES) ? "" : " ";
}

/**
 * Does what typing would, so that the field's limits hold and its listeners hear.
 * @param {Field} field
 * @param {string} text
 */
export function fill(field, text) {
  if (field.readOnly || field.matches(":disabled")) return;
  const before = field.value;
  const fitting = field.maxLength < 0 ? text : text.slice(0, field.maxLength);
  if (fitting === before) return;
  // Past the setter that React puts on the field, or React would see no change.
  Reflect.set(Object.getPrototypeOf(field), "value", fitting, field);
  if (field.value !== before) announceChange(field);
}

/** @param {Element} control */
export function announceChange(control) {
  control.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  control.dispatchEvent(new Event("change", { bubbles: true }));
}
