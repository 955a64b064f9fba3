/**
 * Projects, examples, lines and passages in storage, one record each, so that two tabs never
 * overwrite each other's work. A change that cannot be stored waits here, shows in every read, and
 * is tried again: the page works the same whether or not storage does.
 *
 * @typedef {object} Change
 * @property {"projects" | "examples" | "lines" | "passages"} store
 * @property {string} id
 * @property {string} project the id of the one that it belongs to
 * @property {Project | Example | Line | Passage | null} record null deletes: a project, with all
 *   that it holds
 * @property {boolean} [amends] it is dropped if the record has gone meanwhile
 */

import { unwrap } from "idb";
import { state, update } from "../state.js";
import { asStored, upgraded, withFirstPassage } from "../storage-migrations.js";
import { DATABASE, HELD, withDatabase } from "./database.js";
import { deleteHoldings, findOrphaned } from "./orphans.js";

/** @import { IDBPDatabase } from "idb" */
/** @import { Example, Holdings, Line, Passage, Project } from "../state.js" */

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
let askedToPersist = false;

/** An id that sorts by age, and that no other tab will make. */
export function newId() {
  const parts = [Date.now(), counter++ % 36 ** 6, crypto.getRandomValues(new Uint32Array(1))[0]];
  return parts.map((part) => part.toString(36).padStart(9, "0")).join("");
}

export function hasUnsavedChanges() {
  return unsaved.size > 0;
}

/** The ids of the projects whose drawings, lines or text may not be stored. */
export function unsavedProjects() {
  const work = [...unsaved.values()].filter(({ record }) => record && "ink" in record);
  return new Set(work.map((change) => change.project));
}

/**
 * Stores all of the changes or none of them.
 * @param {Change[]} changes
 */
export async function write(changes) {
  for (const change of changes) {
    if (erases(change)) forgetUnsaved(change.project);
    const waiting = unsaved.get(change.id);
    if (waiting?.record && !waiting.amends) change.amends = false; // it has yet to be stored at all
    unsaved.set(change.id, change);
  }
  if (changes.some(({ store, record }) => record && store !== "projects")) askToPersist();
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

/** @param {Change} change */
function erases({ store, record }) {
  return store === "projects" && !record;
}

/** @param {string} project */
function forgetUnsaved(project) {
  for (const [id, change] of unsaved) if (change.project === project) unsaved.delete(id);
}

/**
 * For when storage has just failed: keeps the changes, and gives it a moment before trying.
 * @param {Change[]} changes
 */
export function writeSoon(changes) {
  for (const change of changes) unsaved.set(change.id, change);
  fail();
}

/** Some browsers ask the user, so this waits until there is something to keep. */
function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist().catch(() => {});
  askedToPersist = true;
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
  const transaction = database.transaction(["projects", "weights", ...HELD], "readwrite");
  async function send() {
    // Unwrapped, or each of thousands of requests would make a promise of its own.
    const bare = /** @type {IDBTransaction} */ (unwrap(transaction));
    for (const change of changes) {
      const { id, amends } = change;
      const [store, record] = [bare.objectStore(change.store), asStored(change)];
      if (!record) store.delete(id);
      else if (!amends) store.put(record);
      else {
        const present = store.getKey(id);
        present.onsuccess = () => present.result && store.put(record);
      }
    }
    for (const { project } of changes.filter(erases)) deleteHoldings(bare, project);
    // Waiting for this answer before writing would lose the write of a tab that is closed at once.
    for (const project of new Set(changes.flatMap((c) => (c.record ? c.project : [])))) {
      const owner = bare.objectStore("projects").getKey(project);
      owner.onsuccess = () => owner.result ?? records.dispatchEvent(new Event("stale"));
    }
    if (!changes.some((change) => change.amends || erases(change))) bare.commit();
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

/** The ids of the missing projects under which something is stored. */
export async function readOrphaned() {
  const ids = await withDatabase(findOrphaned).catch(() => []);
  return ids.filter((id) => !unsaved.has(id));
}

/**
 * @param {string} project
 * @returns {Promise<{ found: Holdings, whole: boolean }>}
 */
export async function readContents(project) {
  const [examples, lines, passages] = await Promise.all(
    HELD.map(async (store) => {
      const { found, whole } = await read(store, async (database) => {
        const stored = await database.getAllFromIndex(store, "project", project);
        if (store !== "passages") return stored;
        return withFirstPassage(await database.get("projects", project), stored);
      });
      return { found: found.filter((record) => record.project === project), whole };
    }),
  );
  return {
    found: { examples: examples.found, lines: lines.found, passages: passages.found },
    whole: examples.whole && lines.whole && passages.whole,
  };
}

/**
 * The same change to each example, line and passage.
 * @param {typeof put} change
 * @param {Holdings} holdings
 */
export function forAll(change, holdings) {
  return HELD.flatMap((store) => holdings[store].map((record) => change(store, record)));
}

/**
 * The stored records with the unsaved changes laid over them. Not `whole` if storage failed.
 * @param {Change["store"]} store
 * @param {(database: IDBPDatabase) => Promise<any[]>} query
 */
async function read(store, query) {
  const stored = await withDatabase(query).catch(() => null);
  if (!stored) fail();
  const found = (stored ?? []).map((record) => upgraded(store, record));
  const changes = [...unsaved.values()].filter((change) => change.store === store);
  return { found: withChanges(found, changes), whole: stored !== null };
}

/**
 * @template {{ id: string }} T
 * @param {T[]} list
 * @param {Change[]} changes
 * @returns {T[]} oldest first
 */
export function withChanges(list, changes) {
  const byId = new Map(list.map((record) => [record.id, record]));
  for (const { id, record, amends } of changes) {
    if (!record) byId.delete(id);
    else if (!amends || byId.has(id)) byId.set(id, /** @type {any} */ (record));
  }
  return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/**
 * @param {Change["store"]} store
 * @param {Project | Example | Line | Passage} record
 * @returns {Change}
 */
export function put(store, record) {
  return {
    store,
    id: record.id,
    project: "project" in record ? record.project : record.id,
    record,
  };
}

/**
 * Like `put`, but it does not bring back a record that another tab has deleted.
 * @param {Change["store"]} store
 * @param {Project | Example | Line | Passage} record
 * @returns {Change}
 */
export function amend(store, record) {
  return { ...put(store, record), amends: true };
}

/**
 * @param {Change["store"]} store
 * @param {Project | Example | Line | Passage} record
 * @returns {Change}
 */
export function remove(store, record) {
  return { ...put(store, record), record: null };
}
