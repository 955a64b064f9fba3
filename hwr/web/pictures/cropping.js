/** The frame that says which part of a picture counts: drag it out, or move its corners. */

import { html } from "lit-html";

/** @import { Box } from "./decoding.js" */
/** @typedef {(crop: Box, isFinal: boolean) => void} OnCrop */

const SMALLEST = 0.03;
const STEP = 0.02;
const CORNERS = /** @type {const} */ ([
  ["top", "left"],
  ["top", "right"],
  ["bottom", "left"],
  ["bottom", "right"],
]);
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * To lie over the picture, in an element of the same size.
 * @param {Box} crop
 * @param {OnCrop} onCrop
 * @param {unknown} inside
 */
export function cropFrame(crop, onCrop, inside) {
  /** @param {(typeof CORNERS)[number]} corner */
  function handle([level, side]) {
    /** @type {(x: number, y: number) => Box} */
    const movedTo = (x, y) => ({ ...crop, [side]: within(x), [level]: within(y) });
    /** @param {KeyboardEvent} event */
    function nudge(event) {
      const [across, down] = ARROWS[event.key] ?? [];
      if (across === undefined) return;
      event.preventDefault();
      const moved = movedTo(crop[side] + STEP * across, crop[level] + STEP * down);
      if (isRoomy(moved)) onCrop(moved, true);
    }
    return html`<button class="corner at-${level} at-${side}" aria-label="Crop: ${level} ${side} corner"
      data-repeats @keydown=${nudge} @pointerdown=${dragging(onCrop, (from, to) =>
        movedTo(crop[side] + to[0] - from[0], crop[level] + to[1] - from[1]),
      )}></button>`;
  }

  const drawn = dragging(onCrop, (from, to) => {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [within(from[axis]), within(to[axis])].sort((a, b) => a - b),
    );
    return { left, top, right, bottom };
  });
  const place = Object.entries(crop).map(([edge, share]) => `--${edge}: ${share * 100}%;`);
  // A finger on the picture scrolls the dialog.
  return html`<div class="cropping" .style=${place.join("")}
    @pointerdown=${(/** @type {PointerEvent} */ event) => event.pointerType === "touch" || drawn(event)}>
    <div class="shade"></div>
    <div class="frame">${inside}${CORNERS.map(handle)}</div>
  </div>`;
}

/**
 * @param {OnCrop} onCrop
 * @param {(from: number[], to: number[]) => Box} cropFor
 * @returns {(first: PointerEvent) => void}
 */
function dragging(onCrop, cropFor) {
  return (first) => {
    if (first.button) return;
    first.stopPropagation();
    const target = /** @type {HTMLElement} */ (first.currentTarget);
    const area = /** @type {HTMLElement} */ (target.closest(".cropping")).getBoundingClientRect();
    /** @param {PointerEvent} event */
    const at = ({ x, y }) => [(x - area.x) / area.width, (y - area.y) / area.height];
    /** @type {Box | undefined} */
    let last;
    target.setPointerCapture(first.pointerId);
    target.onpointermove = (event) => {
      const crop = cropFor(at(first), at(event));
      if (!isRoomy(crop)) return;
      last = crop;
      onCrop(crop, false);
    };
    target.onpointerup = target.onpointercancel = () => {
      target.onpointermove = target.onpointerup = target.onpointercancel = null;
      if (last) onCrop(last, true);
    };
  };
}

/** @param {Box} crop */
function isRoomy({ left, top, right, bottom }) {
  return Math.min(right - left, bottom - top) >= SMALLEST;
}

/** @param {number} share */
function within(share) {
  return Math.max(0, Math.min(share, 1));
}
