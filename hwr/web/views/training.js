/** Choosing the network, training it by hand, and watching its error fall. */

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { stopTraining, train } from "../engine/trainer.js";
import { NETWORKS, networkOf, networksOf, starterOf } from "../networks.js";
import { changeProject } from "../project/projects.js";
import { state } from "../state.js";
import { percent } from "../wording.js";
import { view } from "./view.js";

/** @typedef {import("../state.js").Curve["points"]} Points */

/** @type {Record<string, import("../engine/trainer.js").How>} Others go "further". */
const TRAINING = { default: "afresh", "letters-12x12": "endless" };

/** A run that takes less than this share off the error has no curve worth showing. */
const LEAST_FALL = 0.25;

export function showTraining() {
  /** The last curve stays while the next run begins, so that nothing jumps. */
  let shown = { subject: "", points: state.curve.points };

  view("training", ["project", "examples", "lines", "work", "curve"], () => {
    const { id, network = "default", starter } = state.project ?? {};
    const busy = state.work === "training" || state.work === "stopping";
    const able = state.examples.length + state.lines.length > 0 && state.work !== "opening";
    const press = () => (busy ? stopTraining() : train(TRAINING[network] ?? "further"));
    const { points } = state.curve;
    const [subject, telling] = [`${id} ${network}`, tells(points, network)];
    if (telling || !busy || subject !== shown.subject) {
      shown = { subject, points: telling ? points : [] };
    }
    const options = networksOf(state.project).map(
      (key) =>
        html`<option value=${key} ?selected=${key === network}>${networkOf(key, starter).name}</option>`,
    );
    return html`
      <h2>The network</h2>
      <div class="field">
        <select aria-label="Network" .value=${live(network)} @change=${choose}>${options}</select>
        <button class="train" ?disabled=${!able && !busy} @click=${press}>${busy ? "Stop" : "Train"}</button>
      </div>
      <p class="quiet">${networkOf(network, starter).about} ${starterNote()}</p>
      <p class="quiet"><a href=${inLab(network)}>${network === "default" ? "Design a network of your own" : "Change this network"} in the Lab</a></p>
      ${
        network !== "default" && able
          ? html`<p><button class="link" @click=${() => train("afresh")}>Start again from random weights</button></p>`
          : nothing
      }
      ${shown.points.length ? progress(shown.points) : nothing}`;
  });
}

/**
 * Watching a classic network learn is what it is for. A pre-trained one often starts out right.
 * @param {Points} points
 * @param {string} network
 */
function tells(points, network) {
  return points.length > 1 && (network !== "default" || fall(points) >= LEAST_FALL);
}

/** @param {Points} points */
function fall(points) {
  return 1 - points[points.length - 1][1] / points[0][1] || 0;
}

/** @param {Event & { target: HTMLSelectElement }} event */
function choose(event) {
  const design = networksOf(state.project).find((network) => !NETWORKS.has(network));
  if (state.project) changeProject(state.project.id, { network: event.target.value, design });
}

/** @param {string} network */
function inLab(network) {
  const data = state.examples.length > 2 ? ["data=project"] : [];
  const design =
    network === "default" ? [] : [NETWORKS.has(network) ? `preset=${network}` : network];
  return `#lab?${[...data, ...design].join("&")}`;
}

function starterNote() {
  if (!state.project?.starter || starterOf(state.project)) return nothing;
  return `It learns from your examples alone, without what the project came with.`;
}

/** @param {Points} points */
function progress(points) {
  const [[, first], [epochs, last]] = [points[0], points[points.length - 1]];
  return html`
    <figure class="plot">
      <figcaption>
        <b class="number">${fall(points) > 0 ? `Its error fell by ${percent(fall(points))}` : "Its error has not fallen"}</b>
        <span class="quiet">The error is how far its answers are from your labels. An epoch is one pass through your examples.</span>
      </figcaption>
      ${lossCurve(points)}
    </figure>
    <dl class="figures number">
      <div><dt>Initial error</dt><dd>${figure(first)}</dd></div>
      <div><dt>Current error</dt><dd>${figure(last)}</dd></div>
      <div><dt>Epochs</dt><dd>${epochs.toLocaleString("en")}</dd></div>
    </dl>`;
}

/** @param {Points} points */
export function lossCurve(points) {
  const [epochs] = points[points.length - 1];
  const highest = Math.max(...points.map(([, loss]) => loss));
  const line = points.map(([epoch, loss]) => [
    ((epoch / (epochs || 1)) * 100).toFixed(2),
    (100 - (loss / (highest || 1)) * 100).toFixed(2),
  ]);
  return html`<svg class="curve" viewBox="0 0 100 100" preserveAspectRatio="none" role="img"
    aria-label="The loss curve: the error after each epoch">
    <polygon points="0,100 ${line.join(" ")} 100,100" />
    <polyline points=${line.join(" ")} />
  </svg>`;
}

/** @param {number} loss */
function figure(loss) {
  return loss > 0 && loss < 0.0001 ? loss.toExponential(1) : loss.toFixed(4);
}
