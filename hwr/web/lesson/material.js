/** Says which drawings the lesson's networks learn from, and which are left out. */

import { html } from "lit-html";
import { state } from "../state.js";
import { counted } from "../wording.js";
import { course, useOwn, usingOwn } from "./course.js";
import { part } from "./parts.js";
import { toggle } from "./widgets/controls.js";

function words() {
  if (!course?.own) {
    const offer = state.examples.length ? "" : " Teach the page anything, and they use that too.";
    return `The networks here learn from fifty digits that come with the lesson.${offer}`;
  }
  const { own, drawings, labels, omitted } = course;
  const digits = drawings > own ? ` and ${counted(drawings - own, "digit")} of the lesson's` : "";
  const rest = omitted
    ? ` Beside the digits there is room for your first ten labels, which leaves out ${omitted}.`
    : "";
  return `The networks here learn ${labels.length} labels from ${own} of your drawings${digits}. They
    take the newest five of each label, and repeat a drawing if there are fewer.${rest}`;
}

export const material = part(
  () => html`<div class="material">
    <p class="quiet">${words()}</p>
    ${state.examples.length ? toggle("Use my drawings", usingOwn, useOwn) : ""}
  </div>`,
);
