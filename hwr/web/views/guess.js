/** What the network makes of the ink on the pad, and the pad's own buttons. */

import { html, nothing, render } from "lit-html";
import { newest } from "../engine/newest.js";
import { call } from "../engine/supervisor.js";
import { PAD_UNITS } from "../pad/pad.js";
import { isForTesting } from "../project/examples.js";
import { state, update, watch } from "../state.js";
import { percent, quoted } from "../wording.js";
import { icon } from "./icons.js";
import { offerToTeach } from "./teaching.js";
import { sentence, verbatim } from "./translation.js";
import { announce, element, view } from "./view.js";

/** @import { Guess } from "../state.js" */

const graphemes = new Intl.Segmenter();

const DEFAULT_BARS = 4;
/**
 * The guess need not follow every slice of training, nor every frame of a replay. Its scores need
 * not follow every move of the pen.
 */
const UNHURRIED_MS = 120;

/** @param {import("../pad/pad.js").Pad} pad */
export function showGuess(pad) {
  /** @type {Guess | null} Of the example that is replayed. It is never "the" guess. */
  let ofReplay = null;
  let checked = false;
  let askedAt = 0;
  let drawn = { label: /** @type {string | null | undefined} */ (undefined), at: 0 };
  let later = 0;

  const ink = () => (pad.strokes.length ? pad.strokes : state.replayed);
  const canGuess = () => ink().length > 0 && state.outputs.length > 0;
  const redraw = view("guess", ["python", "progress", "work", "project", "penMoves"], () =>
    panel(state.guess, ofReplay, checked),
  );

  const ask = newest(async () => {
    if (!canGuess()) return;
    askedAt = performance.now();
    const own = pad.strokes.length > 0;
    const question = {
      strokes: ink(),
      height: own ? PAD_UNITS : null,
      moving: pad.drawing,
      language: state.project?.language,
    };
    const answer = await call("session.guess", question);
    if (canGuess() && own === pad.strokes.length > 0)
      show({ ...answer, strokes: question.strokes });
  });

  function refresh() {
    if (!canGuess()) show(null);
    return ask();
  }

  /** @param {Guess | null} answer */
  function show(answer) {
    update({ guess: pad.strokes.length ? answer : null });
    ofReplay = pad.strokes.length ? null : answer;
    const [label, at] = [answer?.label, performance.now()];
    if (state.penMoves && label === drawn.label && at < drawn.at + UNHURRIED_MS) return;
    drawn = { label, at };
    redraw();
  }

  async function check() {
    await refresh();
    checked = true;
    redraw();
    announce(state.guess ? verdict(state.guess) : hint(checked));
  }

  pad.addEventListener("ink", () => {
    checked = false;
    if (ofReplay || !pad.strokes.length) show(null);
    void refresh();
  });
  watch(["outputs", "work", "replayed", "languages"], () => {
    const isUnhurried = canGuess() && (state.work === "training" || !pad.strokes.length);
    const wait = isUnhurried ? askedAt + UNHURRIED_MS - performance.now() : 0;
    clearTimeout(later);
    if (wait > 0) later = setTimeout(refresh, wait);
    else void refresh();
  });

  render(
    html`<button data-repeats @click=${() => pad.undo()}>${icon("undo")}Undo</button>
      <button @click=${() => pad.clear()}>${icon("clear")}Clear</button>
      <button @click=${check}>${icon("check")}Check</button>`,
    element("pad-tools"),
  );
}

/**
 * @param {Guess | null} guess
 * @param {Guess | null} ofReplay
 * @param {boolean} checked
 */
