/**
 * Reads a folder, a zip or several files. Python says what each file is, and the browser decodes
 * the pictures, of which only the strokes are kept.
 */

import { MAX_FOLDER_FILES } from "python:hwr.errors";
import { call } from "../engine/supervisor.js";
import { inkOf } from "../pictures/tracing.js";
import { Cancelled, Refusal } from "../refusal.js";
import { newId } from "../store/records.js";
import { bytesOf, fromBase64 } from "./picked-files.js";

/** @import { Entry } from "./picked-files.js" */
/**
 * @typedef {object} Manner
 * @property {boolean} [forgiving] a damaged file is left out, and does not stop the rest
 * @property {number[]} [without] the numbers of a zip's members that are not to be read
 */

/** Of these, Python needs only enough to see what they are. */
export const NOT_INK = /^(image|video|audio)\/|^application\/pdf$/;
const HEAD = 512;
/** While Python traces one picture, the browser decodes the next. More would only cost memory. */
const AT_ONCE = 2;
const SHOW_EVERY_MS = 250;

/**
 * @param {Entry[]} entries
 * @param {import("./files.js").ShowProgress} show
 * @param {Manner} [manner]
 */
export async function readTogether(entries, show, manner = {}) {
  const job = newId();
  let [stopped, shownAt] = [false, 0];
  /** @param {number} done */
  function goOn(done) {
    if (stopped) throw new Cancelled("You cancelled it.");
    if (performance.now() - shownAt < SHOW_EVERY_MS) return;
    shownAt = performance.now();
    show({ done, cancel: () => (stopped = true) });
  }
  try {
    goOn(0);
    const total = await begin(job, entries, manner);
    /** @type {{ done: number, pictures?: (number | null)[] }} */
    let step = { done: 0 };
    while (!step.pictures) {
      goOn(step.done / total);
      step = await call("folders.advance", { job });
    }
    const waiting = step.pictures.entries();
    const tracers = Array.from({ length: AT_ONCE }, async () => {
      for (const [picture, number] of waiting) {
        goOn(step.done++ / total);
        await trace(job, picture, number === null ? null : entries[number].file);
      }
    });
    await Promise.all(tracers);
    const read = await call("folders.finish", { job });
    goOn(1);
    return read;
  } finally {
    stopped = true;
    call("folders.close", { job }).catch(() => {}); // If Python has died, the job is gone already.
  }
}

/**
 * @param {string} job
 * @param {Entry[]} entries
 * @param {Manner} manner
 * @returns {Promise<number>} how many files there are, with zips opened
 */
async function begin(job, entries, manner) {
  if (entries.length > MAX_FOLDER_FILES) {
    throw new Refusal(`A folder holds at most ${MAX_FOLDER_FILES.toLocaleString("en")} files.`);
  }
  const parts = entries.map(({ file }) => (NOT_INK.test(file.type) ? file.slice(0, HEAD) : file));
  const files = entries.map(({ path }, i) => [path, parts[i].size]);
  return call("folders.begin", { job, files, ...manner }, await bytesOf(new Blob(parts)));
}

/**
 * @param {string} job
 * @param {number} picture
 * @param {Blob | null} file null if it is in a zip
 */
async function trace(job, picture, file) {
  const blob = file ?? (await unzipped(job, picture));
  if (!blob) return;
  const result = await inkOf(blob).then(
    (ink) => ({ ink }),
    (error) => {
      if (error instanceof Refusal) return { fault: error.message };
      throw error;
    },
  );
  await call("folders.traced", { job, picture, ...result });
}

/**
 * @param {string} job
 * @param {number} picture
 */
async function unzipped(job, picture) {
  const data = await call("folders.unzipped", { job, picture });
  return data === null ? null : new Blob([fromBase64(data)]);
}
