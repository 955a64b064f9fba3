/** The Write view: a ruled pad whose ink becomes text as you go. */

import { html, nothing, render } from "lit-html";
import { Refusal, WorkerDied } from "../engine/supervisor.js";
import { NO_INK, strokesOf } from "../project/passages.js";
import { state, watch } from "../state.js";
import { closeDialog, openDialog } from "../views/dialog.js";
import { icon, iconButton } from "../views/icons.js";
import { sentence, verbatim } from "../views/translation.js";
import { announce, attempt, element, view } from "../views/view.js";
import { counted, quoted } from "../wording.js";
import { keepRoom } from "./autoscroll.js";
import { showHand } from "./hand.js";
import { canRedo, countAsUndone, isOurs, lastStep, redo, undo } from "./history.js";
import { followInk } from "./ink.js";
import { clear, erase, finishLine, lineOnPad, reopen } from "./line.js";
import * as practice from "./practice.js";
import { keepRead } from "./recognition.js";
import { showTextBox } from "./text-box.js";
import { offerAlternatives } from "./word-dialog.js";
import { isDoubtful, wordsRow } from "./words-row.js";
import { showWritten } from "./written.js";

/** @import { Passage } from "../state.js" */

/** A screen reader hears the line once the pen has rested, and not after every stroke. */
const ANNOUNCE_MS = 900;

const pad = /** @type {import("../pad/pad.js").Pad} */ (document.createElement("hwr-pad"));
/** What came of the last thing that the user did. It stands in for the hint until the next stroke. */
let message = "";
let announcing = 0;
let redraw = () => {};

export function mountWrite() {
  pad.setAttribute("aria-label", "Writing line");
  render(LAYOUT, element("write-view"));
  redraw = view("writing", ["passages", "onPad", "project", "python", "work"], desk);
  showTextBox();
  showHand(atPad(practice.beginPractice));
  showWritten((line) => atPad(() => reopen(line))());

  followInk(pad, (scratched) => say(scratched ? "Scratched out. Undo brings it back." : ""));
  keepRead(announceLater);
  queueMicrotask(() => keepRoom(pad, element("scroller")));
  addEventListener("keydown", obeyKeys);
  let project = state.project?.id;
  watch(["project"], () => {
    if (project !== state.project?.id) say("");
    project = state.project?.id;
  });
}

const LAYOUT = html`<div class="write">
  <section id="writing" class="writing" aria-label="Writing" tabindex="-1"></section>
  <section id="your-text" class="card stack"></section>
  <section id="your-hand" class="card stack" tabindex="-1"></section>
  <section id="your-lines" class="card stack" tabindex="-1"></section>
</div>`;

function desk() {
  const line = lineOnPad();
  pad.dataset.hint = line?.copies ? "Copy the sentence here" : "Write here";
  return html`<div class="headline">
      <h2>Write by hand, <em>and it types for you.</em></h2>
      <div class="guide" role="status">${line?.copies ? asking(line.copies) : nothing}</div>
    </div>
    <div id="scroller" class="scroller">
      <div class="sheet">${pad}${wordsRow(line, (word) => offerAlternatives(word, say))}</div>
    </div>
    <div class="line-foot">
      <p class="quiet ${message ? "said" : ""}">${message ? sentence(message) : hint(line)}</p>
      <div class="line-tools">
        <button data-repeats @click=${takeBack}>${icon("undo")}Undo</button>
        <button data-repeats class="redo" aria-label="Redo" title="Redo" aria-disabled=${!canRedo()}
          @click=${doAgain}>${icon("undo")}</button>
        <button class="clear" @click=${clearLine}>${icon("clear")}<span>Clear</span></button>
        <button class="primary" @click=${goOn}>
          ${line?.copies ? html`${icon("check")}Next` : html`${icon("enter")}New line`}
        </button>
      </div>
    </div>`;
}

/** @param {NonNullable<Passage["copies"]>} copies */
function asking({ sentence, number }) {
  return html`<p>
      <span class="quiet place">Copy ${number} of ${practice.ROUND}</span>
      <b>${verbatim(sentence)}</b>
    </p>
    <progress aria-label="This round" max=${practice.ROUND} .value=${number - 1}></progress>
    <button class="bare" @click=${practice.skipSentence}>Skip</button>
    ${iconButton("close", "Stop copying", practice.endPractice)}`;
}

