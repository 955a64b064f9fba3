/** A network's grid, to be painted with a pointer or with the arrow keys and the space bar. */

import { html } from "lit-html";
import { pathOf } from "../../pad/path.js";
import { paint } from "../drawing.js";
import { range } from "../numbers.js";

/** @import { Classic } from "../drawing.js" */

/** @type {Map<string, [number, number]>} */
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/**
 * @param {Classic} classic
 * @returns {() => unknown} its view
 */
export function cellEditor(classic) {
  const { size } = classic;
  /** The one cell that Tab stops at. */
  let cursor = 0;
  /** @type {{ value: number, x: number, y: number } | undefined} */
  let brush;

  /** @param {Event} event */
  const gridOf = (event) => /** @type {HTMLElement} */ (event.currentTarget);

  /** @param {PointerEvent} event */
  function place(event) {
    const { left, top, width } = gridOf(event).getBoundingClientRect();
    return {
      x: ((event.clientX - left) / width) * size,
      y: ((event.clientY - top) / width) * size,
    };
  }

  /** @type {(x: number, y: number) => number | undefined} */
  const cellAt = (x, y) =>
    Math.min(x, y) >= 0 && Math.max(x, y) < size ? Math.floor(y) * size + Math.floor(x) : undefined;

  /** @param {PointerEvent} event */
  function press(event) {
    const { x, y } = place(event);
    const cell = cellAt(x, y);
    if (event.button !== 0 || cell === undefined) return;
    brush = { value: 1 - classic.cells[cell], x, y };
    gridOf(event).setPointerCapture(event.pointerId);
    paint(classic, cell, brush.value);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (!brush) return;
    const { x, y } = place(event);
    // A quick hand crosses several cells between two events.
    const dabs = Math.ceil(Math.max(Math.abs(x - brush.x), Math.abs(y - brush.y)));
    for (const dab of range(dabs)) {
      const cell = cellAt(x + ((brush.x - x) * dab) / dabs, y + ((brush.y - y) * dab) / dabs);
      if (cell !== undefined) paint(classic, cell, brush.value);
    }
    brush = { ...brush, x, y };
  }

  function lift() {
    brush = undefined;
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {HTMLElement[]} */
    const cells = Array.from(gridOf(event).querySelectorAll("[role=gridcell]"));
    const here = cells.indexOf(/** @type {HTMLElement} */ (event.target));
    const arrow = ARROWS.get(event.key);
    if (arrow) {
      cells[cursor].tabIndex = -1;
      cursor = cellAt((here % size) + arrow[0], Math.floor(here / size) + arrow[1]) ?? here;
      cells[cursor].tabIndex = 0;
      cells[cursor].focus();
    } else if (event.key === " " || event.key === "Enter") {
      paint(classic, here, 1 - classic.cells[here]);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} cell */
  function cellView(cell) {
    const value = classic.cells[cell];
    return html`<span role="gridcell" tabindex=${cell ? -1 : 0} aria-selected=${value === 1}
      >${value}</span>`;
  }

  return () => html`<div class="cell-editor">
    <div
      role="grid"
      aria-label="${size}×${size} grid"
      aria-multiselectable="true"
      @pointerdown=${press}
      @pointermove=${drag}
      @lostpointercapture=${lift}
      @keydown=${key}
    >
      ${range(size).map(
        (y) => html`<div role="row">${range(size).map((x) => cellView(y * size + x))}</div>`,
      )}
    </div>
    <svg viewBox="0 0 ${size} ${size}" aria-hidden="true">
      <path d=${classic.strokes.map((stroke) => pathOf(stroke, 0.3)).join("")} />
    </svg>
  </div>`;
}
