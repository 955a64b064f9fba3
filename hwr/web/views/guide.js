/** Guided teaching, as the page shows it: the dialog that begins it, and the line above the pad. */

import { html, nothing } from "lit-html";
import { assigned, endAssignment, skipAssigned } from "../project/assignment.js";
import { beginGuide, followGuide, setGuide, skip, standing } from "../project/guide.js";
import { SETS } from "../project/sets.js";
import { state } from "../state.js";
import { counted, listed, quoted } from "../wording.js";
import { closeDialog, openDialog, textForm } from "./dialog.js";
import { icon, iconButton } from "./icons.js";
import { offerSharing } from "./sharing.js";
import { sentence } from "./translation.js";
import { element, view } from "./view.js";

export function offerGuide() {
  /** @param {string} typed */
  function accept(typed) {
    beginGuide(typed);
    closeDialog();
    element("pad").focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }
  /** @param {string} labels */
  function fill(labels) {
    /** @type {HTMLInputElement} */ (element("typed")).value = labels;
  }
  const sets = Object.entries(SETS).map(
    ([name, labels]) => html`<button @click=${() => fill(labels)}>${name}</button>`,
  );
  openDialog(
    "Teach a set",
    () => html`<p>
        Name the labels, with commas or spaces between them. The page asks you to draw each in turn,
        and then those that the network still gets wrong.
      </p>
      ${textForm({ prompt: "Labels", value: "", verb: "Start", accept })}
      <div class="row"><span class="quiet">For example</span>${sets}</div>`,
  );
}

export function showGuide() {
  followGuide();
  view("guide", ["guide", "project", "examples", "python"], () => {
    if (!state.guide) return assignment();
    const { question, end } = standing(state.guide);
    return html`${question ? asking(question) : ending(end)}
      ${iconButton("close", "End guided teaching", () => setGuide(null))}`;
  });
}

/** The same for a list of labels that came in a link. */
function assignment() {
  const standing = assigned();
  if (!standing) return nothing;
  const { label, done, total } = standing;
  const close = iconButton("close", "End guided teaching", endAssignment);
  if (!label) {
    return html`<p><b>Done</b><span class="quiet">${`${done} of ${total}`}</span></p>
      <button class="primary" @click=${offerSharing}>Send them back</button>${close}`;
  }
  return html`<p>
      <b>${sentence(`Draw ${quoted(label)}`)}</b>
      <span class="quiet">${`${done + 1} of ${total} · Then press Add`}</span>
    </p>
    <progress aria-label="Drawings done" max=${total} .value=${done}></progress>
    <button class="bare" @click=${() => skipAssigned(label)}>Skip</button>${close}`;
}

/** @param {import("../project/guide.js").Question} question */
function asking({ label, round, place, length, mistakenFor }) {
  const again = mistakenFor ? `Mixed up with ${quoted(mistakenFor)}` : "Once more, as a test";
  return html`<p>
      <b>${sentence(`Draw ${quoted(label)}`)}</b>
      <span class="quiet">${sentence(`${place + 1} of ${length} · ${round ? again : "Then press Add"}`)}</span>
    </p>
    <progress aria-label="This round" max=${length} .value=${place}></progress>
    <button class="bare" @click=${skip}>Skip</button>`;
}

/** @param {import("../project/guide.js").End | undefined} end */
function ending(end) {
  if (!end && state.python === "failed") return html`<p><b>No test until Python starts</b></p>`;
  if (!end) return html`<p><b>Reading your drawings…</b></p>`;
  const { known, skipped, unsettled } = end;
  if (unsettled.length) {
    return html`<p>
      <b>${sentence(`It is still unsure of ${listed(unsettled, 2)}`)}</b>
      <span class="quiet">Try shapes that differ more.</span>
    </p>`;
  }
  if (!known) {
    return html`<p>
      <b>Nothing is left to draw</b>
      <span class="quiet">${`You ${skipped ? "skipped" : "deleted"} every label.`}</span>
    </p>`;
  }
  return html`${icon("check")}<p>
    <b>Done: it knows ${counted(known, "label")}</b>
    <span class="quiet">${skipped ? `You skipped ${skipped}.` : "It read a new drawing of each one right."}</span>
  </p>`;
}
