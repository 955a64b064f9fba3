/** The Lab: design a network, train it, and see how it does on drawings that it never learned. */

import { html, nothing, render } from "lit-html";
import { watch } from "../state.js";
import { loadStyles } from "../views/view.js";
import { addressOf, keepAddress } from "./address.js";
import { recallRuns } from "./history.js";
import { IDEAS } from "./ideas.js";
import { changes, epochOf, lab } from "./lab.js";
import { keepRunning } from "./runner.js";
import { curvesCard } from "./views/curves.js";
import { designCard } from "./views/design.js";
import { misreadCard, neuronsCard } from "./views/findings.js";
import { scheme } from "./views/picture.js";
import { runsCard } from "./views/runs.js";
import { dataCard, learningCard } from "./views/settings.js";
import { goToPlay, transport } from "./views/transport.js";
import { trialCard } from "./views/trial.js";

function template() {
  const { plan, run } = lab;
  return html`<div class="lab ${epochOf() < 0 || run?.blownUp ? "outdated" : ""}">
    <div class="headline">
      <h2>Design a network, train it, <em>and test it on what it has never seen.</em></h2>
    </div>
    ${transport()}
    ${
      plan
        ? html`<div class="cards">
            <div class="watching">${curvesCard(plan)} ${designCard(plan)}</div>
            <div class="choosing">${dataCard()} ${learningCard()}</div>
            <div class="looking">${trialCard()} ${neuronsCard()} ${misreadCard()}</div>
            <div class="comparing">${runsCard()} ${ideasCard()}</div>
          </div>`
        : nothing
    }
  </div>`;
}

function ideasCard() {
  return html`<section class="card lab-ideas" aria-labelledby="lab-ideas-title">
    <h3 id="lab-ideas-title">Things to try</h3>
    <ul class="plain">
      ${IDEAS.map(
        ({ name, query, next }) => html`<li>
          <a href=${addressOf(query)} @click=${goToPlay}>${name}</a>
          <span class="quiet">${next}</span>
        </li>`,
      )}
    </ul>
  </section>`;
}

/** @param {HTMLElement} element */
export async function mountLab(element) {
  await loadStyles(new URL("./styles/lab.css", import.meta.url));
  let due = false;
  function redraw() {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      render(template(), element);
    });
  }
  changes.addEventListener("change", redraw);
  scheme.addEventListener("change", redraw);
  watch(["python", "progress", "project"], redraw);
  recallRuns();
  keepRunning();
  keepAddress();
}
