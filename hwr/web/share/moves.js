/**
 * A drawing's steps as text, mostly one character each. That deflates to a fifth less than JSON's
 * numbers do. docs/formats.md gives the code.
 */

const FIRST = "#".charCodeAt(0);
/** So many characters end a number. The rest, up to "~", are followed by more of it. */
const ENDING = 80;
const CONTINUING = 12;

/** @param {number[][]} moves for each stroke, its whole numbers */
export function movesToText(moves) {
  return moves.map((steps) => steps.map(numberToText).join("")).join(" ");
}

/**
 * @param {string} text
 * @returns {number[][]} with NaN for whatever is no number
 */
export function movesFromText(text) {
  return text.split(" ").map((stroke) => (stroke.match(/[s-~]*[#-r]|.+/gs) ?? []).map(numberFrom));
}

/** @param {number} number */
function numberToText(number) {
  let rest = number < 0 ? -2 * number - 1 : 2 * number;
  let text = "";
  for (; rest >= ENDING; rest = Math.floor((rest - ENDING) / CONTINUING)) {
    text += String.fromCharCode(FIRST + ENDING + ((rest - ENDING) % CONTINUING));
  }
  return text + String.fromCharCode(FIRST + rest);
}

/** @param {string} text */
function numberFrom(text) {
  if (!/^[s-~]{0,12}[#-r]$/.test(text)) return Number.NaN;
  const folded = [...text].reduceRight(
    (higher, character) => higher * CONTINUING + character.charCodeAt(0) - FIRST,
    0,
  );
  return folded % 2 ? -(folded + 1) / 2 : folded / 2;
}
