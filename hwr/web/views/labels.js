/** The labels that teach the drawing at one tap: the likely ones, and those taught before. */

import { html, noChange, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { starterOf } from "../networks.js";
import { byLabel } from "../project/examples.js";
import { state } from "../state.js";
import { teach } from "./teaching.js";
import { verbatim } from "./translation.js";
import { view } from "./view.js";

const DIGITS = [..."0123456789"];
const MOST_LIKELY = 6;
/** Signs to try, which need no keyboard. They go once the user has labels enough. */
const IDEAS = ["★", "♥", "✓", "♪"];
const ENOUGH_LABELS = 3;

export function showLabels() {
  view("labels", ["examples", "project", "guess", "penMoves"], () => {
    const starter = starterOf(state.project);
    const digits = state.project?.network === "digits-14x14" || starter === "digits";
    const readyMade = starter && !digits;
    return html`<p class="quiet">One tap teaches it this drawing:</p>
      <div class="choices">
        ${readyMade ? likely() : nothing}
        <ul class="plain chips" aria-label="Teach this drawing as">
          ${guard([state.examples, state.project], () => steady(digits ? DIGITS : []))}
        </ul>
      </div>`;
  });
}

/** Those taught have their buttons already, which stay where the hand has learned to find them. */
function likely() {
  const { guess, penMoves } = state;
  if (penMoves) return noChange;
  if (!guess || guess.words) {
    const more = html`<span>For whole lines, try <a href="#write">Write</a></span>`;
    return html`<p class="likely quiet">${guess ? more : "Likely labels appear here"}</p>`;
  }
  const labels = guess.scores.map(([label]) => label).filter((label) => !byLabel().has(label));
  return html`<ul class="plain chips likely" aria-label="Likely labels">
    ${chips(labels.slice(0, MOST_LIKELY))}
  </ul>`;
}

/**
 * The labels that do not change with the drawing.
 * @param {string[]} fixed those that the network has in any case
 */
function steady(fixed) {
  const taught = [...byLabel().keys()].filter((label) => !fixed.includes(label));
  if (state.project?.network !== "default" || state.project.assignment)
    return chips([...taught, ...fixed]);
  const ideas = taught.length < ENOUGH_LABELS ? IDEAS.filter((idea) => !taught.includes(idea)) : [];
  const lead = html`<li class="quiet ideas">Ideas</li>`;
  return [chips([...fixed, ...taught]), ideas.length ? lead : nothing, chips(ideas)];
}

/** @param {string[]} labels */
function chips(labels) {
  return labels.map((label) => {
    const count = byLabel().get(label)?.length;
    const trains = state.project?.network === "digits-14x14" && DIGITS.includes(label);
    return html`<li>
      <button @click=${() => teach(label)}>
        ${trains ? "Train " : nothing}${verbatim(label)}
        ${count ? html`<small aria-hidden="true">${count}</small>` : nothing}
      </button>
    </li>`;
  });
}
