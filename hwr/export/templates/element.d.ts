import type * as exported from "./index.js";

export type Stroke = [x: number, y: number][];
export type Recognizer = Pick<
  typeof exported,
  "canRead" | "predict" | "transcribe" | "transcribeAsync"
>;

/** They bubble. */
export interface HandwritingEvents {
  /** One character was read, after a stroke. */
  guess: CustomEvent<exported.Guess & { strokes: Stroke[] }>;
  /** The line on the pad was read, after a stroke, Undo or Clear. */
  text: CustomEvent<exported.Transcript & { strokes: Stroke[] }>;
  /** What was on the pad is final, and the pad is empty again. */
  next: CustomEvent<{ text: string; strokes: Stroke[] }>;
}

/**
 * `<hwr-input>`: a pad to write on.
 *
 * Attributes:
 * - `for`: the id of an input or a textarea to fill
 * - `name`, `required`, `disabled`: as for any control of a form
 * - `mode="character"`: one character at a time, where it could read a line
 * - `language`: one that the export carries, such as "fr"; "none" for codes; "auto" if left out
 * - `pause`: the milliseconds of rest after which it does Next by itself
 * - `placeholder`, `pad-label`: the empty pad's text, and its accessible name
 *
 * Slots, for other words: `undo`, `clear`, `next` and `keys`.
 *
 * Styles: `--hwr-height`, `--hwr-ink`, `--hwr-pen`, `--hwr-paper`, `--hwr-edge`, `--hwr-radius` and
 * `--hwr-accent`; the parts `pad`, `tools`, `value`, `button`, `undo`, `clear` and `next`.
 */
export interface HandwritingInput extends HTMLElement {
  /** The text that it had, and then what the ink says. Changing it empties the pad. */
  value: string;
  /** The ink on the pad, which is 1000 units high. */
  strokes: Stroke[];
  /** What `predict` and `add` need to know of the pad. */
  readonly surface: { height: number };
  /** The module that reads. It is this package's, until it is set to another export. */
  recognizer: Recognizer;

  /** Takes back a stroke, or else a Clear or a Next. */
  undo(): void;
  /** Takes away the ink, and what it said. */
  clear(): void;
  /** Keeps what the ink says, and empties the pad for more. */
  next(): void;

  addEventListener<K extends keyof AllEvents>(
    type: K,
    listener: (this: HandwritingInput, event: AllEvents[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...given: Parameters<HTMLElement["addEventListener"]>): void;
  removeEventListener<K extends keyof AllEvents>(
    type: K,
    listener: (this: HandwritingInput, event: AllEvents[K]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...given: Parameters<HTMLElement["removeEventListener"]>): void;
}

type AllEvents = HTMLElementEventMap & HandwritingEvents;

declare global {
  interface HTMLElementTagNameMap {
    "hwr-input": HandwritingInput;
  }
}
