/** `<hwr-input>`, which templates/element.d.ts describes. */

import { recognizer } from "exported:recognizer";
import { PAD_UNITS } from "../../web/pad/pad.js";
import { announceChange, fieldOf, fill, spaceIn, textFor } from "./field.js";
import { Reading } from "./scheduling.js";
import { made, shadowOf } from "./shadow.js";

/** @import { Recognizer, Stroke } from "../templates/element.js" */

/** In the browser's own words, and its user's language. */
const MISSING = made("input", { required: "" }).validationMessage;

class HandwritingInput extends HTMLElement {
  static formAssociated = true;
  static observedAttributes = ["placeholder", "pad-label", "required", "mode", "language"];

  #internals = this.attachInternals();
  #shadow = shadowOf(this);
  #pad = this.#shadow.pad;
  /** @type {Recognizer} */
  #recognizer = recognizer;
  /** The text that was there before the ink on the pad. */
  #kept = "";
  /** What that ink says. */
  #said = "";
  /** The value, as the element last gave it out. */
  #filled = "";
  #isFilling = false;
  /** @type {{kept: string, strokes: Stroke[]}[]} Before each Clear and Next. */
  #earlier = [];
  /** @type {Reading | undefined} */
  #reading;
  #resting = 0;
  #connection = new AbortController();

  constructor() {
    super();
    this.#internals.role = "group";
    this.#pad.addEventListener("ink", () => {
      clearTimeout(this.#resting);
      if (!this.#pad.drawing) this.#read();
    });
    for (const type of ["pointerdown", "keydown"]) {
      this.#pad.addEventListener(type, () => this.#catchUp(), { capture: true });
    }
  }

  connectedCallback() {
    // A script that ran before this module did has set these on the element itself.
    for (const name of ["recognizer", "value", "strokes"].filter((n) => Object.hasOwn(this, n))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#connection = new AbortController();
    const options = { capture: true, signal: this.#connection.signal };
    this.getRootNode().addEventListener("input", (event) => this.#noteTyping(event), options);
    this.#internals.ariaLabel = fieldOf(this)?.labels?.[0]?.textContent ?? null;
    this.#show();
  }

  disconnectedCallback() {
    this.#connection.abort();
    clearTimeout(this.#resting);
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "mode" || name === "language") this.#readAgain();
    else this.#show();
  }

  formResetCallback() {
    this.#beginWith(fieldOf(this)?.defaultValue ?? "");
  }

  /** @param {boolean} disabled */
  formDisabledCallback(disabled) {
    this.#pad.inert = disabled;
    this.#shadow.tools.inert = disabled;
  }

  get value() {
    const needsSpace = this.#readsLines && this.#said && /\S$/.test(this.#kept);
    return this.#kept + (needsSpace ? spaceIn(fieldOf(this)) : "") + this.#said;
  }

  set value(given) {
    const text = String(given ?? "");
    if (text === this.value) return; // A framework hands back what it was just told.
    this.#beginWith(text);
    this.#publish();
  }

  get strokes() {
    return this.#pad.strokes;
  }

  set strokes(strokes) {
    this.#catchUp();
    this.#pad.strokes = strokes;
  }

  get surface() {
    return { height: PAD_UNITS };
  }

  get recognizer() {
    return this.#recognizer;
  }

  set recognizer(other) {
    this.#recognizer = other;
    this.#readAgain();
  }

  undo() {
    this.#catchUp();
    const earlier = this.strokes.length ? undefined : this.#earlier.pop();
    if (earlier) this.#kept = earlier.kept;
    this.#pad.strokes = earlier?.strokes ?? this.strokes.slice(0, -1);
  }

  clear() {
    this.#catchUp();
    if (this.strokes.length) this.#emptyPad(this.#kept);
  }

  next() {
    this.#catchUp();
    this.#pad.endStroke();
    this.#reading?.finish();
    const piece = { text: this.#said, strokes: this.strokes };
    if (!piece.strokes.length) return;
    this.#emptyPad(this.value);
    this.#fire("next", piece);
  }

  get #readsLines() {
    return this.#recognizer.canRead && this.getAttribute("mode") !== "character";
  }

  /** @param {string} kept */
  #emptyPad(kept) {
    this.#earlier.push({ kept: this.#kept, strokes: this.strokes });
    this.#kept = kept;
    this.#said = "";
    this.#pad.strokes = [];
  }

  /**
   * Forgets all ink, which no longer accounts for the text.
   * @param {string} text
   */
  #beginWith(text) {
    this.#kept = text;
    this.#filled = text;
    this.#said = "";
    this.#earlier = [];
    if (this.strokes.length) this.#pad.strokes = [];
    this.#show();
  }

  /**
   * What is typed into the field stays, and writing goes on after it.
   * @param {Event} event
   */
  #noteTyping({ target }) {
    const field = fieldOf(this);
    if (field && field === target && !this.#isFilling) this.#beginWith(field.value);
  }

  /** A script may have set the field. While there is ink, it is taken to have only reformatted it. */
  #catchUp() {
    const text = fieldOf(this)?.value ?? this.#filled;
    if (text !== this.#filled && !(text && this.strokes.length)) this.#beginWith(text);
  }

  #readAgain() {
    if (this.strokes.length) this.#read();
    this.#show();
  }

  #read() {
    const { strokes } = this;
    this.#reading?.drop();
    if (!strokes.length) {
      this.#say("");
      if (this.#readsLines) this.#fire("text", { text: "", words: [], strokes });
    } else if (this.#readsLines) {
      const named = this.getAttribute("language") || "auto";
      const options = { language: named === "none" ? null : named };
      this.#reading = new Reading(this.#recognizer, strokes, options, (transcript) => {
        this.#say(textFor(transcript.words, fieldOf(this)));
        this.#fire("text", { ...transcript, strokes });
      });
    } else {
      const guess = this.#recognizer.predict(strokes, this.surface);
      this.#say(guess.label ?? "");
      this.#fire("guess", { ...guess, strokes });
    }
  }

  /** @param {string} said */
  #say(said) {
    this.#said = said;
    const pause = Number(this.getAttribute("pause"));
    clearTimeout(this.#resting);
    if (pause > 0 && this.strokes.length && !this.#pad.drawing) {
      this.#resting = setTimeout(() => this.next(), pause);
    }
    this.#publish();
  }

  #publish() {
    const [field, isNew] = [fieldOf(this), this.value !== this.#filled];
    this.#show();
    this.#isFilling = true;
    if (field) fill(field, this.value);
    this.#isFilling = false;
    this.#filled = field?.value ?? this.value;
    if (isNew && !field) announceChange(this);
  }

  #show() {
    const [pad, { value }] = [this.#pad, this];
    pad.setAttribute("aria-label", this.getAttribute("pad-label") ?? "Drawing pad");
    pad.dataset.hint = this.getAttribute("placeholder") ?? "";
    pad.classList.toggle("line", this.#readsLines);
    const isUnknown = !this.#readsLines && this.strokes.length && !this.#said;
    this.#shadow.output.textContent = isUnknown ? `${value}?` : value;
    this.#internals.setFormValue(value);
    const valueMissing = this.hasAttribute("required") && !value;
    this.#internals.setValidity({ valueMissing }, MISSING, pad);
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

customElements.define("hwr-input", HandwritingInput);
