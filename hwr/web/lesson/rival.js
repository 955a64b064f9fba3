/**
 * The default network, which two chapters set beside the 14×14 one.
 *
 * @typedef {{ default: string | null, classic: string }} Answers
 */

import { follower, once, UNWATCHED } from "./course.js";
import { classics, onLook, prepare } from "./drawing.js";

export const RUNS = ["default", classics[0].name];

let trained = false;
/** Whether both networks have finished learning. */
export let ready = false;
/** @type {(() => unknown)[]} */
const watchers = [];

/** @param {() => unknown} run whenever `ready` changes */
export function onReady(run) {
  watchers.push(run);
}

function noteReadiness() {
  const both = trained && Boolean(classics[0].trained);
  if (both === ready) return;
  ready = both;
  for (const run of watchers) run();
}

const follow = follower("default", UNWATCHED, ({ done }) => {
  trained = Boolean(done);
  noteReadiness();
});

export const prepareRival = once(() => {
  trained = ready = false;
  prepare([classics[0]]);
  void follow("advance", { run: "default" });
});

onLook(noteReadiness);
