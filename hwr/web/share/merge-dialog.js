/** The dialog in which files are picked and links pasted, and in which each is reported on. */

import { html, nothing } from "lit-html";
import { dropped, grouped, pick } from "../project/given.js";
import { createProject } from "../project/projects.js";
import { newNotice, state } from "../state.js";
import { openDialog, redrawDialog } from "../views/dialog.js";
import { icon } from "../views/icons.js";
import { sentence } from "../views/translation.js";
import { element } from "../views/view.js";
import { counted, quoted } from "../words.js";
import { linksIn, merge, sourcesIn } from "./merging.js";

const ICONS = /** @type {const} */ ({ added: "check", nothing: "minus", refused: "close" });

/** It lasts while its project is open, so that a teacher can see whose answer has come. */
let batch = newBatch();
/** @type {import("../project/files.js").Progress | null} Of the folder or zip being read. */
let progress = null;

function newBatch() {
  const reports = /** @type {import("./merging.js").Report[]} */ ([]);
  return { project: state.project?.id, reports, waiting: 0, links: 0, forTesting: false, hint: "" };
}

export function showMerging() {
  if (batch.project !== state.project?.id) batch = newBatch();
  batch.hint = "";
  openDialog(`Merge into ${quoted(state.project?.name ?? "")}`, content);
}

/**
 * A folder of projects is a class's answers, and each gets a report of its own.
 * @param {import("../project/given.js").Entry[]} entries
 */
export async function mergeFiles(entries) {
  const shown = entries.filter(({ path }) => !path.includes("/."));
  const isClass = shown.length && shown.every(({ path }) => /^[^/]*\/[^/]*\.hwr\.json$/.test(path));
  const given = isClass ? shown.map(({ file }) => file) : await grouped(entries);
  await mergeAll((await Promise.all(given.map(sourcesIn))).flat());
}

/** @param {import("../state.js").Drawing[]} drawings */
export async function mergeOpenedLink(drawings) {
  showMerging();
  const name = `Link ${++batch.links}`;
  await mergeAll([{ name, signer: name, read: async () => ({ drawings, isProject: true }) }]);
}

function mergeLinks() {
  const box = /** @type {HTMLTextAreaElement} */ (element("links"));
  const links = linksIn(box.value, batch.links + 1);
  batch.links += links.length;
  batch.hint = links.length ? "" : "Paste some links first. Each has #share in it.";
  if (links.length) box.value = "";
  void mergeAll(links);
}

/** @param {import("./merging.js").Source[]} sources */
async function mergeAll(sources) {
  const mine = batch;
  mine.waiting += sources.length;
  redrawDialog();
  /** @param {import("./merging.js").Report} report */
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
  return html`<div id="merging" class="stack" @drop=${drop}>
    <label class="stack" for="links">Links</label>
    <textarea id="links" rows="3" translate="no" autocapitalize="off" autocorrect="off" spellcheck="false"
      placeholder="Paste any number of links, with or without the messages around them"></textarea>
    <label class="row">
      <input type="checkbox" .checked=${batch.forTesting}
        @change=${(/** @type {any} */ { target }) => Object.assign(batch, { forTesting: target.checked })} />
      Only test on them
    </label>
    <div class="row">
      <button class="primary" @click=${mergeLinks}>${icon("merge")}Merge</button>
      <button data-first @click=${() => pick(mergeFiles)}>${icon("folder")}Choose files</button>
      <button @click=${() => pick(mergeFiles, { folder: true })}>Choose a folder</button>
    </div>
    ${state.project?.starter && !state.examples.length ? emptyInstead() : nothing}
    <p role="status" class=${batch.hint ? "refusal" : ""}>${batch.hint || standing()}</p>
    ${
      progress
        ? html`<div class="row under-way">
            <progress aria-label="Progress" value=${progress.done}></progress>
            <button @click=${progress.cancel}>Cancel</button>
          </div>`
        : nothing
    }
    ${batch.reports.length ? html`<ul class="plain reports" aria-label="Report">${batch.reports.map(item)}</ul>` : nothing}
  </div>`;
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

function standing() {
  const { reports, waiting } = batch;
  if (waiting) return `Merging… ${waiting} to go.`;
  if (!reports.length) return "";
  const count = (/** @type {string} */ outcome) =>
    reports.filter((r) => r.outcome === outcome).length;
  const parts = [
    `${count("added")} merged`,
    count("nothing") && `${count("nothing")} with nothing new`,
    count("refused") && `${count("refused")} refused`,
  ];
  const hands = new Set(state.examples.map(({ writer }) => writer || null)).size;
  const total = `${counted(state.examples.length, "drawing")} by ${counted(hands, "writer")}`;
  return `${parts.filter(Boolean).join(", ")}. The project has ${total}.`;
}

/** @param {import("./merging.js").Report} report */
function item({ name, text, outcome }) {
  return html`<li class=${outcome}>
    ${icon(ICONS[outcome])}<span><b>${sentence(name)}</b> ${sentence(text)}</span>
  </li>`;
}
