/** Keeps Python running: starts it, and starts it again when it dies. */

import { readsText } from "../networks.js";
import { collectGarbage } from "../runtime/garbage.js";
import { Refusal, startPython, WorkerDied } from "../runtime/python.js";
import { state, update, watch } from "../state.js";

/** More deaths than this in a minute, and starting again would only go round in circles. */
const MOST_DEATHS = 3;
/** To paint every step of a quick download would take the processor from Python's start. */
const PROGRESS_EVERY_MS = 250;
/** With fewer drawings, lines and pages than this, there is too little to be worth a collection. */
const MANY = 1000;

export const NOT_RUNNING = "Python is not running.";

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;
/** Whether calls wait for the files that come later. Once one has, all do, to stay in order. */
let needsWhole = false;
/** @type {number[]} */
let deaths = [];
/** @type {(() => void)[]} */
const waiting = [];

watch(["python"], () => {
  if (state.python !== "loading") for (const resume of waiting.splice(0)) resume();
});

// The first guess comes while the project is being opened, and the later files would hold it up.
watch(["work"], () => {
  if (state.python === "running" && state.work !== "opening") void python.complete();
});

// Before and after a large project is sent to Python.
let wasSending = false;
watch(["python", "work"], () => {
  const isSending = state.python === "running" && state.work === "opening";
  const isLarge = state.examples.length + state.lines.length + state.pages.length >= MANY;
  if (isLarge && isSending !== wasSending) collectGarbage();
  wasSending = isSending;
});

export async function start() {
  update({ python: "loading", progress: { fraction: 0, words: "Loading Python" } });
  try {
    python = await startPython({ onProgress: progressTeller() });
  } catch (error) {
    return fail(error instanceof Error ? error.message : String(error));
  }
  update({ python: "running" });
  await python.died;
  python.stop();
  deaths = [...deaths.filter((time) => Date.now() - time < 60_000), Date.now()];
  if (deaths.length > MOST_DEATHS) fail("Python keeps stopping. The device may be out of memory.");
  else void start();
}

/** @returns {(fraction: number, words: string) => void} */
function progressTeller() {
  let [{ progress }, isWaiting] = [state, false];
  function tell() {
    isWaiting = false;
    if (state.python === "loading") update({ progress });
  }
  return (fraction, words) => {
    progress = { fraction, words };
    if (fraction === 1) return tell();
    if (!isWaiting) setTimeout(tell, PROGRESS_EVERY_MS);
    isWaiting = true;
  };
}

/** @param {string} words */
function fail(words) {
  update({ python: "failed", progress: { fraction: 0, words } });
}

/**
 * Runs one of Python's commands, as soon as Python is there.
 * @param {string} command
 * @param {object} [args]
 * @param {Uint8Array} [bytes]
 * @returns {Promise<any>} rejects with a Refusal for bad input, or with WorkerDied if
 *   Python stops, or has failed to start
 */
export async function call(command, args = {}, bytes = undefined) {
  while (state.python === "loading") await new Promise((resume) => waiting.push(() => resume(0)));
  if (state.python === "failed") throw new WorkerDied(NOT_RUNNING);
  const present = python;
  needsWhole ||= !isForFirstGuess(command, args);
  if (needsWhole) await present.complete();
  return present.call(command, args, bytes);
}

/**
 * Reading with the text reader, which a first visit begins with, needs no file that comes later.
 * @param {string} command
 * @param {{ settings?: { network: string, starter: string | null } }} args
 */
function isForFirstGuess(command, { settings }) {
  if (command === "session.open") return readsText(settings);
  return /^(session\.(change|train|guess)|activity\.look|writing\.read|languages\.add)$/.test(
    command,
  );
}

/**
 * For work that is done again after a restart anyway.
 * @param {unknown} error
 */
export function unlessDied(error) {
  if (!(error instanceof WorkerDied)) throw error;
}

export { Refusal, WorkerDied };
