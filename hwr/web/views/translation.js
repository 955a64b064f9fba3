/** A browser may translate the page. The user's labels and names are never translated. */

import { html } from "lit-html";

/**
 * A label or a name, as the user wrote it.
 * @param {string} text
 */
export function verbatim(text) {
  return html`<bdi translate="no">${text}</bdi>`;
}

/**
 * A sentence in which all that `quoted` put in is kept from the translator.
 * @param {string} text
 */
export function sentence(text) {
  const parts = text.split(/(\u2068.*?\u2069)/);
  return parts.map((part, i) => (i % 2 ? html`<span translate="no">${part}</span>` : part));
}

/**
 * A translator swaps each text node for a <font>. lit-html then writes new text to that element's
 * `data`, and the old words would stay. This puts a text node back, to be translated in its turn.
 */
export function keepTranslatedTextLive() {
  Object.defineProperty(HTMLFontElement.prototype, "data", {
    set(text) {
      this.replaceWith(text ?? "");
    },
  });
}
