/** The choice of the language that settles the reader's doubts. */

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { LANGUAGES, nameOf, needLanguage } from "../engine/languages.js";
import { NO_INK } from "../project/passages.js";
import { state } from "../state.js";
import { lineOnPad, useLanguage } from "./line.js";
import { skipSentence } from "./practice.js";

const NONE = "none";

export function languageChoice() {
  const chosen = state.project?.language ?? NONE;
  /** @type {(value: string, name: string, code?: string) => unknown} */
  const option = (value, name, code) =>
    html`<option value=${value} lang=${code ?? "en"} translate=${code ? "no" : "yes"}
      .selected=${live(value === chosen)}>${name}</option>`;
  return html`<div class="language">
    <label for="language">Language</label>
    <select id="language" aria-describedby="language-note" @change=${choose}>
      ${option("auto", "Automatic")}
      ${LANGUAGES.map((code) => option(code, nameOf(code, code), code))}
      ${option(NONE, "None, for codes")}
    </select>
    <p id="language-note" class="quiet" role="status">${note(chosen)}</p>
  </div>`;
}

/** @param {Event & { target: HTMLSelectElement }} event */
function choose({ target }) {
  const language = target.value === NONE ? null : target.value;
  useLanguage(language);
  if (lineOnPad()?.ink === NO_INK) skipSentence();
  needLanguage(language).catch(() => {}); // The note tells of a failure.
}

/** @param {string} chosen */
function note(chosen) {
  if (chosen === NONE) return "It goes by the ink alone.";
  if (chosen === "auto") {
    const failed = LANGUAGES.filter((code) => state.languages[code] === "failed");
    if (failed.length) return notLoaded(failed);
    return "It works out the language, which settles what the ink leaves in doubt.";
  }
  if (state.languages[chosen] === "failed") return notLoaded([chosen]);
  return chosen === "en" || state.languages[chosen]
    ? `${nameOf(chosen)} settles what the ink leaves in doubt.`
    : `Loading ${nameOf(chosen)}. You can write already.`;
}

/** @param {string[]} codes */
function notLoaded(codes) {
  const names = codes.map((code) => nameOf(code)).join(", ");
  return `${names} did not load. It reads all the same, and keeps trying.`;
}
