/** Giving the drawing on the pad its label. */

import { html, nothing } from "lit-html";
import { isCatchingUp } from "../engine/trainer.js";
import { readsText } from "../networks.js";
import { addExample, byLabel, takeBack } from "../project/examples.js";
import { answer, askedLabel, newNameOf, takeAnswerBack } from "../project/guide.js";
import { tidied } from "../project/limits.js";
import { state, watch } from "../state.js";
import { counted, quoted } from "../wording.js";
import { offerGuide } from "./guide.js";
import { icon } from "./icons.js";
import { sentence } from "./translation.js";
import { attempt, element, view } from "./view.js";

/** @import { Pad } from "../pad/pad.js" */
/** @import { Example } from "../state.js" */

const field = () => /** @type {HTMLInputElement} */ (element("label"));
const pad = () => /** @type {Pad} */ (element("pad"));

/** @type {Example | null} The last one, until the next drawing begins. */
let added = null;
let refusal = "";
let redraw = () => {};

export function offerToTeach() {
  field().focus();
  field().select();
}

/**
 * Sets everything up for the next example of `label`.
 * @param {string} label
 */
export function prepareToTeach(label) {
  field().value = label;
  pad().focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

/**
 * Adds the drawing on the pad.
 * @param {string} label
 */
export function teach(label) {
  refusal = attempt(() => {
    const { strokes } = pad();
    const [{ examples, lines }, asked] = [state, askedLabel()];
    added = addExample(label, strokes);
    if (state.guide && added.label === asked) void answer(added.id, strokes, { examples, lines });
    pad().strokes = [];
  });
  redraw();
}

export function showTeaching() {
  redraw = view("teaching", ["examples", "work", "outputs"], template);
  queueMicrotask(keepFieldCurrent);

  pad().addEventListener("ink", () => {
    if (!pad().drawing || !(refusal || added)) return;
    [refusal, added] = ["", null];
    redraw();
  });

  // The pad takes no focus from the pointer, so Enter after drawing often lands on the page.
  document.addEventListener("keydown", (event) => {
    const onNothing = event.target === document.body || event.target === pad();
    if (event.key === "Enter" && onNothing && state.view === "teach") teach(field().value);
  });
}

function template() {
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    teach(field().value);
  }
  const example = added && state.examples.findLast(({ id }) => id === added?.id);
  return html`<h2>Teach your own sign</h2>
    <form class="field" @submit=${submit}>
      <label for="label">Label</label>
      <input id="label" type="text" dir="auto" placeholder="Any text or emoji" enterkeyhint="done"
        autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" />
      <button class="primary">Add</button>
    </form>
    <button class="link guided" @click=${offerGuide}>${icon("list")}Teach a set</button>
    <p class="message quiet" role="status">
      <span class=${refusal ? "refusal" : ""}>${sentence(refusal || progress(example))}</span>
      ${example ? html`<button class="link" @click=${() => undoAdding(example)}>Take back</button>` : nothing}
    </p>`;
}

/** @param {Example | null | undefined} example the one just added */
function progress(example) {
  const learning = isCatchingUp() && state.project?.network === "default";
  if (!example) return learning ? "Learning…" : "Draw it, then type or tap its label.";
  const count = byLabel().get(example.label)?.length ?? 0;
  const again =
    count === 1 && !state.guide && !state.project?.assignment ? " Draw it again to try it." : "";
  const isLearned = state.work !== "opening" && state.work !== "stopping" && !learning;
  const isWriting = readsText(state.project) && isLearned && !state.outputs.includes(example.label);
  if (isWriting) return `The ink spells ${quoted(example.label)}, so it was learned as writing.`;
  const next = learning ? " Learning…" : again;
  return `${quoted(example.label)} now has ${counted(count, "example")}.${next}`;
}

/** @param {Example} example */
function undoAdding(example) {
  refusal = "";
  takeBack([example]);
  takeAnswerBack(example.id);
  if (!pad().strokes.length) pad().strokes = JSON.parse(example.ink);
}

/** The field holds what the guide asks for, and follows its label through a rename, in any tab. */
function keepFieldCurrent() {
  let asked = "";
  watch(["guide", "project", "examples"], () => {
    const label = askedLabel() ?? "";
    if (label !== asked) field().value = label;
    asked = label;
  });

  let before = byLabel();
  watch(["examples"], () => {
    const renamed = newNameOf(tidied(field().value), before);
    if (renamed && !asked) field().value = renamed;
    before = byLabel();
  });
}
