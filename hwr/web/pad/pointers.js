/** Turns a mouse, fingers and a pen into one stroke at a time. */

/** @import { Pad } from "./pad.js" */

/** A touch this soon after a sign of the pen is the hand that holds it. */
const PALM_MS = 700;

// One hand writes on all the pads of a page, and may rest on another than its pen is on.
let penSeenAt = -Infinity;
/** @type {((pen: PointerEvent) => void) | undefined} Of the pad that was last drawn on. */
let dropLastPalmMark;

/** @param {Pad} pad */
export function followPointers(pad) {
  /** @type {{ id: number, type: string, listening: AbortController } | null} */
  let drawing = null;
  let touchCancelledAt = -Infinity;

  /** @param {PointerEvent} event */
  function begin(event) {
    if (event.button !== 0 || (event.pointerType === "mouse" && event.ctrlKey)) return;
    if (event.pointerType === "touch" && event.timeStamp - penSeenAt < PALM_MS) return;
    if (event.pointerType === "pen") dropLastPalmMark?.(event);
    if (drawing && drawing.id !== event.pointerId) return;
    touchCancelledAt = -Infinity;
    dropLastPalmMark = dropPalmMark;
    end();
    // Or Enter, meant to add this drawing, would go to the last control used: Clear, perhaps.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !focused.matches("[type=text], textarea")) focused.blur();

    // On the window, so that a stroke also ends when the pointer is lifted outside the pad.
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", lift, options);
    addEventListener("pointercancel", lift, options);
    addEventListener("blur", end, options);
    drawing = { id: event.pointerId, type: event.pointerType, listening };
    pad.beginStroke(pad.pointsAt([event])[0]);
  }

  /**
   * A palm often lands before the pen. It is still down, or the system has just cancelled it.
   * @param {PointerEvent} pen
   */
  function dropPalmMark(pen) {
    const resting = drawing?.type === "touch";
    const isMark = resting ? pad.drawing : pen.timeStamp - touchCancelledAt < PALM_MS;
    if (resting) release();
    if (isMark && pad.strokes.length) pad.undo();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== drawing?.id) return;
    // With a second button held, letting go of the first one only moves.
    if (event.pointerType === "mouse" && event.buttons % 2 === 0) return end();
    const between = event.getCoalescedEvents?.() ?? [];
    pad.extendStroke(pad.pointsAt(between.length ? between : [event]));
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (event.pointerId !== drawing?.id) return;
    notePen(event);
    if (event.type === "pointercancel" && drawing.type === "touch")
      touchCancelledAt = event.timeStamp;
    end();
  }

  function end() {
    release();
    pad.endStroke();
  }

  function release() {
    drawing?.listening.abort();
    drawing = null;
  }

  /** @param {PointerEvent} event */
  function notePen(event) {
    if (event.pointerType === "pen") penSeenAt = event.timeStamp;
  }

  pad.addEventListener("pointerdown", begin);
  pad.addEventListener("pointermove", notePen);
  pad.addEventListener("ink", () => {
    // The next drawing may be someone else's.
    if (!pad.strokes.length && dropLastPalmMark === dropPalmMark) penSeenAt = -Infinity;
  });

  // Safari takes a quick second stroke for a double tap and swallows it, and a held finger for a
  // wish to select. A press that is left alone would also take the focus from the label's field.
  for (const type of ["touchstart", "touchmove", "mousedown", "contextmenu"]) {
    pad.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }
}
