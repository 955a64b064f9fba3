/** Changes that can be taken back, newest first. No timer ever takes the offer away. */

import { notify } from "../state.js";

const MOST = 50;

/** @type {{ text: string, name: string, undo: () => void }[]} */
let offers = [];

/**
 * @param {string} text what happened
 * @param {string} name of the button
 * @param {() => void} undo
 */
export function offerUndo(text, name, undo) {
  offers = [...offers, { text, name, undo }].slice(-MOST);
  showNewest();
}

function showNewest() {
  const offer = offers.at(-1);
  function run() {
    offers.pop();
    offer?.undo();
    showNewest();
  }
  notify("undo", offer ? { text: offer.text, actions: [{ name: offer.name, run }] } : null);
}

/** Older offers would act on a project that is out of sight. */
export function forgetUndo() {
  offers = [];
  showNewest();
}
