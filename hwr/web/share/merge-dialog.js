/** The dialog in which files are picked and links pasted, and in which each is reported on. */

import { html, nothing } from "lit-html";
import { dropped, pick } from "../project/picked-files.js";
import { createProject } from "../project/projects.js";
import { newNotice, state, watch } from "../state.js";
import { openDialog, redrawDialog } from "../views/dialog.js";
import { icon } from "../views/icons.js";
import { sentence } from "../views/translation.js";
import { element } from "../views/view.js";
import { counted, listed, quoted } from "../wording.js";
import { held, merge } from "./merging.js";
import { linksIn, sourcesIn } from "./sources.js";

/** @import { Report } from "./merging.js" */
/** @import { Drawing } from "../state.js" */

const ICONS = /** @type {const} */ ({
  added: "check",
  nothing: "minus",
  gone: "undo",
  refused: "close",
});

/** It lasts while its project is open, so that a teacher can see whose answer has come. */
let batch = newBatch();
/** @type {import("../project/files.js").Progress | null} Of the folder or zip being read. */
let progress = null;

/** @type {{ drawings: Drawing[], merged: () => unknown } | null} An opened link, yet to be merged. */
let offered = null;

watch(["examples", "lines"], () => document.getElementById("merging") && redrawDialog());

/** It begins as the answers so far were merged, so that a reload does not start teaching them. */
function newBatch() {
  const others = state.examples.filter(({ writer }) => writer);
  const forTesting = others.length > 0 && others.every(({ split }) => split === "test");
  const reports = /** @type {Report[]} */ ([]);
  return { project: state.project?.id, reports, waiting: 0, links: 0, forTesting, hint: "" };
}

export function showMerging() {
  offerToMerge(null);
}

/**
 * Shows the dialog, where the user can still choose to only test on these.
 * @param {Drawing[] | null} drawings of a link that was opened
 * @param {() => unknown} [merged]
 */
export function offerToMerge(drawings, merged = () => {}) {
  const isUnderWay = batch.project === state.project?.id && batch.reports.length + batch.waiting;
  if (!isUnderWay) batch = newBatch();
  batch.hint = "";
  offered = drawings && { drawings, merged };
  openDialog(`Merge into ${quoted(state.project?.name ?? "")}`, content);
}

/** @param {import("../project/picked-files.js").Entry[]} entries */
export async function mergeFiles(entries) {
  await mergeAll(await sourcesIn(entries));
}

async function mergeLinks() {
  const box = /** @type {HTMLTextAreaElement} */ (element("links"));
  const links = linksIn(box.value, batch.links + 1);
  batch.links += links.length;
  batch.hint = links.length || offered ? "" : "Paste some links first. Each has #share in it.";
  if (links.length) box.value = "";
  if (!offered) return mergeAll(links);

  const [{ drawings, merged }, { reports }, name] = [offered, batch, `Link ${++batch.links}`];
  offered = null;
  const read = async () => ({ drawings, isProject: true });
  await mergeAll([...links, { name, signer: name, read }]);
  if (reports.some((it) => it.name === name && it.outcome !== "refused")) merged();
}

/** @param {import("./sources.js").Source[]} sources */
async function mergeAll(sources) {
  const mine = batch;
  mine.waiting += sources.length;
  redrawDialog();
  /** @param {Report} report */
  function tell(report) {
    mine.reports.push(report);
    mine.waiting--;
    show(null);
    if (report.outcome === "refused" && !document.getElementById("merging")) {
      newNotice()({ text: `${report.name}: ${report.text}`, alarming: true });
    }
  }
  await merge(sources, mine.forTesting, tell, show);
}

/** @param {typeof progress} now */
function show(now) {
  progress = now;
  redrawDialog();
}

function content() {
  /** @param {DragEvent} event */
  function drop(event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void dropped(event.dataTransfer).then(mergeFiles);
  }
  const reports = asTheyStand(batch.reports);
  return html`<div id="merging" class="stack" @drop=${drop}>
    ${offered ? aboutOffered(offered.drawings) : nothing}
    <label class="stack" for="links">Links</label>
    <textarea id="links" rows="3" translate="no" autocapitalize="off" autocorrect="off" spellcheck="false"
      placeholder="Paste any number of links, with or without the messages around them"></textarea>
    <label class="row">
      <input type="checkbox" .checked=${batch.forTesting}
        @change=${(/** @type {any} */ { target }) => Object.assign(batch, { forTesting: target.checked })} />
      Only test on them
    </label>
    <div class="row">
      <button class="primary" ?data-first=${Boolean(offered)} @click=${mergeLinks}>${icon("merge")}Merge</button>
      <button data-first @click=${() => pick(mergeFiles)}>${icon("folder")}Choose files</button>
      <button @click=${() => pick(mergeFiles, { folder: true })}>Choose a folder</button>
    </div>
    ${state.project?.starter && !state.examples.length ? emptyInstead() : nothing}
    <p role="status" class=${batch.hint ? "refusal" : ""}>${batch.hint || standing(reports)}</p>
    ${
      progress
        ? html`<div class="row under-way">
            <progress aria-label="Progress" value=${progress.done}></progress>
            <button @click=${progress.cancel}>Cancel</button>
          </div>`
        : nothing
    }
    ${reports.length ? html`<ul class="plain reports" aria-label="Report">${reports.map(item)}</ul>` : nothing}
  </div>`;
}

/** @param {Drawing[]} drawings */
function aboutOffered(drawings) {
  const writers = [...new Set(drawings.flatMap(({ writer }) => writer || []))];
  const by = writers.length ? ` by ${listed(writers, 3)}` : "";
  const what = `The link that you opened has ${counted(drawings.length, "drawing")}${by}.`;
  return html`<p>${sentence(`${what} Press Merge to add it.`)}</p>`;
}

/** @param {Report[]} reports */
function asTheyStand(reports) {
  const now = held();
  return reports.map((report) =>
    report.stands?.(now) === false ? { ...report, outcome: /** @type {const} */ ("gone") } : report,
  );
}

function emptyInstead() {
  function run() {
    createProject({ name: "Our class" });
    showMerging();
  }
  return html`<p class="quiet">
    This project can read already. To see what a network learns from these drawings alone,
    <button class="link" @click=${run}>use an empty project</button>
  </p>`;
}

/** @param {{ outcome: string }[]} reports */
function standing(reports) {
  const { waiting } = batch;
  if (waiting) return `Merging… ${waiting} to go.`;
  if (!reports.length) return "";
  const count = (/** @type {string} */ outcome) =>
    reports.filter((r) => r.outcome === outcome).length;
  const parts = [
    `${count("added")} merged`,
    count("nothing") && `${count("nothing")} with nothing new`,
    count("gone") && `${count("gone")} taken out again`,
    count("refused") && `${count("refused")} refused`,
  ];
  const hands = new Set(state.examples.map(({ writer }) => writer || null)).size;
  const total = `${counted(state.examples.length, "drawing")} by ${counted(hands, "writer")}`;
  return `${parts.filter(Boolean).join(", ")}. The project has ${total}.`;
}

/** @param {{ name: string, text: string, outcome: keyof typeof ICONS }} report */
function item({ name, text, outcome }) {
  const said =
    outcome === "gone" ? html`Since undone or deleted: <s>${sentence(text)}</s>` : sentence(text);
  return html`<li class=${outcome}>
    ${icon(ICONS[outcome])}<span><b>${sentence(name)}</b> ${said}</span>
  </li>`;
}
