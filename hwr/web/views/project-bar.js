/** The open project's name, and the way to a new one. */

import { html } from "lit-html";
import { createProject } from "../project/projects.js";
import { state } from "../state.js";
import { openDialog, tile } from "./dialog.js";
import { icon } from "./icons.js";
import { showProjects } from "./projects.js";
import { view } from "./view.js";

const BEGINNINGS = [
  { title: "Empty", starter: null, picture: "☆ → ♪", about: "Knows only what you teach it." },
  { title: "Digits", starter: "digits", picture: "1 2 3", about: "Already reads 0 to 9." },
  { title: "Letters", starter: "letters", picture: "a b c", about: "Already reads a to z." },
];

export function showProjectBar() {
  view("project-bar", ["project"], () => {
    const name = state.project?.name ?? "";
    return html`
      <button class="bare" aria-label="Projects and files: ${name}" @click=${showProjects}>
        ${icon("folder")}<bdi class="clipped">${name}</bdi>
      </button>
      <button @click=${offerBeginnings}>${icon("plus")}<span>New project</span></button>`;
  });
}

function offerBeginnings() {
  openDialog(
    "Start with",
    () => html`<div class="beginnings">${BEGINNINGS.map(beginning)}</div>
      <p class="quiet">You can teach more to any of them. Your other projects stay as they are.</p>`,
  );
}

/** @param {(typeof BEGINNINGS)[number]} choice */
function beginning({ starter, ...words }) {
  const run = () => createProject({ name: starter ? words.title : "My symbols", starter });
  return tile({ ...words, run });
}
