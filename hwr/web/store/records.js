/**
 * Projects and all that they hold in storage, one record each, so that two tabs never
 * overwrite each other's work. A change that cannot be stored waits here, shows in every read, and
 * is tried again: the page works the same whether or not storage does.
 *
 * @typedef {object} Change
 * @property {"projects" | "examples" | "lines" | "notes" | "pages" | "pictures"} store
 * @property {string} id
 * @property {string} project the id of the one that it belongs to
 * @property {Storable | null} record null deletes: a project, with all
 *   that it holds
 * @property {boolean} [amends] it is dropped if the record has gone meanwhile
 *
 * @typedef {Project | Example | Line | Note | Page | Picture} Storable
 */

import { unwrap } from "idb";
import { state, update } from "../state.js";
import { asStored, firstNoteId, upgraded, withFirstNote } from "../storage-migrations.js";
import { DATABASE, HELD, OWNED, withDatabase } from "./database.js";
import { deleteAll, deleteHoldings, findOrphaned } from "./orphans.js";

/** @import { IDBPDatabase } from "idb" */
/** @import { Example, Holdings, Line, Project } from "../state.js" */
/** @import { Note, Page, Picture } from "../project/notes.js" */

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

/** The ids of the projects whose drawings, lines or notes may not be stored. */
export function unsavedProjects() {
  const work = [...unsaved.values()].filter(({ store, record }) => record && store !== "projects");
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
  // Python reads the weights before it begins, and should not wait for thousands of drawings.
  const stores = ["projects", ...OWNED, ...(changes.some(erases) ? ["weights"] : [])];
  const transaction = database.transaction(stores, "readwrite");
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
    const emptied = changes.filter(
      ({ id, project, record }) => !record && id === firstNoteId(project),
    );
    for (const { project } of emptied) deleteAll(bare.objectStore("passages"), project);
    // Waiting for this answer before writing would lose the write of a tab that is closed at once.
    for (const project of new Set(changes.flatMap((c) => (c.record ? c.project : [])))) {
      const owner = bare.objectStore("projects").getKey(project);
      owner.onsuccess = () => owner.result ?? records.dispatchEvent(new Event("stale"));
    }
    if (!emptied.length && !changes.some((change) => change.amends || erases(change)))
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
  /** @type {ReturnType<typeof readNotes> | undefined} */
  let reading;
  const results = await Promise.all(
    HELD.map((store) =>
      read(store, async (database) => {
        if (store === "examples" || store === "lines")
          return database.getAllFromIndex(store, "project", project);
        reading ??= readNotes(database, project);
        return (await reading)[store];
      }),
    ),
  );
  const [examples, lines, notes, pages] = results.map(({ found }) =>
    found.filter((record) => record.project === project),
  );
  return { found: { examples, lines, notes, pages }, whole: results.every(({ whole }) => whole) };
}

/**
 * A stored version of a page never changes, so those that the page has are not read again.
 * @param {IDBPDatabase} database
 * @param {string} id the project's
 */
async function readNotes(database, id) {
  const transaction = database.transaction(["projects", "notes", "pages", "passages"]);
  const own = (/** @type {string} */ store) => transaction.objectStore(store).index("project");
  const [project, notes, passages, keys] = await Promise.all([
    transaction.objectStore("projects").get(id),
    own("notes").getAll(id),
    own("passages").getAll(id),
    own("pages").getAllKeys(id),
  ]);
  const known = new Map(
    state.pages.filter((page) => !page.id.endsWith(" 0")).map((page) => [page.id, page]),
  );
  const pages = await Promise.all(
    keys.map((key) => known.get(`${key}`) ?? transaction.objectStore("pages").get(key)),
  );
  return withFirstNote(project, { passages, notes, pages });
}

/**
 * The read is begun at once, so it finds a picture that is deleted just afterwards.
 * @param {string} id
 * @returns {Promise<Picture | undefined>}
 */
export async function readPicture(id) {
  const waiting = /** @type {Picture | undefined} */ (unsaved.get(id)?.record);
  return waiting ?? withDatabase((database) => database.get("pictures", id)).catch(() => {});
}

/**
 * The same change to each example, line, note and page.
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
  const found = (stored ?? []).map((record) =>
    store === "pages" ? record : upgraded(store, record),
  );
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
 * @param {Storable} record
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
 * @param {Storable} record
 * @returns {Change}
 */
export function amend(store, record) {
  return { ...put(store, record), amends: true };
}

/**
 * @param {Change["store"]} store
 * @param {Project | import("../state.js").Stored} record
 * @returns {Change}
 */
export function remove(store, record) {
  return { ...put(store, /** @type {Storable} */ (record)), record: null };
}
