/** A quality report in words and a table. */

import { html, nothing } from "lit-html";
import { state } from "../state.js";
import { alphabetically, counted, listed, quoted } from "../wording.js";
import { exampleButton } from "./gallery.js";
import { accuracy } from "./hands.js";
import { prepareToTeach } from "./teaching.js";
import { sentence, verbatim } from "./translation.js";

/** @import { Report } from "../engine/measuring.js" */

const MOST_ROWS = 12;

const ONE_HAND = "It may well read other people worse: merge their drawings to find out.";
const KNOWN_HANDS = "That network had learned from the same writers.";

/**
 * @param {Report} report
 * @param {unknown} unseen what was found on test drawings and other hands, if there are any
 */
export function findings(report, unseen) {
  const { tested, untested, weakest } = report;
  if (weakest === null) return unseen ?? html`<p>Add some examples of your own to measure.</p>`;
  const next = html`<p>
    <button @click=${() => prepareToTeach(weakest)}>
      <span>${sentence(`Draw ${quoted(weakest)} next`)}</span>
    </button>
  </p>`;
  if (!tested) return html`<p>Add a second example to measure.</p>${unseen}${next}`;
  return html`
    ${unseen ? html`<h3>On its own examples</h3>` : nothing} ${accuracy(report)}
    <p class="quiet">
      Each example was read by a network that was trained without it. ${unseen ? KNOWN_HANDS : ONE_HAND}
      ${untested.length ? sentence(`Add a second example to measure ${listed(untested)}.`) : nothing}
    </p>
    ${unseen} ${next} ${mixedUp(report)} ${suspects(report)} ${confusionTable(report)}`;
}

/** @param {Report} report */
function mixedUp(report) {
  const pairs = report.mixedUp.map(
    ([[one, other], count]) =>
      html`<li>${sentence(`${quoted(one)} and ${quoted(other)}`)} <span class="quiet">${counted(count, "time")}</span></li>`,
  );
  return pairs.length ? html`<h3>Mixed up</h3><ul class="plain pairs">${pairs}</ul>` : nothing;
}

/** @param {Report} report */
function suspects(report) {
  const items = report.suspects.flatMap(({ id, looksLike }) => {
    const example = state.examples.find((other) => other.id === id);
    if (!example) return [];
    const words = `Taught as ${quoted(example.label)}, but looks like ${quoted(looksLike)}`;
    return html`<li>${exampleButton(example, "Move or delete this example")}<span>${sentence(words)}</span></li>`;
  });
  if (!items.length) return nothing;
  return html`<h3>Perhaps under the wrong label</h3><ul class="plain suspects">${items}</ul>`;
}

/** @param {Report} report */
function confusionTable({ confusion }) {
  const all = new Set(confusion.map(([label]) => label));
  const mistakes = confusion
    .filter(([label, answer]) => label !== answer)
    .sort((a, b) => b[2] - a[2]);
  const involved = mistakes.flatMap(([label, answer]) => [label, answer ?? label]);
  const worstFirst = new Set([...involved.filter((label) => all.has(label)), ...all]);
  const rows = [...worstFirst].slice(0, MOST_ROWS).sort(alphabetically);

  const cells = confusion.filter(([label]) => rows.includes(label));
  const counts = new Map(cells.map(([label, answer, n]) => [JSON.stringify([label, answer]), n]));
  const columns = [...new Set([...rows, ...cells.map(([, answer]) => answer)])];
  /** @param {string} label */
  const row = (label) => html`<tr>
    <th scope="row">${verbatim(label)}</th>
    ${columns.map((answer) => {
      const count = counts.get(JSON.stringify([label, answer]));
      return html`<td class=${count ? (label === answer ? "right" : "wrong") : ""}>${count}</td>`;
    })}
  </tr>`;
  return html`<h3>Confusion table</h3>
    <p class="quiet">
      A row is what you drew, and a column is what it read.
      ${all.size > MOST_ROWS ? `It shows ${MOST_ROWS} labels, among them the most mixed up.` : nothing}
    </p>
    <div class="confusion" role="region" aria-label="Confusion table" tabindex="0">
      <table class="number">
        <thead><tr>
          <td></td>${columns.map((answer) => html`<th scope="col">${verbatim(answer ?? "?")}</th>`)}
        </tr></thead>
        <tbody>${rows.map(row)}</tbody>
      </table>
    </div>`;
}
