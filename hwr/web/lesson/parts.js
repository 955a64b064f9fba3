/** Pieces of the lesson that redraw on their own, so that a slider never redraws the whole. */

import { render } from "lit-html";

/** @type {(() => void)[]} */
const redraws = [];

/**
 * A part is drawn only while it is in the chapter on show.
 * @param {() => unknown} view
 * @returns {{ node: HTMLElement, redraw: () => void }} the node can stand in any template
 */
export function part(view) {
  const node = document.createElement("div");
  const redraw = () => void (node.isConnected && render(view(), node));
  node.className = "part";
  redraws.push(redraw);
  return { node, redraw };
}

export function redrawAll() {
  for (const redraw of redraws) redraw();
}
