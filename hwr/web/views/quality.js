/** How good the network really is. It is measured only while this is open. */

import { html, nothing } from "lit-html";
import { measure, measureUnseen } from "../engine/measuring.js";
import { newest } from "../engine/newest.js";
import { networkOf, networksOf } from "../networks.js";
import { state, watch } from "../state.js";
import { percent } from "../wording.js";
import { findings } from "./findings.js";
import { hasUnseen, unseenFindings } from "./hands.js";
import { view } from "./view.js";

/** @import { Report, Unseen } from "../engine/measuring.js" */

export function showQuality() {
  let open = false;
  let done = 0;
  let results = noResults();
  /** @type {typeof results | null} Shown, faded, until it is replaced, so that nothing jumps. */
  let outdated = null;

  /** @param {Event & { target: HTMLDetailsElement }} event */
  function toggle(event) {
    open = event.target.open;
    void measureWhatIsMissing();
  }

  function compare() {
    results.compared = new Map();
    void measureWhatIsMissing();
  }

  const measureWhatIsMissing = newest(async () => {
    const mine = results;
    /** @param {number} share */
    function goOn(share) {
      const moved = Math.abs(share - done) >= 0.01;
      if (moved) done = share;
      if (moved) redraw();
      return open && state.view === "teach" && results === mine;
    }
    if (!goOn(0) || !mine.network) return;
    mine.report ??= await measure(mine.network, false, goOn);
    redraw();
    if (mine.report && hasUnseen()) mine.unseen ??= await measureUnseen(goOn);
    redraw();
    for (const network of mine.compared ? networksOf(state.project) : []) {
      const report = mine.compared?.get(network) ?? (await measure(network, true, goOn));
      if (!report) return;
      mine.compared?.set(network, report);
      redraw();
    }
  });

  const redraw = view("quality", ["python"], () => {
    const failed = state.python === "failed";
    const stale = results.report || failed ? null : outdated;
    const { report, unseen, compared } = stale ?? results;
    const bar = html`<progress aria-label="Measuring" .value=${done}></progress>`;
    const waiting = failed
      ? html`<p class="quiet">Nothing can be measured until Python starts.</p>`
      : html`<p class="quiet">Measuring…</p>${bar}`;
    const button = html`<p><button @click=${compare}>Compare the networks</button></p>`;
    return html`<details @toggle=${toggle}>
      <summary><h2>How good is it?</h2></summary>
      ${stale ? html`<p class="again quiet">Measuring again…</p>` : nothing}
      <div class="stack" ?inert=${stale} aria-hidden=${Boolean(stale)}>
        ${report ? findings(report, unseen ? unseenFindings(unseen) : hasUnseen() ? waiting : null) : waiting}
        ${report?.tested ? (compared ? comparison(compared, bar) : button) : nothing}
      </div>
    </details>`;
  });

  watch(["examples", "lines", "project", "work", "view", "python"], () => {
    const { examples, lines } = state;
    const same = results.examples === examples && results.lines === lines;
    if (!same || results.network !== state.project?.network) {
      if (results.report) outdated = results;
      if (results.project !== state.project?.id || !open) outdated = null;
      results = noResults();
      redraw();
    }
    void measureWhatIsMissing();
  });
}

function noResults() {
  return {
    examples: state.examples,
    lines: state.lines,
    project: state.project?.id,
    network: state.project?.network,
    report: /** @type {Report | null} */ (null),
    unseen: /** @type {Unseen | null} */ (null),
    compared: /** @type {Map<string, Report> | null} */ (null),
  };
}

/**
 * @param {Map<string, Report>} reports
 * @param {unknown} bar shows the progress of the one under way
 */
function comparison(reports, bar) {
  const rows = networksOf(state.project).map((network, index) => {
    const report = reports.get(network);
    const waiting = html`<td colspan="2">${index === reports.size ? bar : "waiting"}</td>`;
    return html`<tr><th scope="row">${networkOf(network, null).name}</th>${report ? score(report) : waiting}</tr>`;
  });
  return html`<h3>The networks on your drawings</h3>
    <table class="comparison number"><tbody>${rows}</tbody></table>
    <p class="quiet">
      Each learns from your examples alone, with no ready-made set, and from a few hundred at most.
    </p>`;
}

/** @param {Report} report */
function score({ right, tested }) {
  if (!tested) return html`<td colspan="2">needs a second example</td>`;
  return html`<td><meter aria-hidden="true" .value=${right / tested}></meter></td>
    <td>${percent(right / tested)} <span class="quiet">${right} of ${tested}</span></td>`;
}
