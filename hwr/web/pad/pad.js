/**
 * `<hwr-pad aria-label="…">`: a surface that takes ink and keeps it as strokes.
 *
 * Whatever its size on screen, a pad is 1000 units high, so ink survives any resizing and keeps
 * its size from one device to the next. It fires "ink" whenever `strokes` or `drawing` changes.
 * A "rewind" event sends the keyboard's pen back to where it began, as emptying the pad does.
 */

import { followKeys } from "./keys.js";
import { distance, pathOf } from "./path.js";
import { followPointers } from "./pointers.js";
import { countPoints, MOST_POINTS, thinned } from "./thinning.js";

/** @import { Point, Stroke } from "./path.js" */

export const PAD_UNITS = 1000;

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_MOVE = 2;
const MOST_STROKES = 1000;

export class Pad extends HTMLElement {
  /** @type {Stroke[]} Replaced on every change and never changed in place. */
  #strokes = [];
  /** @type {Stroke[]} What Clear took away, for Undo to bring back. */
  #cleared = [];
  #drawing = false;
  #paths = document.createElementNS(SVG, "g");

  connectedCallback() {
    if (this.contains(this.#paths)) return;
    const svg = document.createElementNS(SVG, "svg");
    const marker = document.createElementNS(SVG, "circle");
    // Only the height sets the scale; a wider pad shows more to the right.
    svg.setAttribute("viewBox", `0 0 1 ${PAD_UNITS}`);
    svg.setAttribute("preserveAspectRatio", "xMinYMin meet");
    svg.setAttribute("aria-hidden", "true");
    svg.classList.add("pad-ink");
    marker.setAttribute("r", "24");
    svg.append(this.#paths, marker);
    this.append(svg);
    this.tabIndex = 0;
    this.setAttribute("role", "application");
    this.setAttribute("aria-describedby", "pad-keys");
    followPointers(this);
    followKeys(this, marker);
  }

  get strokes() {
    return this.#strokes;
  }

  set strokes(strokes) {
    this.#cleared = [];
    this.#show(strokes, false);
  }

  /** Whether a stroke is under way. */
  get drawing() {
    return this.#drawing;
  }

  undo() {
    if (this.#strokes.length) this.#show(this.#strokes.slice(0, -1), false);
    else this.strokes = this.#cleared;
  }

  clear() {
    if (this.#strokes.length) this.#cleared = this.#strokes;
    this.#show([], false);
  }

  /** @param {Point} point */
  beginStroke(point) {
    if (this.#strokes.length < MOST_STROKES) this.#show([...this.#strokes, [point]], true);
  }

  /** @param {Point[]} points */
  extendStroke(points) {
    if (!this.#drawing) return;
    const stroke = [...this.#strokes[this.#strokes.length - 1]];
    for (const point of points) {
      if (distance(stroke[stroke.length - 1], point) >= SMALLEST_MOVE) stroke.push(point);
    }
    const strokes = [...this.#strokes.slice(0, -1), stroke];
    const tooMany = countPoints(strokes) > MOST_POINTS + 2 * strokes.length;
    this.#show(tooMany ? thinned(strokes) : strokes, true);
  }

  endStroke() {
    if (this.#drawing) this.#show(this.#strokes, false);
  }

  /**
   * Where events happened, in the pad's units.
   * @param {MouseEvent[]} events
   */
  pointsAt(events) {
    const { left, top, height } = this.getBoundingClientRect();
    const scale = PAD_UNITS / height;
    return events.map((at) => this.within((at.clientX - left) * scale, (at.clientY - top) * scale));
  }

  /**
   * The nearest point on the pad, so that no ink is kept that cannot be seen.
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  within(x, y) {
    const width = (this.clientWidth / this.clientHeight) * PAD_UNITS;
    return [clamped(x, width), clamped(y, PAD_UNITS)];
  }

  /**
   * @param {Stroke[]} strokes
   * @param {boolean} drawing
   */
  #show(strokes, drawing) {
    const paths = this.#paths.children;
    while (paths.length > strokes.length) paths[strokes.length].remove();
    strokes.forEach((stroke, i) => {
      if (stroke === this.#strokes[i]) return;
      const path = paths[i] ?? this.#paths.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("d", pathOf(stroke));
    });
    this.#strokes = strokes;
    this.#drawing = drawing;
    this.classList.toggle("inked", strokes.length > 0);
    this.classList.toggle("drawing", drawing);
    this.dispatchEvent(new Event("ink"));
  }
}

/**
 * @param {number} value
 * @param {number} most
 */
function clamped(value, most) {
  return Math.round(Math.max(0, Math.min(value, most))) || 0;
}

customElements.define("hwr-pad", Pad);
