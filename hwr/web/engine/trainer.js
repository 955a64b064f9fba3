/**
 * Keeps Python's copy of the open project the same as the page's, and its network trained.
 *
 * One loop does all of it, a short call at a time, and looks at the state afresh before each. So
 * a change simply overtakes the run under way, and a restarted worker is just an empty copy.
 */

import { notify, state, update, watch } from "../state.js";
import { readWeights, writeWeights } from "../store/weights.js";
import { counted } from "../words.js";
import { extended, NO_CURVE } from "./curve.js";
import { newest } from "./newest.js";
import { call, WorkerDied } from "./supervisor.js";

/** @import { Example, Project } from "../state.js" */
/** @typedef {"catch-up" | "afresh" | "further" | "endless"} How */

const BATCH_CHARACTERS = 30_000;
const PLOT_EVERY_MS = 100; // On two cores, painting more often slows the training.
const SAVE_EVERY_MS = 2000;

/** @type {{ project: Project, examples: Example[] | null } | null} What Python has been sent. */
let copy = null;
/** @type {How | null} */
let wanted = null;
/** @type {{ endless: boolean, losses: number[], plottedAt: number, savedAt: number } | null} */
let run = null;
/** @type {((caughtUp: boolean) => void)[]} */
const waiting = [];

const work = newest(async () => {
  try {
    for (let task = nextTask(); task; task = nextTask()) await task();
  } catch (error) {
    if (error instanceof WorkerDied) return;
    wanted = run = null;
    notify("training", { text: `Training failed. ${error}`, alarming: true });
    reportError(error);
  }
  if (state.python === "running" && state.project) update({ work: "idle" });
  tellWaiting(true);
});

export function keepTrained() {
  watch(["python"], () => {
    if (state.python === "running") return;
    copy = run = null;
    update({ work: "opening", outputs: [] });
    tellWaiting(false);
  });
  watch(["python", "project", "examples"], wake);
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
 * Waits until Python has every example, and the network has learned them.
 * @returns {Promise<boolean>} false if Python stopped meanwhile
 */
export async function caughtUp() {
  return state.work === "idle" || new Promise((resolve) => waiting.push(resolve));
}

/** @param {boolean} caughtUp */
function tellWaiting(caughtUp) {
  for (const resolve of waiting.splice(0)) resolve(caughtUp);
}

function wake() {
  if (!nextTask()) return;
  if (!isOpen()) update({ work: "opening", outputs: [], curve: NO_CURVE });
  else if (state.work !== "opening" && (wanted || copy?.examples !== state.examples)) {
    update({ work: "training" });
  }
  void work();
}

function isOpen() {
  return copy?.project.id === state.project?.id && copy?.project.network === state.project?.network;
}

function nextTask() {
  const { python, project, examples } = state;
  if (python !== "running" || !project) return null;
  if (!isOpen()) return () => open(project);
  if (copy?.examples !== examples) return () => send(examples);
  if (wanted) return begin;
  return run ? advance : null;
}

/** @param {Project} project */
async function open(project) {
  const { network, starter, seed } = project;
  const stored = await readWeights(project);
  const weights = stored?.weights ?? null;
  const outputs = await call("session.open", { network, starter, seed, weights });
  copy = { project, examples: null };
  wanted = run = null;
  if (isOpen()) update({ outputs, curve: stored?.curve ?? NO_CURVE });
}

/** @param {Example[]} examples */
async function send(examples) {
  const sending = copy;
  const sent = new Map(sending?.examples?.map(({ id, label }) => [id, label]));
  const changed = examples.filter(({ id, label }) => sent.get(id) !== label);
  for (const { id } of examples) sent.delete(id);
  let damaged = 0;
  let remove = [...sent.keys()];
  for (const batch of batches(changed)) {
    const put = batch.map(({ id, label, ink }) => [id, label, ink]);
    damaged += (await call("session.change", { put, remove })).length;
    remove = [];
    if (!isOpen()) {
      copy = null; // half sent, in case the user comes straight back to this project
      return;
    }
  }
  if (sending) sending.examples = examples;
  wanted ??= run?.endless ? "endless" : "catch-up";
  if (damaged) {
    const text = `The network leaves out ${counted(damaged, "damaged drawing")} in storage.`;
    notify("damaged", { text, alarming: true });
  }
}

/**
 * At least one batch, each small enough not to hold up a guess.
 * @param {Example[]} examples
 */
function* batches(examples) {
  let [batch, size] = [/** @type {Example[]} */ ([]), 0];
  for (const example of examples) {
    batch.push(example);
    size += example.ink.length;
    if (size < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  yield batch;
}

async function begin() {
  const how = wanted;
  wanted = null;
  const now = performance.now();
  run = { endless: how === "endless", losses: [], plottedAt: now, savedAt: now };
  if (!(await call("session.train", { how }))) run = null;
  if (!run || !isOpen()) return;
  update({ curve: NO_CURVE, work: state.work === "stopping" ? "stopping" : "training" });
}

async function advance() {
  const slice = await call("session.advance", { stopping: state.work === "stopping" });
  if (!run || !copy || !isOpen()) return;
  run.losses.push(...slice.losses);
  if (!slice.running || performance.now() - run.plottedAt > PLOT_EVERY_MS) {
    update({ curve: extended(state.curve, run.losses.splice(0)) });
    run.plottedAt = performance.now();
  }
  // A classic network with new labels has random weights until it has seen every example.
  if (slice.complete || copy.project.network === "default") update({ outputs: slice.outputs });
  if (!slice.running) {
    run = null;
    await saveWeights(copy.project);
  } else if (slice.complete && performance.now() - run.savedAt > SAVE_EVERY_MS) {
    run.savedAt = performance.now();
    tellWaiting(true); // A long run may never end, and it already counts every example.
    await saveWeights(copy.project);
  }
}

/** @param {Project} project */
async function saveWeights({ id, network }) {
  const { curve } = state;
  const weights = await call("session.weights_to_store");
  if (weights) await writeWeights({ project: id, network, weights, curve });
}
