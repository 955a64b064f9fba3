/** Makes room as the line grows: the sheet gets longer, and slides along when the pen rests. */

import { PAD_UNITS } from "../pad/pad.js";
import { boundsOf } from "../pad/path.js";

/** Long enough to cross a t. The wait only moves the view; it never ends or clears anything. */
const REST_MS = 600;
/** In heights of the pad. */
const LEAST_ROOM = 0.7;

/**
 * @param {import("../pad/pad.js").Pad} pad
 * @param {HTMLElement} scroller
 */
export function keepRoom(pad, scroller) {
  let resting = 0;

  pad.addEventListener("ink", () => {
    clearTimeout(resting);
    if (pad.drawing) return;
    const end = Math.max(0, boundsOf(pad.strokes).right / PAD_UNITS);
    scroller.style.setProperty("--ink-end", String(end));
    scroller.classList.toggle("long", end * pad.clientHeight > scroller.clientWidth / 2);
    if (!end) scroller.scrollTo({ left: 0, behavior: "instant" });
    else resting = setTimeout(() => slide(end * pad.clientHeight), REST_MS);
  });

  // A slide that went on under the pen would smear the stroke.
  const halt = () => scroller.scrollTo({ left: scroller.scrollLeft, behavior: "instant" });
  pad.addEventListener("pointerdown", halt, { capture: true });

  /** @param {number} end of the ink, in pixels */
  function slide(end) {
    const room = scroller.scrollLeft + scroller.clientWidth - end;
    // With the end far out of sight, the writer has gone back to mend something.
    if (room < LEAST_ROOM * pad.clientHeight && room > -pad.clientHeight / 4) {
      scroller.scrollTo({ left: end - scroller.clientWidth / 4 });
    }
  }
}
