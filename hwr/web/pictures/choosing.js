/** The ways to hand the page a picture. All the rest loads when one comes. */

import { html } from "lit-html";
import { state } from "../state.js";
import { openDialog } from "../views/dialog.js";
import { icon } from "../views/icons.js";

/** @typedef {"read" | "teach"} Purpose */

const picker = document.createElement("input");

/** @param {File} file */
export function isPicture({ type, name }) {
  return /^image\/(?!svg)/.test(type) || /\.hei[cf]$/i.test(name);
}

/**
 * Settles when the user has done with it.
 * @param {File} file
 * @param {Purpose} purpose
 */
export async function openPicture(file, purpose = state.view === "teach" ? "teach" : "read") {
  await (await import("./dialog.js")).showPicture(file, purpose);
}

/**
 * @param {Purpose} purpose
 * @param {string} name
 */
export function pictureButtons(purpose, name) {
  return html`<div class="row picture-buttons">
    <button @click=${() => choose(purpose, false)}>${icon("picture")}${name}</button>
    <button class="camera" @click=${() => choose(purpose, true)}>${icon("camera")}Take a photo</button>
    <span class="quiet">or drop or paste one</span>
  </div>`;
}

export function offerSheet() {
  openDialog(
    "Teach from paper",
    () => html`<p class="sheet-sample" aria-hidden="true" translate="no">${[..."☆☆☆☆→→→→♪♪♪♪"].map((sign) => html`<span>${sign}</span>`)}</p>
      <p>Draw each symbol a few times, in a row of its own, with clear space around each. Photograph
        the sheet, and name the rows. The photo stays on this device, and is not kept.</p>
      ${pictureButtons("teach", "Choose a picture")}`,
  );
}

/**
 * @param {Purpose} purpose
 * @param {boolean} byCamera
 */
function choose(purpose, byCamera) {
  document.body.append(Object.assign(picker, { type: "file", accept: "image/*", hidden: true }));
  picker.toggleAttribute("capture", byCamera);
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) void openPicture(file, purpose);
  };
  picker.click();
}
