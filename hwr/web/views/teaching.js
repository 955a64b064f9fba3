/** Giving the drawing on the pad its label: by typing one, or by tapping one that exists. */

import { html, nothing } from "lit-html";
import { addExample, byLabel, takeBack } from "../project/examples.js";
import { state, watch } from "../state.js";
import { alphabetically, counted, quoted } from "../words.js";
import { attempt, element, view } from "./view.js";

/** @import { Example } from "../state.js" */

const DIGITS = [..."0123456789"];

const field = () => /** @type {HTMLInputElement} */ (element("label"));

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
  element("pad").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

/** @param {import("../pad/pad.js").Pad} pad */
export function showTeaching(pad) {
  /** @type {Example | null} */
  let added = null;
  let refusal = "";
  let shownFor = "";

  /** @param {string} label */
  function teach(label) {
    refusal = attempt(() => {
      added = addExample(label, pad.strokes);
      pad.strokes = [];
    });
    redraw();
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    teach(field().value);
  }

  /** @param {Example} example */
  function undoAdding(example) {
    takeBack([example]);
    if (!pad.strokes.length) pad.strokes = JSON.parse(example.ink);
  }

  function message() {
    if (refusal) return html`<span class="refusal">${refusal}</span>`;
    const example = state.examples.findLast(({ id }) => id === added?.id);
    if (!example) return choices().length ? "Or tap a label to teach it this drawing:" : nothing;
    const count = counted(byLabel().get(example.label)?.length ?? 0, "example");
    return html`<span class="clipped">${quoted(example.label)} now has ${count}.</span>
      <button class="link" @click=${() => undoAdding(example)}>Take back</button>`;
  }

  /** @param {string} label */
  function chip(label) {
    const count = byLabel().get(label)?.length;
    const trains = state.project?.network === "digits-14x14" && DIGITS.includes(label);
    return html`<li>
      <button @click=${() => teach(label)}>
        <bdi class="clipped">${trains ? `Train ${label}` : label}</bdi>
        ${count ? html`<small aria-hidden="true">${count}</small>` : nothing}
      </button>
    </li>`;
  }

  const redraw = view(
    "teaching",
    ["examples"],
    () => html`<form class="field" @submit=${submit}>
        <label for="label">Label</label>
        <input id="label" type="text" dir="auto" placeholder="A letter, word or emoji" enterkeyhint="done"
          autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" />
        <button class="primary">Add</button>
      </form>
      <p class="message quiet" role="status">${message()}</p>
      <ul class="plain chips" aria-label="Teach this drawing as">${choices().map(chip)}</ul>`,
  );

  // Training replaces the outputs many times a second, nearly always with the same labels.
  watch(["outputs", "project"], () => {
    const key = JSON.stringify([state.project?.network, state.outputs]);
    if (key !== shownFor) redraw();
    shownFor = key;
  });

  pad.addEventListener("ink", () => {
    if (!pad.drawing || !(refusal || added)) return;
    [refusal, added] = ["", null];
    redraw();
  });

  // The pad takes no focus from the pointer, so Enter after drawing often lands on the page.
  document.addEventListener("keydown", (event) => {
    const onNothing = event.target === document.body || event.target === pad;
    if (event.key === "Enter" && onNothing && state.view === "teach") {
      element("teaching").querySelector("form")?.requestSubmit();
    }
  });
}

/** The labels that can be tapped: those taught, and those that the network has anyway. */
function choices() {
  const digits = state.project?.network === "digits-14x14" ? DIGITS : [];
  return [...new Set([...digits, ...state.outputs, ...byLabel().keys()])].sort(alphabetically);
}
