/** Reads a line between the page's other work, but at once if a form is about to need it. */

/** @import { Recognizer, Stroke } from "../templates/element.js" */
/** @import { ReadOptions, Transcript } from "../templates/index.js" */

export class Reading {
  #underWay = new AbortController();
  #atOnce;

  /**
   * @param {Recognizer} recognizer
   * @param {Stroke[]} strokes
   * @param {ReadOptions} options
   * @param {(transcript: Transcript) => void} use Called once, unless the reading is dropped.
   */
  constructor(recognizer, strokes, options, use) {
    const { signal } = this.#underWay;
    /** @param {() => Transcript} transcript */
    const end = (transcript) => {
      if (signal.aborted) return;
      this.drop();
      use(transcript());
    };
    this.#atOnce = () => end(() => recognizer.transcribe(strokes, options));

    recognizer.transcribeAsync(strokes, { ...options, signal }).then(
      (transcript) => end(() => transcript),
      (error) => signal.aborted || reportError(error),
    );
    for (const type of ["click", "keydown", "submit"]) {
      addEventListener(type, (event) => maySubmit(event) && this.finish(), {
        capture: true,
        signal,
      });
    }
  }

  finish() {
    this.#atOnce();
  }

  drop() {
    this.#underWay.abort();
  }
}

/**
 * A form is validated before it fires "submit", and a script may send it on any button's click.
 * @param {Event} event
 */
function maySubmit(event) {
  if (event.type === "submit") return true;
  if (event instanceof KeyboardEvent) return event.key === "Enter";
  const path = event.composedPath().filter((target) => target instanceof Element);
  if (path.some((element) => element.localName === "hwr-input")) return false;
  return path.some((element) => element.matches("button, [type=submit], [type=button]"));
}