/** @param {Passage | undefined} line */
function hint(line) {
  if (state.python === "failed") return "Your ink is kept, and will be read once Python starts.";
  if (state.work === "opening") return "Getting ready. You can write already.";
  if (!state.outputs.length && state.work === "idle") {
    return html`Nothing is taught yet. <a href="#teach">Teach it first</a>, and your ink will be read.`;
  }
  if (line?.copies) return "Write it as you usually do, and press Next.";
  if (line?.words.some(isDoubtful)) return "It is unsure of the marked words. Tap to mend.";
  if (line?.words.length) return "Tap a word to correct it. Scratch it out to delete it.";
  return "Each word appears under your ink, and in your text.";
}

/** @param {string} text */
function say(text) {
  message = text;
  if (text) announce(text);
  redraw();
}

/** @param {Passage} line */
function announceLater({ id, words }) {
  if (id !== state.onPad) return;
  const spoken = words.map((word) => word.text + (isDoubtful(word) ? " (doubtful)" : ""));
  clearTimeout(announcing);
  announcing = setTimeout(() => id === state.onPad && announce(spoken.join(" ")), ANNOUNCE_MS);
}

/**
 * For a button further down the page that puts something on the pad.
 * @param {() => void} action
 */
function atPad(action) {
  return () => {
    action();
    say("");
    element("writing").focus({ preventScroll: true });
    scrollTo({ top: 0 });
  };
}

function takeBack() {
  pad.endStroke();
  if (lastStep()) return say(`Undid ${undo()}.`);
  // The steps are forgotten in a reload, but the line on the pad can still be unwritten.
  const line = lineOnPad();
  const last = strokesOf(line).length - 1;
  if (!line || last < 0) return say("There is nothing to undo.");
  if (!isOurs(line)) return say("Another tab has changed this line since. Nothing was undone.");
  erase([last], "a stroke");
  countAsUndone();
  say("Undid a stroke.");
}

function doAgain() {
  if (canRedo()) say(`Redid ${redo()}.`);
}

function clearLine() {
  pad.endStroke();
  clear();
  say("");
}

function goOn() {
  pad.endStroke();
  const line = lineOnPad();
  if (line?.copies) return void checkCopy(line, line.copies);
  finishLine();
  say("");
  announce(`${line?.text ?? ""} New line.`);
}

/**
 * @param {Passage} line
 * @param {NonNullable<Passage["copies"]>} copies
 */
async function checkCopy({ ink }, { sentence: wanted, number }) {
  if (ink === NO_INK) return say("Copy the sentence first, or skip it.");
  const errors = await practice.testCopy().catch((error) => {
    if (!(error instanceof Refusal || error instanceof WorkerDied)) throw error;
    say(error.message);
  });
  if (!errors) return;
  const result = errors[1]
    ? `It made ${counted(errors[1], "mistake")} in that one`
    : "It read that one right";
  const ending = number < practice.ROUND ? "." : ". That was the last: thank you.";
  const teach = () => say(attempt(() => practice.teachCopy(errors)) || result + ending);
  const text = lineOnPad()?.text ?? "";
  if (!practice.seemsUnfinished(text, wanted, errors)) return teach();
  function insist() {
    closeDialog();
    teach();
  }
  openDialog(
    "Is that the whole sentence?",
    () => html`<p>${sentence(`It reads ${quoted(text)}, and the sentence is ${quoted(wanted)}`)}</p>
      <div class="row">
        <button class="primary" data-first @click=${closeDialog}>Keep writing</button>
        <button @click=${insist}>Yes, teach it</button>
      </div>`,
  );
}

/** @param {KeyboardEvent} event */
function obeyKeys(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (state.view !== "write" || target.closest("dialog")) return;
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  const isAtPad = [pad, document.body, element("writing")].includes(target);
  if (key === "y" || (key === "z" && event.shiftKey)) doAgain();
  else if (key === "z") takeBack();
  else if (event.key === "Enter" && isAtPad && !event.repeat) goOn();
  else return;
  event.preventDefault();
}
