/** The page's one dialog, and the parts that are most often shown in it. */

import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { state, watch } from "../state.js";
import { iconButton } from "./icons.js";
import { sentence } from "./translation.js";
import { attempt, element } from "./view.js";

const dialog = /** @type {HTMLDialogElement} */ (element("dialog"));

/** @type {{ title: string, content: () => unknown } | null} */
let shown = null;

watch(["projects", "project"], redrawDialog);
watch(["arriving"], () => state.arriving && closeDialog());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  shown = null;
  redrawDialog();
});
// The content fills the dialog, so only a press on the backdrop has the dialog as its target.
dialog.addEventListener("mousedown", (event) => event.target === dialog && closeDialog());

/**
 * @param {string} title
 * @param {() => unknown} content
 */
export function openDialog(title, content) {
  shown = { title, content };
  redrawDialog();
  if (!dialog.open) dialog.showModal();
  const first = /** @type {HTMLElement | null} */ (
    dialog.querySelector("[data-first], .tile button")
  );
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
}

export function closeDialog() {
  dialog.close();
}

export function redrawDialog() {
  const body = () => html`<div class="stack">
    <div class="dialog-head">
      <h2 id="dialog-title">${sentence(shown?.title ?? "")}</h2>
      ${iconButton("close", "Close", closeDialog)}
    </div>
    ${shown?.content()}
  </div>`;
  render(shown ? keyed(shown, body()) : nothing, element("dialog-content"));
}

/**
 * A form of one field, for a dialog. It shows a refusal beside the field and keeps what was typed.
 * @param {object} form
 * @param {string} form.prompt
 * @param {string} form.value
 * @param {string} form.verb
 * @param {(typed: string) => void} form.accept
 * @param {Iterable<string>} [form.choices]
 * @param {boolean} [form.focused] off, a tablet's keyboard stays away until it is wanted
 */
export function textForm({ prompt, value, verb, accept, choices = [], focused = true }) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function submit(event) {
    event.preventDefault();
    const refusal = attempt(() => accept(event.target.typed.value));
    /** @type {HTMLElement} */ (event.target.querySelector(".refusal")).textContent = refusal;
  }
  return html`<form @submit=${submit}>
    <div class="field">
      <label for="typed">${prompt}</label>
      <input id="typed" type="text" translate="no" dir="auto" list="choices" value=${value} ?data-first=${focused}
        autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" />
      <button class="primary">${verb}</button>
    </div>
    <datalist id="choices" translate="no">${[...choices].map((c) => html`<option value=${c}></option>`)}</datalist>
    <p class="refusal" role="alert"></p>
  </form>`;
}

/**
 * A tile that is one button. The picture and the small print stand outside the button, which is
 * stretched over them, so that its name is the title alone.
 * @param {object} tile
 * @param {unknown} tile.picture
 * @param {string} tile.title
 * @param {string} tile.about
 * @param {() => unknown} tile.run
 */
export function tile({ picture, title, about, run }) {
  const id = `about-${title.replaceAll(" ", "-")}`;
  return html`<div class="tile">
    <span class="picture" aria-hidden="true">${picture}</span>
    <button aria-describedby=${id} @click=${closing(run)}>${title}</button>
    <span id=${id} class="quiet">${about}</span>
  </div>`;
}

/** @param {() => unknown} run */
export function closing(run) {
  return () => {
    closeDialog();
    run();
  };
}
