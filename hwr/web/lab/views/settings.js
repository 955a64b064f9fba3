/** The two cards of knobs: what it learns from, and how. */

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { thumbnail } from "../../views/thumbnail.js";
import { counted } from "../../wording.js";
import { lab, settings } from "../lab.js";
import { explanation, knob } from "./controls.js";

const LEARNING = "activation loss optimiser rate batch distortions decay epochs".split(" ");
const RARE = "seed first_weights biases shuffle thickness margin".split(" ");

export function dataCard() {
  const simulated = settings().data !== "project";
  const keys = ["data", "drawings", ...(simulated ? ["writers"] : []), "holdout", "noise"];
  return html`<section class="card lab-data" aria-labelledby="lab-data-title" tabindex="-1">
    <div class="row spread">
      <h3 id="lab-data-title">Data</h3>
      ${simulated ? html`<span class="tag">Simulated hands</span>` : nothing}
    </div>
    <div class="samples" aria-hidden="true">${guard([lab.drawings], samples)}</div>
    <div class="knobs">${keys.map((key) => knob("data", key))}</div>
    ${explanation("data", simulated ? "A program wrote these, not people. Each row is one hand, in a style of its own." : "The examples of the open project. Those marked for testing are never learned.")}
  </section>`;
}

function samples() {
  return lab.drawings?.samples.map(
    (row) => html`<div>${row.map((strokes) => thumbnail(strokes))}</div>`,
  );
}

/** What each side of the run is made of. */
export function sides() {
  const { drawings, run } = lab;
  if (!drawings || !run) return { train: "", test: "" };
  const noun = run.settings.data === "project" ? "writer" : "hand";
  return {
    train: `${counted(drawings.train, "drawing")} by ${counted(drawings.writers, noun)}`,
    test:
      run.settings.holdout === "writers"
        ? `${counted(drawings.test, "drawing")} by ${counted(drawings.testWriters, "stranger")}`
        : counted(drawings.test, "held-out drawing"),
  };
}

export function learningCard() {
  return html`<section class="card lab-learning" aria-labelledby="lab-learning-title">
    <h3 id="lab-learning-title">Learning</h3>
    <div class="knobs">${LEARNING.map((key) => knob("learning", key))}</div>
    <details>
      <summary>More settings</summary>
      <div class="knobs">${RARE.map((key) => knob("learning", key))}</div>
    </details>
    ${explanation("learning", "Change one thing at a time. The last run stays, to compare with.")}
  </section>`;
}
