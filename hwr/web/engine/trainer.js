/**
 * Keeps Python's copy of the open project the same as the page's, and pulls its training along.
 * Whether the network is trained, and what it goes on from, is for Python to say.
 *
 * One loop does all of it, a short call at a time, and looks at the state afresh before each. So
 * a change simply overtakes the run under way, and a restarted worker is just an empty copy.
 */

import { notify, state, update, watch } from "../state.js";
import { newId } from "../store/records.js";
import { otherTabs, readUpgradedWeights, readWeights, writeWeights } from "../store/weights.js";
import { counted } from "../wording.js";
import { batches, changesBetween } from "./changes.js";
import { extended, NO_CURVE } from "./curve.js";
import { newest } from "./newest.js";
import { penAtRest } from "./pen.js";
import { call, NOT_RUNNING, Refusal, WorkerDied } from "./supervisor.js";
import { endTrial, nextTrial } from "./trials.js";

/** @import { Contents, Project } from "../state.js" */
/** @typedef {"catch-up" | "afresh" | "further" | "endless"} How */

/**
 * @typedef {object} Copy what Python holds
 * @property {Project} project
 * @property {Contents | null} contents
 * @property {"sent" | "held" | "trained"} stage how far Python is with those
 * @property {import("../store/weights.js").Stamp} stamp of the stored weights that this tab knows of
 * @property {boolean} outdated another tab has stored weights since
 *
 * @typedef {object} Run
 * @property {boolean} asked by the user, so its weights replace any other tab's
 * @property {boolean} endless
 * @property {boolean} canGuess with every example, though it may still be learning them for lines
 * @property {number[]} losses that are yet to be plotted
 * @property {number} plottedAt
 * @property {number} savedAt
 *
 * @typedef {object} Waiter
 * @property {Project} project
 * @property {"held" | "trained"} stage
 * @property {() => void} resolve
 * @property {(reason: Error) => void} reject
 */

const PLOT_EVERY_MS = 100; // On two cores, painting more often slows the training.
const SAVE_EVERY_MS = 2000;

/** @type {Copy | null} */
let copy = null;
/** @type {How | null} */
let wanted = null;
/** @type {Run | null} */
let run = null;
/** @type {Set<Waiter>} */
const waiters = new Set();

const work = newest(async () => {
  try {
    for (let task = nextTask(); task; task = nextTask()) {
      await task();
      tellWaiters();
    }
  } catch (error) {
    if (error instanceof WorkerDied) return;
    wanted = run = null;
    const refused = error instanceof Refusal; // as when a design blows up
    const text = `Training failed. ${refused ? error.message : error}`;
    notify("training", { text, alarming: true });
    if (refused)
      update({ outputs: [] }); // its weights are random again
    else reportError(error);
    for (const { reject } of waiters) reject(new Refusal("Training failed."));
    waiters.clear();
    const trial = nextTrial();
    if (trial) {
      endTrial(trial, null);
      void work(); // for what it held back
    }
  }
  if (state.python === "running" && state.project) update({ work: "idle" });
});

export function keepTrained() {
  watch(["python"], () => {
    if (state.python === "running") return;
    copy = run = null;
    update({ work: "opening", outputs: [] });
  });
  watch(["python", "project", "examples", "lines"], wake);
  otherTabs.onmessage = ({ data }) => {
    if (!copy || data.project !== copy.project.id || data.network !== copy.project.network) return;
    copy.outdated = true;
    wake();
  };
}

/** @param {How} how */
export function train(how) {
  wanted = how;
  wake();
}

export function stopTraining() {
  if (wanted) wanted = "catch-up";
  if (run) run.endless = false;
  if (state.work === "training") update({ work: "stopping" });
}

/**
 * Waits until Python holds all of this project, or has also learned it. A command that is sent
 * straight afterwards finds it so. Rejects with a Refusal if that is not going to happen.
 * @param {Project} project
 * @param {Waiter["stage"]} stage
 * @returns {Promise<void>}
 */
export function caughtUp(project, stage) {
  return new Promise((resolve, reject) => {
    waiters.add({ project, stage, resolve, reject });
    if (state.work === "idle" && copy?.stage !== "trained") wanted ??= "catch-up"; // it had failed
    wake();
  });
}

function tellWaiters() {
  for (const waiter of waiters) {
    const { project, stage, resolve, reject } = waiter;
    if (state.python === "failed") reject(new Refusal(NOT_RUNNING));
    else if (project.id !== state.project?.id) reject(new Refusal("You opened another project."));
    else if (!isOpen(project, state.project)) reject(new Refusal("You chose another network."));
    else if (isSent() && [stage, "trained"].includes(`${copy?.stage}`)) resolve();
    else continue;
    waiters.delete(waiter);
  }
}

function wake() {
  tellWaiters();
  if (!nextTask()) return;
  if (!isOpen()) update({ work: "opening", outputs: [], curve: NO_CURVE });
  else if (state.work !== "opening" && (wanted || !isSent())) update({ work: "training" });
  void work();
}

function isOpen(project = copy?.project, open = state.project) {
  return project?.id === open?.id && project?.network === open?.network;
}

