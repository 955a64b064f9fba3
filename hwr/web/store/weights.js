/**
 * Trained weights in storage. They can be made again from the drawings, but that may take hours.
 * So what cannot be stored waits here, and no tab unknowingly replaces what another has trained.
 *
 * @typedef {object} Trained
 * @property {string} project
 * @property {string} network
 * @property {string} weights as Python gave them
 * @property {import("../state.js").Curve} [curve]
 * @property {string} [stamp] new at every write
 * @property {number} [version] of storage, when they were written
 *
 * @typedef {string | undefined | null} Stamp null where nothing was stored
 */

import { projectFile } from "../project-file.js";
import { notify, state, watch } from "../state.js";
import { outdatedVersionOf, VERSION } from "../storage-migrations.js";
import { connection, DATABASE, withDatabase } from "./database.js";

/** Its messages are the `project` and `network` whose weights another tab has just stored. */
export const otherTabs = new BroadcastChannel(`${DATABASE} weights`);

/** @type {Map<string, [Trained, replaces: Stamp[] | null]>} */
const unsaved = new Map();
/** @type {Trained | undefined} The open project's, in case storage is cleared under the page. */
let latest;

/** @type {(project: string, network: string) => string} */
const keyOf = (project, network) => `${project} ${network}`;

watch(["storage"], () => {
  if (state.storage === "fine") for (const write of unsaved.values()) void writeWeights(...write);
});

connection.addEventListener("lost", () => {
  if (!latest || latest.project !== state.project?.id) return;
  const key = keyOf(latest.project, latest.network);
  if (!unsaved.has(key)) unsaved.set(key, [latest, []]);
});

/**
 * @param {import("../state.js").Project} project
 * @returns {Promise<Trained | undefined>}
 */
export async function readWeights({ id, network }) {
  const stored = () => withDatabase((database) => database.get("weights", [id, network]));
  const trained = unsaved.get(keyOf(id, network))?.[0] ?? (await stored().catch(() => {}));
  if (id === state.project?.id) latest = trained;
  return trained;
}

/**
 * The same, once those of an earlier release have been brought up to date and stored again.
 * @param {import("../state.js").Project} project
 * @param {(file: string) => Promise<string | null>} weightsIn has Python read a project file
 */
export async function readUpgradedWeights(project, weightsIn) {
  const old = await readWeights(project);
  const version = old && !unsaved.has(keyOf(project.id, old.network)) && outdatedVersionOf(old);
  if (!version) return old;
  const drawings = await withDatabase((database) =>
    database.getAllFromIndex("examples", "project", project.id),
  ).catch(() => null);
  const file = drawings && projectFile(project, { drawings, weights: old.weights }, version);
  const weights = file && (await weightsIn(file));
  if (!weights) return old;
  await writeWeights({ ...old, weights }, [old.stamp]);
  return { ...old, weights };
}

/**
 * @param {Trained} trained
 * @param {Stamp[] | null} replaces only stored weights with these stamps, or with null any
 * @returns {Promise<boolean>} false if the stored ones had to stay, or their project has gone
 */
export async function writeWeights(trained, replaces = null) {
  const { project, network } = trained;
  const key = keyOf(project, network);
  const [waiting, itReplaces = []] = unsaved.get(key) ?? [];
  // These take the place of any that are waiting, and so may replace what those might.
  const stamps =
    waiting === trained ? replaces : replaces && itReplaces && [...replaces, ...itReplaces];
  unsaved.set(key, [trained, stamps]);
  latest = trained;
  const written = await withDatabase(async (database) => {
    const transaction = database.transaction(["projects", "weights"], "readwrite");
    const store = transaction.objectStore("weights");
    async function put() {
      const [owner, stored] = await Promise.all([
        transaction.objectStore("projects").getKey(project),
        store.get([project, network]),
      ]);
      // A project that is not there has been erased, unless it is still waiting to be stored.
      if (!owner) return state.storage === "fine" ? false : null;
      const free = !stored || !stamps || stamps.includes(stored.stamp);
      return free && store.put({ ...trained, version: VERSION }).then(() => true);
    }
    return (await Promise.all([put(), transaction.done]))[0];
  }).catch(() => null);
  if (written !== null && unsaved.get(key)?.[0] === trained) unsaved.delete(key);
  if (written) otherTabs.postMessage({ project, network });
  tellOfUnsaved(written === null);
  return written !== false;
}

/**
 * When the drawings are not stored either, the notice about those says enough.
 * @param {boolean} failed
 */
function tellOfUnsaved(failed) {
  const text =
    "This browser stores your drawings, but has no room for the trained network. " +
    "Download the project to keep its training.";
  if (failed && state.storage === "fine") notify("weights", { text, alarming: true });
  else if (!unsaved.size) notify("weights", null);
}

/**
 * @param {string} project
 * @param {string} network
 */
export async function deleteWeights(project, network) {
  unsaved.delete(keyOf(project, network));
  await withDatabase((database) => database.delete("weights", [project, network])).catch(() => {});
}
