/**
 * Projects and examples in storage, one record each, so that two tabs never overwrite each
 * other's drawings. A change that cannot be stored waits here, shows in every read, and is tried
 * again: the page works the same whether or not storage does.
 *
 * @typedef {object} Change
 * @property {"projects" | "examples"} store
 * @property {string} id
 * @property {Project | Example | null} record null deletes
 */

import { unwrap } from "idb";
import { state, update } from "../state.js";
import { DATABASE, withDatabase } from "./database.js";

/** @import { IDBPDatabase } from "idb" */
/** @import { Example, Project } from "../state.js" */

const RETRY_MS = 1500;

/** Fires "stale" when storage may hold something that the page has not read. */
export const records = new EventTarget();

const otherTabs = new BroadcastChannel(DATABASE);
otherTabs.onmessage = () => records.dispatchEvent(new Event("stale"));

/** @type {Map<string, Change>} */
const unsaved = new Map();
let writing = 0;
let retry = 0;
let counter = 0;

/** An id that sorts by age, and that no other tab will make. */
export function newId() {
  const parts = [Date.now(), counter++ % 36 ** 6, crypto.getRandomValues(new Uint32Array(1))[0]];
  return parts.map((part) => part.toString(36).padStart(9, "0")).join("");
}

export function hasUnsavedChanges() {
  return unsaved.size > 0;
}

/**
 * Stores all of the changes or none of them.
 * @param {Change[]} changes
 */
export async function write(changes) {
  for (const change of changes) unsaved.set(change.id, change);
  if (state.storage === "fine") update({ storage: "saving" });
  writing++;
  const stored = await commit(changes);
  writing--;
  if (writing) return;
  if (!stored || (unsaved.size && !(await commit([...unsaved.values()])))) return fail();
  if (writing) return;
  if (state.storage === "failing") records.dispatchEvent(new Event("stale"));
  update({ storage: "fine" });
}

/**
 * For when storage has just failed: keeps the changes, and gives it a moment before trying.
 * @param {Change[]} changes
 */
export function writeSoon(changes) {
  for (const change of changes) unsaved.set(change.id, change);
  fail();
}

/** @param {Change[]} changes */
async function commit(changes) {
  try {
    await withDatabase((database) => transact(database, changes));
  } catch {
    return false;
  }
  for (const change of changes) if (unsaved.get(change.id) === change) unsaved.delete(change.id);
  if (changes.length) otherTabs.postMessage("changed");
  return true;
}

/**
 * @param {IDBPDatabase} database
 * @param {Change[]} changes
 */
function transact(database, changes) {
  const transaction = database.transaction(["projects", "examples"], "readwrite");
  async function send() {
    // Unwrapped, or each of thousands of requests would make a promise of its own.
    const bare = /** @type {IDBTransaction} */ (unwrap(transaction));
    for (const { store, id, record } of changes) {
      if (record) bare.objectStore(store).put(record);
      else bare.objectStore(store).delete(id);
    }
    bare.commit();
  }
  return Promise.all([transaction.done, send()]);
}

function fail() {
  update({ storage: "failing" });
  clearTimeout(retry);
  retry = setTimeout(() => write([]), RETRY_MS);
}

/** @returns {Promise<{ found: Project[], whole: boolean }>} */
export function readProjects() {
  return read("projects", (database) => database.getAll("projects"));
}

/**
 * @param {string} project
 * @returns {Promise<{ found: Example[], whole: boolean }>}
 */
export async function readExamples(project) {
  const { found, whole } = await read("examples", (database) =>
    database.getAllFromIndex("examples", "project", project),
  );
  return { found: found.filter((example) => example.project === project), whole };
}

/**
 * The stored records with the unsaved changes laid over them. Not `whole` if storage failed.
 * @param {Change["store"]} store
 * @param {(database: IDBPDatabase) => Promise<any[]>} query
 */
async function read(store, query) {
  const stored = await withDatabase(query).catch(() => null);
  if (!stored) fail();
  const changes = [...unsaved.values()].filter((change) => change.store === store);
  return { found: withChanges(stored ?? [], changes), whole: stored !== null };
}

/**
 * @template {{ id: string }} T
 * @param {T[]} list
 * @param {Change[]} changes
 * @returns {T[]} oldest first
 */
export function withChanges(list, changes) {
  const byId = new Map(list.map((record) => [record.id, record]));
  for (const { id, record } of changes) {
    if (record) byId.set(id, /** @type {any} */ (record));
    else byId.delete(id);
  }
  return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/**
 * @param {Change["store"]} store
 * @param {Project | Example} record
 * @returns {Change}
 */
export function put(store, record) {
  return { store, id: record.id, record };
}

/**
 * @param {Change["store"]} store
 * @param {Project | Example} record
 * @returns {Change}
 */
export function remove(store, record) {
  return { store, id: record.id, record: null };
}