/** @param {Contents} contents */
function isSent({ examples, lines } = state) {
  return isOpen() && copy?.contents?.examples === examples && copy.contents.lines === lines;
}

/** Whether a guess would miss an example. It changes together with `state.outputs` or `work`. */
export function isCatchingUp() {
  return state.work === "training" && !(isSent() && !wanted && run?.canGuess);
}

function nextTask() {
  const [{ python, project }, trial] = [state, nextTrial()];
  const { examples, lines } = trial?.contents ?? state;
  if (python !== "running" || !project) return null;
  const present = copy;
  if (!present || !isOpen()) return () => open(project);
  if (!isSent({ examples, lines })) return () => send(present, { examples, lines });
  if (wanted || (present.outdated && !run)) return () => begin(present);
  if (trial && (!run || run.canGuess)) return () => judge(trial);
  return run && (state.penMoves ? penAtRest : () => advance(present));
}

/** @param {import("./trials.js").Trial} trial */
async function judge(trial) {
  endTrial(trial, (await call("session.guess", trial.drawing)).label);
}

/** @param {Project} project */
async function open(project) {
  copy = wanted = run = null;
  notify("training", null);
  const { network, starter, seed, height } = project;
  const stored = await readUpgradedWeights(project, weightsIn);
  const settings = { network, starter, seed, height };
  const outputs = await call("session.open", { settings }, bytesOf(stored));
  const stamp = stored ? stored.stamp : null;
  copy = { project, contents: null, stage: "sent", stamp, outdated: false };
  if (isOpen()) update({ outputs, curve: stored?.curve ?? NO_CURVE });
}

/**
 * @param {string} file a project's
 * @returns {Promise<string | null>} null if it is damaged
 */
async function weightsIn(file) {
  try {
    return (await call("files.read", { name: "storage" }, new TextEncoder().encode(file))).weights;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * @param {Copy} to
 * @param {Contents} contents
 */
async function send(to, contents) {
  const { put, remove } = changesBetween(to.contents, contents);
  let damaged = 0;
  to.stage = "sent";
  for (const batch of batches(put)) {
    damaged += (await call("session.change", { put: batch, remove: remove.splice(0) })).length;
    if (!isOpen()) {
      copy = null; // half sent, in case the user comes straight back to this project
      return;
    }
  }
  to.contents = contents;
  wanted ??= run?.endless ? "endless" : "catch-up";
  if (damaged) {
    const text = `The network leaves out ${counted(damaged, "damaged drawing")} in storage.`;
    notify("damaged", { text, alarming: true });
  }
}

/** @param {Copy} to */
async function begin(to) {
  const theirs = to.outdated && !run?.asked ? await weightsOfOtherTab(to) : undefined;
  const [how, now] = [wanted ?? "catch-up", performance.now()];
  const asked = how !== "catch-up" || Boolean(run?.asked);
  const endless = how === "endless";
  run = { asked, endless, canGuess: false, losses: [], plottedAt: now, savedAt: now };
  wanted = null;
  to.stage = "sent";
  const { running, restored, outputs } = await call("session.train", { how }, bytesOf(theirs));
  to.stage = running ? "held" : "trained";
  if (!running) run = null;
  if (!isOpen()) return;
  if (run) update({ curve: NO_CURVE, work: state.work === "stopping" ? "stopping" : "training" });
  else if (restored) update({ outputs, curve: theirs?.curve ?? state.curve });
}

/**
 * Weights may be megabytes. As text among the arguments, they would be copied thrice more.
 * @param {{ weights: string }} [stored]
 */
function bytesOf(stored) {
  return stored && new TextEncoder().encode(stored.weights);
}

/** @param {Copy} to */
async function weightsOfOtherTab(to) {
  to.outdated = false;
  const stored = await readWeights(to.project);
  if (!stored || stored.stamp === to.stamp) return undefined;
  to.stamp = stored.stamp;
  return stored;
}

/** @param {Copy} of */
async function advance(of) {
  const slice = await call("session.advance", { stopping: state.work === "stopping" });
  of.stage = slice.trained ? "trained" : "held";
  if (!run || !isOpen()) return;
  const { asked, losses, plottedAt, savedAt } = run;
  const now = performance.now();
  losses.push(...slice.losses);
  run.canGuess = slice.canGuess;
  if (!slice.running || now - plottedAt > PLOT_EVERY_MS) {
    update({ curve: extended(state.curve, losses.splice(0)) });
    run.plottedAt = now;
  }
  // A network's first answers wait until it has seen every example.
  if (slice.complete || state.outputs.length) update({ outputs: slice.outputs });
  const due = slice.trained && (!slice.running || now - savedAt > SAVE_EVERY_MS);
  if (due) run.savedAt = now;
  if (!slice.running) run = null;
  if (due) await saveWeights(of, asked);
}

/**
 * @param {Copy} of
 * @param {boolean} asked
 */
async function saveWeights(of, asked) {
  const { curve } = state;
  const weights = await call("session.weights_to_store");
  if (!weights) return;
  const { id: project, network } = of.project;
  const trained = { project, network, weights, curve, stamp: newId() };
  if (await writeWeights(trained, asked ? null : [of.stamp])) of.stamp = trained.stamp;
  else of.outdated = true;
}
