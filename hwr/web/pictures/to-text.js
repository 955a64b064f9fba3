/** The rows of a picture become written lines, which are read and corrected like any other. */

import { html } from "lit-html";
import { call } from "../engine/supervisor.js";
import { PAD_UNITS } from "../pad/pad.js";
import { newPassage, textOf } from "../project/passages.js";
import { state } from "../state.js";
import { closeDialog } from "../views/dialog.js";
import { announce } from "../views/view.js";
import { counted } from "../wording.js";
import { commit, stored } from "../write/history.js";

/** @import { Row, Use } from "./dialog.js" */

/** @type {Use} */
export const reading = {
  title: "Read a picture",
  offer: "Read it as text instead",
  rowsOf: (strokes) => call("pictures.lines", { strokes, height: PAD_UNITS }),
  found: (rows) => `Found ${counted(rows.length, "row")} of writing.`,
  form: ({ rows }, footer) =>
    footer(html`<button class="primary" @click=${() => read(rows)}>Read</button>`),
};

/** @param {Row[]} rows */
function read(rows) {
  const project = state.project?.id;
  if (!project) return;
  const isOnNewRow = textOf(state.passages).endsWith("\n");
  const lines = rows.map(({ ink }, number) =>
    newPassage(project, { ink, traced: true, unread: true, breaks: number > 0 || !isOnNewRow }),
  );
  commit("reading a picture", lines.map(stored), { onPad: lines[0].id });
  closeDialog();
  location.hash = "write";
  announce(`Reading ${counted(lines.length, "row")} into your text.`);
}