function panel(guess, ofReplay, checked) {
  const shown = guess ?? (checked ? null : ofReplay);
  const text = shown ? (shown.label ?? "?") : "";
  const kind = shown ? (shown.label === null ? "untaught" : "taught") : "none";
  // The output is silent, or a screen reader would chatter at every movement. Check speaks.
  return html`
    <div class="answer ${kind} ${shown?.words ? "words" : ""}" translate="no" dir="auto" .style=${setting(text)}>
      <output aria-label="Guess" aria-live="off">${guess ? text : ""}</output>
      <span aria-hidden="true">${guess ? "" : text}</span>
    </div>
    <div class="reasons ${checked ? "checked" : ""}">
      ${remark(guess, shown, checked)}
      ${shown?.label ? bars(shown, guess === null) : nothing}
    </div>`;
}

/**
 * How many characters wide and lines high the answer is set, for the styles to size it by.
 * @param {string} text
 */
function setting(text) {
  const words = text.split(/\s/).map((word) => [...graphemes.segment(word)].length);
  const total = words.reduce((sum, length) => sum + 1 + length);
  const across = Math.max(
    1,
    Math.min(Math.max(...words), 16),
    Math.floor(Math.sqrt(5 * total)) - 1,
  );
  let [lines, used] = [1, -1];
  for (const length of words) {
    if (used > 0 && used + 1 + length > across) [lines, used] = [lines + 1, -1];
    lines += Math.max(0, Math.ceil(length / across) - 1);
    used += 1 + length;
  }
  return `--across: ${Math.min(across, total)}; --lines: ${lines}`;
}

/**
 * @param {Guess | null} guess
 * @param {Guess | null} shown
 * @param {boolean} checked
 */
function remark(guess, shown, checked) {
  if (guess?.label === null) {
    return html`<p class="verdict">${checked ? verdict(guess) : "Not a shape it knows."}</p>
      <button @click=${offerToTeach}>Teach it</button>`;
  }
  if (guess && checked) return html`<p class="verdict">${sentence(verdict(guess))}</p>`;
  if (shown?.label) return nothing;
  const loading = html`<progress aria-label="Loading" .value=${state.progress.fraction}></progress>`;
  return html`<p class="hint">${hint(checked)}</p>${state.python === "loading" ? loading : nothing}`;
}

/** @param {boolean} checked */
function hint(checked) {
  if (state.python === "failed") return "No guesses until Python starts.";
  if (state.python === "loading") return `${state.progress.words}. You can draw already.`;
  if (!state.outputs.length && state.work !== "idle") return "Getting the network ready…";
  if (!state.outputs.length && !state.examples.every(isForTesting)) {
    return "This network could not learn the examples. Choose another, or change its design.";
  }
  if (!state.outputs.length && state.project?.assignment) return "It learns as you add drawings.";
  if (!state.outputs.length) return "Nothing is taught yet. Draw, type a label and press Add.";
  return checked ? "There is nothing to check. Draw first." : "Its guess appears here as you draw.";
}

/** @param {Guess} guess */
function verdict({ label, scores, words }) {
  if (label === null) return "This is not a shape that it was taught.";
  if (words) return `This reads ${quoted(label.replaceAll("\n", " "))}.`;
  const [[, best], [rival, second] = ["", 0]] = scores;
  if (second > best / 2) return `This may be ${quoted(label)}, or else ${quoted(rival)}.`;
  return `This looks like ${quoted(label)}, ${score(best)}.`;
}

/**
 * @param {Guess} guess
 * @param {boolean} replayed
 */
function bars({ scores, words }, replayed) {
  const all = (state.project?.network !== "default" || (words && scores.length > 3)) && !replayed;
  return html`<ol class="plain bars ${words ? "words" : ""}" aria-label=${replayed ? nothing : "Scores"}
    aria-hidden=${replayed} tabindex=${all ? 0 : nothing}>
    ${(all ? scores : scores.slice(0, DEFAULT_BARS)).map(bar)}
  </ol>`;
}

/** @param {[string, number]} entry */
function bar([label, value]) {
  return html`<li>
    ${verbatim(label)}
    <meter aria-hidden="true" .value=${value}></meter>
    <span class="number">${score(value)}</span>
  </li>`;
}

/** @param {number} value never certain */
function score(value) {
  return percent(Math.min(value, 0.999));
}
