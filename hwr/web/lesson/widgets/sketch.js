/** A pad that shows a sample until the reader draws on it. */

import { html } from "lit-html";
import { Pad } from "../../pad/pad.js";
import { thumbnail } from "../../views/thumbnail.js";
import { course, labels } from "../course.js";

/** @import { Stroke } from "../../pad/path.js" */

export class Sketch {
  #pad = new Pad();
  /** @type {Stroke[] | undefined} The strokes that were put there for the reader. */
  #lent;
  #changed;

  /**
   * @param {string} name
   * @param {() => unknown} changed
   */
  constructor(name, changed, hint = "Draw here") {
    const pad = this.#pad;
    const makeWay = () => this.#isLent && pad.clear();
    this.#changed = changed;
    pad.ariaLabel = name;
    pad.dataset.hint = hint;
    pad.addEventListener("ink", changed);
    pad.addEventListener("pointerdown", makeWay, { capture: true });
    pad.addEventListener("keydown", ({ key }) => key === " " && makeWay(), { capture: true });
  }

  get strokes() {
    return this.#pad.strokes;
  }

  get drawing() {
    return this.#pad.drawing;
  }

  get #isLent() {
    return this.strokes === this.#lent;
  }

  /** @param {Stroke[]} strokes */
  lend(strokes) {
    this.#lent = strokes;
    this.#pad.strokes = strokes;
  }

  /**
   * Shows a sample, unless that would take away the reader's own drawing.
   * @param {Stroke[]} sample
   */
  suggest(sample) {
    if (this.#isLent || !this.strokes.length) this.lend(sample);
    else this.#changed();
  }

  view() {
    return html`<div class="sketch">
      ${this.#pad}
      <button data-repeats @click=${() => this.#pad.clear()}>Erase</button>
    </div>`;
  }

  /**
   * @param {string} name
   * @param {Stroke[] | undefined} strokes
   * @param {(strokes: Stroke[]) => unknown} [picture]
   */
  button(name, strokes, picture = thumbnail) {
    return html`<button
      aria-label="Try ${name}"
      title=${name}
      data-repeats
      aria-pressed=${JSON.stringify(strokes) === JSON.stringify(this.#isLent && this.strokes)}
      ?disabled=${!strokes}
      @click=${() => strokes && this.lend(strokes)}
    >
      ${strokes && picture(strokes)}
    </button>`;
  }

  /**
   * A button for each label's sample, and for any others.
   * @param {[name: string, strokes: Stroke[] | undefined][]} [others]
   */
  samples(others = []) {
    return html`<div class="samples" role="group" aria-label="Samples">
      ${labels().map((label, i) => this.button(label, course?.samples[i]))}
      ${others.map(([name, strokes]) => this.button(name, strokes))}
    </div>`;
  }
}
