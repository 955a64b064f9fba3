/** The open note's whole text, to type in and to copy. */

import { html, nothing } from "lit-html";
import { typeText } from "../notes/editing.js";
import { openNote, openPages, textOf } from "../notes/pages.js";
import { rest } from "../notes/scheduler.js";
import { editBetween } from "../notes/typing.js";
import { memoised } from "../notes/words.js";
import { state } from "../state.js";
import { icon } from "../views/icons.js";
import { announce } from "../views/view.js";
import { counted } from "../wording.js";
import { redraw, say } from "./ui-state.js";

/** Characters. Chromium builds all of a box anew for any change, which at this length delays a key. */
const LONG = 10_000;

const box = document.createElement("textarea");
Object.assign(box, { id: "text", rows: 4, dir: "auto", spellcheck: false, translate: false });
Object.assign(box, {
  autocapitalize: "off",
  placeholder: "All of the note's text appears here. You can type here too.",
});
box.addEventListener("input", () => {
  typeText(box.value, box.selectionEnd);
  redraw();
});
box.addEventListener("focus", () => redraw());
box.addEventListener("blur", () => rest("keys"));

let copied = "";

const countWords = memoised((words) => words.filter(({ text }) => text).length);

/** @returns {Promise<boolean>} whether the browser allowed it */
export async function copyText() {
  const text = textOf(openPages());
  try {
    await navigator.clipboard.writeText(text.replaceAll("\f", "\n"));
    copied = text;
    announce("Copied.");
    redraw();
    return true;
  } catch {
    box.select();
    say("The browser did not allow copying. The text is selected, so copy it yourself.");
    return false;
  }
}

export function textBox() {
  const text = textOf(openPages());
  const words = openPages().reduce((count, page) => count + countWords(page.words), 0);
  box.readOnly = !state.project || Boolean(openNote().copies);
  const mustWait = text.length > LONG && document.activeElement?.closest(".proof-lines textarea");
  if (!mustWait) follow(text.replace(/\r\n?/g, "\n")); // as a text box does
  return html`<div class="card-head">
      <h2><label for="text">Your text</label></h2>
      <span class="quiet number">${words ? counted(words, "word") : nothing}</span>
      <button class="copy" ?disabled=${!words} @click=${copyText}>
        ${words && copied === text ? html`${icon("check")}Copied` : html`${icon("copy")}Copy`}
      </button>
    </div>
    ${box}`;
}

/**
 * Changes only what differs, so the caret stays.
 * @param {string} text
 */
function follow(text) {
  if (box.value === text) return;
  const { from, to, inserted } = editBetween(box.value, text);
  const wasAtEnd = box.selectionStart === box.value.length;
  box.setRangeText(inserted, from, to, "preserve");
  if (wasAtEnd) box.setSelectionRange(text.length, text.length);
}
