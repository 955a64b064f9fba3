/** While the pen moves on the pad, the guess has the processor, and all that can wait does so. */

import { state, update, watch } from "../state.js";

/** A pen that is held still for so long counts as lifted. */
const STILL_MS = 150;

/** @type {(() => void)[]} */
const waiting = [];

watch(["penMoves"], () => {
  if (!state.penMoves) for (const resume of waiting.splice(0)) resume();
});

/** @param {import("../pad/pad.js").Pad} pad */
export function followPen(pad) {
  let still = 0;
  pad.addEventListener("ink", () => {
    clearTimeout(still);
    update({ penMoves: pad.drawing });
    if (pad.drawing) still = setTimeout(update, STILL_MS, { penMoves: false });
  });
}

export async function penAtRest() {
  if (state.penMoves) await new Promise((resume) => waiting.push(() => resume(0)));
}
