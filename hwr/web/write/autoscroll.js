/** Makes room as the line grows, either way: the sheet gets longer, and slides when the pen rests. */

import { PAD_UNITS } from "../pad/pad.js";
import { boundsOf } from "../pad/path.js";
import { state, watch } from "../state.js";
import { lineOnPad, shiftInk } from "./line.js";

/** @import { Stroke } from "../pad/path.js" */

/** Long enough to cross a t. The wait only moves the view; it never ends or clears anything. */
const REST_MS = 600;
/** In heights of the pad. */
const LEAST_ROOM = 0.7;
const ONE_CHARACTER = 0.45;

const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/**
 * @param {import("../pad/pad.js").Pad} pad
 * @param {HTMLElement} scroller
 */
export function keepRoom(pad, scroller) {
  let resting = 0;
  let wasDrawing = false;
  const pixels = (/** @type {number} */ units) => (units / PAD_UNITS) * pad.clientHeight;
  const jumpTo = (/** @type {number} */ left) => scroller.scrollTo({ left, behavior: "instant" });

  function fit() {
    const end = Math.max(0, boundsOf(pad.strokes).right);
    scroller.style.setProperty("--ink-end", String(end / PAD_UNITS));
    scroller.classList.toggle("long", pixels(end) > scroller.clientWidth / 2);
  }

  pad.addEventListener("ink", () => {
    if (pad.drawing) clearTimeout(resting);
    else fit();
    if (wasDrawing && !pad.drawing) resting = setTimeout(slide, REST_MS);
    wasDrawing = pad.drawing;
    if (!pad.strokes.length) rewind();
  });
  new ResizeObserver(fit).observe(scroller);

  // Another line comes into view where its writer left off.
  watch(["onPad"], () => {
    if (pad.strokes.length === 1 && lineOnPad()?.unread) return; // it has only just been begun
    rewind();
    if (!lineOnPad()?.words.length && lineOnPad()?.unread) return; // a picture's, to be checked
    if (!pad.strokes.length) return;
    const { left, right } = boundsOf(pad.strokes);
    const room = LEAST_ROOM * pad.clientHeight;
    jumpTo(
      runsLeft(pad.strokes) ? pixels(left) - room : pixels(right) + room - scroller.clientWidth,
    );
  });

  function rewind() {
    clearTimeout(resting);
    jumpTo(0);
    pad.dispatchEvent(new Event("rewind"));
  }

  // A slide that went on under the pen would smear the stroke.
  pad.addEventListener("pointerdown", () => jumpTo(scroller.scrollLeft), { capture: true });

  pad.addEventListener("keydown", ({ key }) => {
    if (!key.startsWith("Arrow")) return;
    const pen = pixels(Number(pad.querySelector("circle")?.getAttribute("cx")));
    const least = pen + pad.clientHeight / 4 - scroller.clientWidth;
    jumpTo(Math.max(least, Math.min(scroller.scrollLeft, pen - pad.clientHeight / 4)));
  });

  function slide() {
    if (!pad.strokes.length || state.view !== "write") return;
    const { left, right } = boundsOf(pad.strokes);
    const [start, end, width] = [pixels(left), pixels(right), scroller.clientWidth];
    // With the end far out of sight, the writer has gone back to mend something.
    const isShort = (/** @type {number} */ room) =>
      room < LEAST_ROOM * pad.clientHeight && room > -pad.clientHeight / 4;
    if (runsLeft(pad.strokes)) {
      if (isShort(start - scroller.scrollLeft)) slideLeft(start - 0.75 * width);
    } else if (right - left > ONE_CHARACTER * PAD_UNITS) {
      if (isShort(scroller.scrollLeft + width - end)) scroller.scrollTo({ left: end - width / 4 });
    }
  }

  /**
   * The sheet cannot grow to the left, so the ink moves right, and the view with it.
   * @param {number} to
   */
  function slideLeft(to) {
    const units = Math.max(0, Math.round((-to / pad.clientHeight) * PAD_UNITS));
    if (units) shiftInk(units);
    queueMicrotask(() => {
      jumpTo(scroller.scrollLeft + pixels(units));
      scroller.scrollTo({ left: to + pixels(units) });
    });
  }
}

/**
 * By its script if it has been read, or else by where its strokes have gone.
 * @param {Stroke[]} strokes
 */
function runsLeft(strokes) {
  if (RIGHT_TO_LEFT.test(lineOnPad()?.text ?? "")) return true;
  const [all, first] = [boundsOf(strokes), boundsOf(strokes.slice(0, 1))];
  return first.left - all.left > Math.max(all.right - first.right, (ONE_CHARACTER / 2) * PAD_UNITS);
}
