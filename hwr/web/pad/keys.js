/** Drawing without a pointer: arrow keys move a pen, and the space bar lowers and lifts it. */

/** @import { Pad } from "./pad.js" */
/** @import { Point } from "./path.js" */

const STEP = 50;
/** @type {Point} */
const HOME = [500, 500];

/** @type {Map<string, Point>} */
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/**
 * @param {Pad} pad
 * @param {SVGCircleElement} marker shows where the pen is
 */
export function followKeys(pad, marker) {
  /** @type {Set<Point>} Two arrows held together draw a slant. */
  const held = new Set();
  /** @type {Point} */
  let pen = HOME;
  let inked = false;

  function showPen() {
    marker.setAttribute("cx", String(pen[0]));
    marker.setAttribute("cy", String(pen[1]));
  }

  pad.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS.get(event.key);
    if (arrow) {
      for (const [dx, dy] of held.add(arrow)) {
        pen = pad.within(pen[0] + dx * STEP, pen[1] + dy * STEP);
      }
      pad.extendStroke([pen]);
      showPen();
    } else if (event.key !== " ") {
      return;
    } else if (!event.repeat) {
      if (pad.drawing) pad.endStroke();
      else pad.beginStroke(pen);
    }
    event.preventDefault();
  });

  pad.addEventListener("keyup", (event) => {
    const arrow = ARROWS.get(event.key);
    if (arrow) held.delete(arrow);
  });

  function rewind() {
    pen = HOME;
    showPen();
  }

  pad.addEventListener("rewind", rewind);
  pad.addEventListener("ink", () => {
    if (inked && !pad.strokes.length) rewind();
    inked = pad.strokes.length > 0;
  });

  pad.addEventListener("blur", () => {
    held.clear();
    pad.endStroke();
  });

  showPen();
}
