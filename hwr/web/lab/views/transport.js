/** The bar that stays in sight: play, pause, step and reset, and how the run stands. */

import { html, nothing } from "lit-html";
import { state } from "../../state.js";
import { icon } from "../../views/icons.js";
import { percent } from "../../wording.js";
import { epochOf, lab } from "../lab.js";
import { pause, play, reset, step } from "../runner.js";

export function transport() {
  const { plan, run, playing, obstacle, refusal } = lab;
  const score = run?.scores.at(-1);
  const toggle = playing ? "pause" : "play";
  const trouble = refusal ? `Not changed. ${refusal}` : obstacle || run?.blownUp;
  return html`<div class="transport card">
    <div class="keys">
      <button class="primary" ?disabled=${Boolean(obstacle)} @click=${playing ? pause : play}>
        ${icon(toggle)}${playing ? "Pause" : "Play"}
      </button>
      <button data-repeats title="One epoch" ?disabled=${Boolean(obstacle)} @click=${step}>
        ${icon("step")}<span>Step</span>
      </button>
      <button title="Back to the first weights" @click=${reset}>${icon("reset")}<span>Reset</span></button>
    </div>
    <div class="epochs number">${score && plan ? epochs(Number(plan.settings.epochs)) : waiting()}</div>
    <div class="marks number">
      ${mark("train", "Training", score?.train.accuracy)} ${mark("test", "Test", score?.test.accuracy)}
    </div>
    <p class="refusal" role="alert">${trouble || nothing}</p>
  </div>`;
}

/** For a link to other settings, which would otherwise change things out of sight. */
export function goToPlay() {
  scrollTo(0, 0);
  /** @type {HTMLElement | null} */ (document.querySelector(".lab .primary"))?.focus();
}

/** @param {number} last */
function epochs(last) {
  return html`<span><span class="quiet">Epoch</span>
      <output aria-label="Epoch" aria-live="off">${epochOf()}</output> <span class="quiet">of ${last}</span></span>
    <progress aria-hidden="true" max=${last} .value=${epochOf()}></progress>`;
}

function waiting() {
  if (lab.obstacle || state.python === "failed") return nothing;
  const [words, share] =
    state.python === "loading"
      ? ["Loading Python", state.progress.fraction]
      : ["Drawing", lab.drawn];
  return html`<span class="quiet">${words}…</span><progress aria-label=${words} .value=${share}></progress>`;
}

/**
 * @param {string} side
 * @param {string} name
 * @param {number} [accuracy]
 */
function mark(side, name, accuracy) {
  return html`<div class=${side}>
    <span aria-hidden="true">${name}</span>
    <output aria-label="${name} accuracy" aria-live="off">${accuracy === undefined ? "–" : percent(accuracy)}</output>
  </div>`;
}
