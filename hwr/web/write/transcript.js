/**
 * The project's text. The line on the pad is always its end, so that what is written is stored
 * stroke by stroke, and there is nothing to press before copying or leaving.
 */

import { changeProject } from "../project/projects.js";
import { state } from "../state.js";

export class Transcript {
  /** The end of the text that belongs to the line on the pad, with its line break. */
  #tail = "";

  get text() {
    return state.project?.text ?? "";
  }

  /** @param {string} line */
  showLine(line) {
    const { text } = this;
    const before = text.endsWith(this.#tail)
      ? text.slice(0, text.length - this.#tail.length)
      : text;
    this.#tail = line && before && !before.endsWith("\n") ? `\n${line}` : line;
    this.#store(before + this.#tail);
  }

  finishLine() {
    this.#tail = "";
  }

  /**
   * @param {string} typed
   * @returns {boolean} whether the line on the pad is still the end of the text
   */
  edit(typed) {
    this.#store(typed);
    return typed.endsWith(this.#tail);
  }

  /** @param {string} text */
  #store(text) {
    if (state.project && text !== this.text) changeProject(state.project.id, { text });
  }
}
