/** Every example, by label, with the means to move, rename and delete. */

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { offerSheet } from "../pictures/choosing.js";
import {
  byLabel,
  deleteExample,
  deleteLabel,
  isForTesting,
  keepForTesting,
  moveExample,
  renameLabel,
} from "../project/examples.js";
import { state, watch } from "../state.js";
import { alphabetically, counted, quoted } from "../wording.js";
import { closeDialog, closing, openDialog, textForm } from "./dialog.js";
import { icon, iconButton } from "./icons.js";
import { thumbnail } from "./thumbnail.js";
import { sentence, verbatim } from "./translation.js";
import { attempt, view } from "./view.js";

/** @import { Example } from "../state.js" */

// Only so much is drawn until more is asked for, so a huge project is as quick as a small one.
const LABELS_AT_A_TIME = 30;
const FIRST_EXAMPLES = 8;
const MORE_EXAMPLES = 48;
/** Another project goes to Python first, for at most so long. It trains while the rows are drawn. */
const HEAD_START_MS = 120;

/** @param {import("../pad/pad.js").Pad} pad */
export function showGallery(pad) {
  let labelsShown = LABELS_AT_A_TIME;
  /** @type {Map<string, number>} */
  const examplesShown = new Map();
  /** @type {Map<string, Example[]>} A deleted label keeps its row for now, so the rest stay put. */
  const deleted = new Map();

  const redraw = view("gallery", [], () => {
    const groups = [...new Map([...deleted, ...byLabel()])];
    groups.sort(([one], [other]) => alphabetically(one, other));
    const hidden = groups.length - labelsShown;
    const tests = state.examples.filter(isForTesting).length;
    const total =
      `${counted(state.examples.length, "drawing")} of ${counted(byLabel().size, "label")}` +
      (tests ? `, ${tests.toLocaleString("en")} for testing` : "");
    return html`
      <div class="row spread">
        <h2>Your examples</h2>
        <span class="quiet">${groups.length ? total : nothing}</span>
      </div>
      ${groups.length ? nothing : html`<p class="quiet">${NOTHING_YET}</p>`}
      <button class="link from-paper" @click=${offerSheet}>${icon("camera")}Teach from paper</button>
      <ul class="plain groups">${repeat(groups.slice(0, labelsShown), ([label]) => label, group)}</ul>
      ${hidden > 0 ? html`<button @click=${moreLabels}>Show more (${hidden} to go)</button>` : nothing}`;
  });

  function closeUp() {
    if (!deleted.size) return;
    deleted.clear();
    redraw();
  }

  pad.addEventListener("pointerdown", closeUp);
  let project = state.project?.id;
  let waiting = 0;
  function show() {
    clearTimeout(waiting);
    waiting = 0;
    redraw();
  }
  watch(["project", "examples"], () => {
    const isAnother = project !== state.project?.id;
    project = state.project?.id;
    if (isAnother) deleted.clear();
    for (const label of deleted.keys()) if (byLabel().has(label)) deleted.delete(label);
    if (isAnother && state.examples.length) waiting ||= setTimeout(show, HEAD_START_MS);
    else show();
  });
  watch(["work"], () => waiting && state.work !== "opening" && setTimeout(show));

  function moreLabels() {
    labelsShown += LABELS_AT_A_TIME;
    redraw();
  }

  /** @param {[string, Example[]]} entry */
  function group([label, examples]) {
    const shown = examplesShown.get(label) ?? FIRST_EXAMPLES;
    const older = Math.max(0, examples.length - shown);
    function moreExamples() {
      examplesShown.set(label, shown + MORE_EXAMPLES);
      redraw();
    }
    const more = html`<button class="bare quiet" aria-label="Show ${older} older of ${label}"
      @click=${moreExamples}>+${older}</button>`;
    function remove() {
      deleted.set(label, examples);
      deleteLabel(label);
    }
    const gone = !byLabel().has(label);
    const name = html`${verbatim(label)} <small class="count">${examples.length}</small>`;
    const tools = html`${iconButton("rename", `Rename ${label}`, () => askNewName(label))}
      ${iconButton("delete", `Delete all of ${label}`, remove)}`;
    return html`<li class=${gone ? "deleted" : ""} tabindex="-1">
      ${gone ? html`<s class="label">${name}</s>` : html`<h3 class="label">${name}</h3>`}
      <div class="examples" ?inert=${gone} aria-hidden=${gone}>
        ${older ? more : nothing}
        ${repeat(
          examples.slice(older),
          ({ id }) => id,
          (example, i) => exampleButton(example, `Example ${older + i + 1} of ${label}`),
        )}
      </div>
      <div class="group-tools quiet">${gone ? "Deleted" : tools}</div>
    </li>`;
  }
}

const NOTHING_YET =
  "Drawings that you add appear here. One example of a label is enough to start; three are plenty.";

/**
 * A small picture that opens the example, to move or delete it.
 * @param {Example} example
 * @param {string} name
 */
export function exampleButton(example, name) {
  return html`<button class="example ${isForTesting(example) ? "for-testing" : ""}"
    aria-label=${isForTesting(example) ? `${name}, for testing` : name} @click=${() => showExample(example)}>
    ${guard([example.ink], () => picture(example))}
  </button>`;
}

/** @param {Example} example */
function picture({ ink }) {
  try {
    return thumbnail(JSON.parse(ink));
  } catch {
    return "?"; // Damaged in storage. It stays in the gallery, so that it can be deleted.
  }
}

/** @param {Example} example */
function showExample(example) {
  /** @param {string} typed */
  function accept(typed) {
    moveExample(example, typed);
    closeDialog();
  }
  function remove() {
    attempt(() => deleteExample(example)); // If another tab was first, the wish is met.
    closeDialog();
  }
  const choices = [...byLabel().keys()];
  const mark = closing(() => keepForTesting([example], !isForTesting(example)));
  openDialog(
    `Example of ${quoted(example.label)}`,
    () => html`<div class="preview">${picture(example)}</div>
      ${example.writer ? html`<p class="quiet by">${sentence(`By ${quoted(example.writer)}`)}</p>` : nothing}
      ${textForm({ prompt: "Move to", value: "", verb: "Move", accept, choices, focused: false })}
      <div class="row spread">
        <button @click=${mark}>${isForTesting(example) ? "Train on it" : "Only test on it"}</button>
        <button class="danger" @click=${remove}>Delete example</button>
      </div>`,
  );
}

/** @param {string} label */
function askNewName(label) {
  /** @param {string} typed */
  function accept(typed) {
    renameLabel(label, typed);
    closeDialog();
  }
  openDialog(`Rename ${quoted(label)}`, () =>
    textForm({ prompt: "New name", value: label, verb: "Rename", accept }),
  );
}
