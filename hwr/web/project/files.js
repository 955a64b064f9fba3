/** Projects to and from files. */

import { call, Refusal, WorkerDied } from "../engine/supervisor.js";
import { caughtUp } from "../engine/trainer.js";
import { notify, state } from "../state.js";
import { counted, quoted } from "../words.js";
import { addDrawings, takeBack } from "./examples.js";
import { MAX_FILE_BYTES } from "./limits.js";
import { createProject } from "./projects.js";
import { offerUndo } from "./undo.js";

/** @import { Example, Project } from "../state.js" */

/**
 * Opens a project or a file of drawings, always as a new project.
 * @param {File} file
 */
export function openFile(file) {
  return reporting(`Reading ${quoted(file.name)}…`, async () => {
    const { settings, drawings, weights } = await send("files.read", file);
    const name = settings.name.trim() || file.name.replace(/(\.\w+)+$/, "") || "Opened file";
    createProject({ ...settings, name }, drawings, weights);
    notify("file", {
      text: `Opened ${quoted(name)}, with ${counted(drawings.length, "drawing")}.`,
    });
  });
}

/**
 * Adds a file's drawings to the open project.
 * @param {File} file
 */
export function mergeFile(file) {
  const into = state.project?.id;
  return reporting(`Reading ${quoted(file.name)}…`, async () => {
    await caughtUp();
    const { drawings, skipped } = await send("files.merge", file);
    if (state.project?.id !== into) throw new Refusal("The merge stopped: you changed project.");
    const added = addDrawings(drawings);
    const doubles = skipped ? ` Left out ${skipped.toLocaleString("en")} already here.` : "";
    const text = `Added ${counted(added.length, "drawing")}.${doubles}`;
    offerUndo(text, "Undo merge", () => takeBack(added));
    notify("file", null);
  });
}

/**
 * @param {string} command
 * @param {File} file
 */
async function send(command, file) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Refusal(`${file.name}: The file is larger than ${MAX_FILE_BYTES / 1e6} MB.`);
  }
  if (state.python === "failed") throw new Refusal("Files can be read once Python has started.");
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name}: This is a folder, or a file that cannot be read.`);
  });
  return call(command, { name: file.name }, new Uint8Array(bytes));
}

/** Works whatever state Python and storage are in. */
export async function downloadProject() {
  const { project, examples } = state;
  if (!project) return;
  const { name, text } = project;
  const inPython = state.python === "running" && state.work !== "opening";
  const withWeights = inPython && (await caughtUp()) && state.project?.id === project.id;
  const file = withWeights ? await call("files.project_file", { name, text }).catch(() => "") : "";
  download(
    `${fileName(name)}.hwr.json`,
    file || drawingsOnly(project, examples),
    "application/json",
  );
}

export function exportModule() {
  return reporting("Exporting…", async () => {
    await caughtUp();
    const name = `${fileName(state.project?.name ?? "")}.js`;
    download(name, await call("files.module"), "text/javascript");
    notify("file", null);
  });
}

/**
 * A project file that needs no Python. Its weights are made again when it is opened.
 * @param {Project} project
 * @param {Example[]} examples
 */
function drawingsOnly({ name, network, starter, seed, text }, examples) {
  const head = JSON.stringify({ format: "hwr", version: 1, name, network, starter, seed, text });
  const lines = examples.map((e) => `{"label":${JSON.stringify(e.label)},"strokes":${e.ink}}`);
  return `${head.slice(0, -1)},"drawings":[\n${lines.join(",\n")}\n]}\n`;
}

/**
 * Letters, digits and spaces of any script: nothing that a file system gives a meaning.
 * @param {string} name
 */
function fileName(name) {
  return name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, " ").trim() || "project";
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} doing
 * @param {() => Promise<void>} work
 */
async function reporting(doing, work) {
  notify("file", { text: doing });
  try {
    await work();
  } catch (error) {
    const cause = error instanceof WorkerDied ? "Python ran out of memory or stopped." : null;
    const text = `${cause ?? /** @type {Error} */ (error).message} Nothing was changed.`;
    notify("file", { text, alarming: true });
    if (!cause && !(error instanceof Refusal)) throw error;
  }
}
