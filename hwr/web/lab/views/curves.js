/** Accuracy and loss, epoch by epoch, over the test curves of earlier runs. */

import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { percent } from "../../wording.js";
import { isComparable, taskOf } from "../history.js";
import { epochOf, lab } from "../lab.js";
import { sides } from "./settings.js";
import { verdict } from "./verdict.js";

/** @import { Plan, Run, Score } from "../lab.js" */
/** @typedef {"accuracy" | "loss"} Measure */

/** @param {Plan} plan */
export function curvesCard({ settings }) {
  const { run, earlier } = lab;
  const { train, test } = sides();
  const compared = earlier.filter((it) => isComparable(it) && !it.hidden && it.scores.length > 1);
  const charts = () => [
    chart("accuracy", Number(settings.epochs), compared),
    // One kind of loss says nothing about another.
    chart(
      "loss",
      Number(settings.epochs),
      compared.filter((it) => it.settings.loss === settings.loss),
    ),
  ];
  return html`<section class="card lab-curves" aria-labelledby="lab-curves-title">
    <h3 id="lab-curves-title" class="unseen">Curves</h3>
    <ul class="legend plain">
      <li class="train">${key()}<b>Training</b> <span class="quiet">${train}</span></li>
      <li class="test">${key()}<b>Test</b> <span class="quiet">${test}</span></li>
    </ul>
    ${guard([run?.scores, run?.blownUp, earlier, settings, taskOf(settings)], charts)}
    <p class="remark" role="status">${verdict()}</p>
  </section>`;
}

function key() {
  return html`<svg viewBox="0 0 20 4" aria-hidden="true"><polyline points="0,2 20,2" /></svg>`;
}

/**
 * @param {Measure} measure
 * @param {number} epochs
 * @param {Run[]} compared
 */
function chart(measure, epochs, compared) {
  const scores = lab.run?.scores ?? [];
  const losses = scores.flatMap(({ train, test }) => [train.loss, test.loss]);
  const top = measure === "accuracy" ? 1 : rounded(Math.max(...losses, 0) || 1);
  /** @type {(value: number) => string} */
  const figure = (value) => (measure === "accuracy" ? percent(value) : `${+value.toPrecision(3)}`);
  /** @type {(scores: Score[], side: keyof Score) => number[][]} */
  const points = (scores, side) =>
    scores
      .slice(0, epochs + 1)
      .map((score, epoch) => [
        (100 * epoch) / epochs,
        100 - 100 * Math.min(score[side][measure] / top, 1),
      ]);
  const last = scores.at(-1);
  const leaps = lab.run?.blownUp && lab.run.settings.loss === "cross-entropy"; // the other has a ceiling
  const [name, better] = measure === "accuracy" ? ["Accuracy", "higher"] : ["Loss", "lower"];
  const summary = last
    ? `${name} at epoch ${epochOf()}: training ${figure(last.train[measure])}, test ${figure(last.test[measure])}`
    : name;
  return html`<div class="chart ${measure === "accuracy" ? "tall" : ""}" role="img" aria-label=${summary}>
    <p>
      <span><b>${name}</b> <span class="quiet">${better} is better</span></span>
      ${last && measure === "loss" ? html`<span class="number"><b class="train">${figure(last.train.loss)}</b> <b class="test">${figure(last.test.loss)}</b></span>` : nothing}
    </p>
    <div class="up number">${[top, top / 2, 0].map((value) => html`<span>${figure(value)}</span>`)}</div>
    <svg class="lines">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path class="rules" d="M0 0H100M0 25H100M0 50H100M0 75H100M0 100H100" />
        ${compared.map(({ scores }) => line(points(scores, "test"), "earlier"))}
        ${line(points(scores, "train"), "train")} ${line(points(scores, "test"), "test")}
        ${measure === "loss" && leaps ? leap(points(scores, "train"), epochs) : nothing}
      </svg>
      ${numbers(compared.map((run) => [run.number, ...(points(run.scores, "test").at(-1) ?? [])]))}
      ${last ? [dot(points(scores, "train"), "train"), dot(points(scores, "test"), "test")] : nothing}
    </svg>
    <div class="along number"><span>0</span><span>epochs</span><span>${epochs}</span></div>
  </div>`;
}

/** @type {(points: number[][], side: string) => unknown} */
const line = (points, side) =>
  svg`<polyline class=${side} points=${points.map(([x, y]) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ")} />`;

/** @type {(points: number[][], side: string) => unknown} */
const dot = (points, side) => {
  const [x, y] = points[points.length - 1];
  return svg`<circle class=${side} cx="${x}%" cy="${y}%" r="3.5" />`;
};

/**
 * The loss of a run that blew up leaves the chart.
 * @param {number[][]} points
 * @param {number} epochs
 */
function leap(points, epochs) {
  const [x, y] = points[points.length - 1];
  return svg`<polyline class="train" points="${x},${y} ${x + 100 / epochs},-12" />`;
}

/**
 * Each earlier run's number, at the end of its curve, unless a newer one's is there.
 * @param {number[][]} ends
 */
function numbers(ends) {
  return ends
    .filter(
      ([, x, y], i) =>
        !ends.slice(0, i).some(([, a, b]) => Math.abs(a - x) < 6 && Math.abs(b - y) < 8),
    )
    .map(([number, x, y]) => svg`<text x="${x}%" y="${y}%" dx="6" dy="4">${number}</text>`);
}

/**
 * The next round number, so that the axis seldom moves.
 * @param {number} value
 */
function rounded(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((round) => round * unit >= value) ?? 10);
}
