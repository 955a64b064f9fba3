/** Choosing the network, training it by hand, and watching its error fall. */

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { stopTraining, train } from "../engine/trainer.js";
import { NETWORKS } from "../networks.js";
import { changeProject } from "../project/projects.js";
import { state } from "../state.js";
import { view } from "./view.js";

/** @type {Record<string, import("../engine/trainer.js").How>} What a press of Train does. */
const TRAINING = { default: "afresh", "letters-12x12": "endless", "digits-14x14": "further" };

export function showTraining() {
  view("training", ["project", "examples", "work", "curve"], () => {
    const network = state.project?.network ?? "default";
    const busy = state.work === "training" || state.work === "stopping";
    const able = state.examples.length > 0 && state.work !== "opening";
    const press = () => (busy ? stopTraining() : train(TRAINING[network]));
    return html`
      <h2>The network</h2>
      <div class="field">
        <select aria-label="Network" .value=${live(network)} @change=${choose}>
          ${[...NETWORKS.keys()].map((name) => html`<option ?selected=${name === network}>${name}</option>`)}
        </select>
        <button class="train" ?disabled=${!able && !busy} @click=${press}>${busy ? "Stop" : "Train"}</button>
      </div>
      <p class="quiet">${NETWORKS.get(network)} ${starterNote(network)}</p>
      ${state.curve.points.length ? progress() : nothing}
      ${
        network !== "default" && able
          ? html`<p><button class="link" @click=${() => train("afresh")}>Start again from random weights</button></p>`
          : nothing
      }`;
  });
}

/** @param {Event & { target: HTMLSelectElement }} event */
function choose(event) {
  if (state.project) changeProject(state.project.id, { network: event.target.value });
}

/** @param {string} network */
function starterNote(network) {
  const starter = state.project?.starter;
  if (!starter || network === "default") return nothing;
  return `It learns from your examples alone, without the ready-made ${starter}.`;
}

function progress() {
  const { points } = state.curve;
  const [[, first], [epochs, last]] = [points[0], points[points.length - 1]];
  const losses = points.map(([, loss]) => loss);
  // The default network starts from its examples, nearly right, so its fall is small.
  const [highest, least] = [Math.max(...losses), Math.min(...losses)];
  const lowest = Math.max(0, least - (highest - least) / 4);
  const line = points.map(([epoch, loss]) => [
    ((epoch / (epochs || 1)) * 100).toFixed(2),
    (100 - ((loss - lowest) / (highest - lowest || 1)) * 100).toFixed(2),
  ]);
  return html`
    <div class="plot">
      <div class="scale quiet number" aria-hidden="true">
        <span>${figure(highest)}</span><span>${lowest ? figure(lowest) : 0}</span>
      </div>
      <svg class="curve" viewBox="0 0 100 100" preserveAspectRatio="none" role="img"
        aria-label="The loss curve: the error after each epoch">
        <polygon points="0,100 ${line.join(" ")} 100,100" />
        <polyline points=${line.join(" ")} />
      </svg>
    </div>
    <dl class="figures number">
      <div><dt>Initial error</dt><dd>${figure(first)}</dd></div>
      <div><dt>Current error</dt><dd>${figure(last)}</dd></div>
      <div><dt>Epochs</dt><dd>${epochs.toLocaleString("en")}</dd></div>
    </dl>`;
}

/** @param {number} loss */
function figure(loss) {
  return loss > 0 && loss < 0.0001 ? loss.toExponential(1) : loss.toFixed(4);
}
