/**
 * A picture with its traced rows over it. It lives only as long as this dialog.
 *
 * @typedef {object} Row
 * @property {number[][]} groups the numbers of the strokes of each drawing, or of the whole line
 * @property {string} [ink] of a line, as the Write view's pad holds it
 *
 * @typedef {object} Found
 * @property {Stroke[]} strokes
 * @property {number[]} size of the part that was traced, in the strokes' unit
 * @property {Row[]} rows
 * @property {string[]} labels as typed, for each row
 * @property {Set<number[]>} leftOut groups
 *
 * @typedef {object} Use what is done with the rows
 * @property {string} title
 * @property {string} offer
 * @property {(strokes: Stroke[]) => Promise<Row[]>} rowsOf
 * @property {(rows: Row[]) => string} found
 * @property {(found: Found, footer: (main: unknown) => unknown, redraw: () => void) => unknown} form
 */

import { html, nothing, render, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { Refusal, WorkerDied } from "../engine/supervisor.js";
import { boundsOf } from "../pad/path.js";
import { state } from "../state.js";
import { closeDialog, openDialog } from "../views/dialog.js";
import { icon } from "../views/icons.js";
import { element } from "../views/view.js";
import { cropFrame } from "./cropping.js";
import { paint, pixelsOf, WHOLE, withDecoded } from "./decoding.js";
import { teaching } from "./teaching.js";
import { reading } from "./to-text.js";
import { trace } from "./tracing.js";

/** @import { Stroke } from "../pad/path.js" */
/** @import { Box } from "./decoding.js" */

const PREVIEW_PIXELS = 1_500_000;
/** Arrow keys move a corner many times in a row. */
const REST_MS = 250;

/**
 * @param {File} file
 * @param {import("./choosing.js").Purpose} purpose
 * @returns {Promise<unknown>} settles when the dialog closes
 */
export function showPicture(file, purpose) {
  const [root, preview] = [document.createElement("div"), document.createElement("canvas")];
  Object.assign(root, { className: "stack picture-dialog", tabIndex: -1 });
  Object.assign(preview, { width: 0, role: "img", ariaLabel: "Your picture" });
  let [use, other] = purpose === "read" ? [reading, teaching] : [teaching, reading];
  let [turns, crop, done, refusal, edition] = [0, WHOLE, 0, "", 0];
  /** @type {Found | null} */
  let found = null;
  /** @type {string[]} They outlast a crop that leaves as many rows. */
  let labels = [];

  /** Forgets what was found. @returns {() => boolean} whether nothing has changed since */
  function change() {
    const mine = ++edition;
    [found, done, refusal] = [null, 0, ""];
    redraw();
    return () => mine === edition && root.isConnected;
  }

  /** @param {() => boolean} isCurrent */
  async function find(isCurrent) {
    const pixels = await withDecoded(file, (picture) => {
      paint(preview, picture, { turns, most: PREVIEW_PIXELS });
      return pixelsOf(picture, { turns, crop });
    });
    if (!isCurrent()) return;
    redraw();
    const strokes = await trace(pixels, (share) => {
      if (isCurrent()) done = share;
      redraw();
      return isCurrent();
    });
    const rows = strokes && (await use.rowsOf(strokes));
    if (!strokes || !rows || !isCurrent()) return;
    if (labels.length !== rows.length) labels = rows.map(() => "");
    found = { strokes, size: [pixels.width, pixels.height], rows, labels, leftOut: new Set() };
  }

  /** @param {() => boolean} isCurrent */
  async function retrace(isCurrent = change()) {
    try {
      if (isCurrent()) await find(isCurrent);
    } catch (error) {
      if (isCurrent()) refusal = /** @type {Error} */ (error).message;
      if (!(error instanceof Refusal || error instanceof WorkerDied)) throw error;
    } finally {
      redraw();
    }
  }

  /** @type {import("./cropping.js").OnCrop} */
  function onCrop(box, isFinal) {
    crop = box;
    const isCurrent = change();
    if (isFinal) setTimeout(retrace, REST_MS, isCurrent);
  }

  function turn() {
    turns = (turns + 1) % 4;
    onCrop(turned(crop), true);
  }

  function swap() {
    [use, other] = [other, use];
    open();
  }

  function open() {
    const content = html`${root}`;
    openDialog(use.title, () => content);
    root.focus({ preventScroll: true });
    void retrace();
  }

  /** @param {unknown} main */
  const footer = (main) => html`<div class="row picture-foot">
    <button type="button" @click=${closeDialog}>Cancel</button>${main}
  </div>`;

  function status() {
    if (refusal) return html`<span class="refusal">${refusal}</span>`;
    if (found) return use.found(found.rows);
    return state.python === "loading" ? "Waiting for Python…" : "Tracing…";
  }

  function redraw() {
    const traces = guard([found], () => found && tracesOf(found));
    const photo = html`<div class="stack">
      <div class="photo" .style=${`--shape: ${preview.width / preview.height}`}>
        ${preview}${cropFrame(crop, onCrop, traces)}
      </div>
      <div class="row picture-tools">
        <button data-repeats @click=${turn}>${icon("turn")}Turn</button>
        ${
          crop === WHOLE
            ? html`<span class="quiet">Drag a corner to crop.</span>`
            : html`<button @click=${() => onCrop(WHOLE, true)}>Whole picture</button>`
        }
      </div>
    </div>`;
    render(
      html`${preview.width ? photo : nothing}
        <div class="stack">
          <div class="row spread">
            <p role="status">${status()}</p>
            ${preview.width ? html`<button class="link" @click=${swap}>${other.offer}</button>` : nothing}
          </div>
          ${found || refusal ? nothing : html`<progress aria-label="Tracing" .value=${done}></progress>`}
          ${found ? use.form(found, footer, redraw) : footer(nothing)}
        </div>`,
      root,
    );
  }

  open();
  return new Promise((settle) => {
    element("dialog").addEventListener("close", function onClose() {
      if (root.isConnected) return; // an earlier dialog's closing is told late
      this.removeEventListener("close", onClose);
      settle(null);
    });
  });
}

/** @param {Box} crop */
function turned(crop) {
  const { left, top, right, bottom } = crop;
  return crop === WHOLE ? crop : { left: 1 - bottom, top: left, right: 1 - top, bottom: right };
}

/** @param {Found} found */
function tracesOf({ strokes, size: [width, height], rows }) {
  const margin = Math.max(width, height) / 200;
  /** @param {number[]} group */
  function traced(group) {
    const own = group.map((position) => strokes[position]);
    const { left, top, right, bottom } = boundsOf(own);
    return svg`<rect x=${left - margin} y=${top - margin} rx=${margin}
        width=${right - left + 2 * margin} height=${bottom - top + 2 * margin} />
      <path d=${own.map((stroke) => `M${stroke[0]}L${stroke.join(" ")}`).join("")} />`;
  }
  return html`<svg viewBox="0 0 ${width} ${height}" preserveAspectRatio="none" role="img" aria-label="Traced rows">
    ${rows.map(({ groups }, number) => svg`<g class="tint-${number % 4}">${groups.map(traced)}</g>`)}
  </svg>`;
}
