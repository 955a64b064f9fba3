/** The card with the text, which shows the passages and turns typing into changes to them. */

import { html, nothing } from "lit-html";
import { pictureButtons } from "../pictures/choosing.js";
import { textOf } from "../project/passages.js";
import { state } from "../state.js";
import { icon } from "../views/icons.js";
import { announce, view } from "../views/view.js";
import { counted } from "../wording.js";
import { type } from "./line.js";
import { editBetween } from "./typing.js";

export function showTextBox() {
  const box = document.createElement("textarea");
  Object.assign(box, { id: "text", rows: 5, dir: "auto", spellcheck: false, translate: false });
  Object.assign(box, {
    autocapitalize: "off",
    placeholder: "What you write appears here. You can type here too.",
  });
  box.addEventListener("input", () => type(box.value, box.selectionEnd));
  let copied = "";

  async function copy() {
    const text = textOf(state.passages);
    try {
      await navigator.clipboard.writeText(text);
      copied = text;
      announce("Copied.");
      redraw();
    } catch {
      box.select(); // ready to copy by hand
    }
  }

  const redraw = view("your-text", ["passages", "project"], () => {
    const text = textOf(state.passages);
    const words = text.match(/\S+/g)?.length;
    box.readOnly = !state.project;
    follow(box, text.replace(/\r\n?/g, "\n")); // as a text box does
    return html`<div class="row">
        <h2><label for="text">Your text</label></h2>
        <span class="quiet number">${words ? counted(words, "word") : nothing}</span>
        <button class="copy" ?disabled=${!text} @click=${copy}>
          ${text && copied === text ? html`${icon("check")}Copied` : html`${icon("copy")}Copy`}
        </button>
      </div>
      ${box}
      ${pictureButtons("read", "Read a picture")}`;
  });
}

/**
 * Changes only what differs, so the caret stays, and scrolls that into sight.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 */
function follow(box, text) {
  if (box.value === text) return;
  const { from, to, inserted } = editBetween(box.value, text);
  const isTyping = document.activeElement === box;
  const wasAtEnd = box.selectionStart === box.value.length;
  box.setRangeText(inserted, from, to, "preserve");
  if (wasAtEnd) box.setSelectionRange(text.length, text.length);
  if (isTyping && !wasAtEnd) return;
  const rowsAfter = text.slice(from + inserted.length).split("\n").length - 1;
  const below = rowsAfter * Number.parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTop = box.scrollHeight - box.clientHeight - below;
}
