/**
 * Sorts what is given to Merge into answers: each link and each project is one, wherever it lies.
 *
 * @typedef {object} Source
 * @property {string} name
 * @property {string} [signer] the writer of those of its drawings that name none
 * @property {(show: ShowProgress) => Promise<Read>} read
 *
 * @typedef {{ drawings: Drawing[], lines?: Writing[], isProject?: boolean, remark?: string }} Read
 */

import { call } from "../engine/supervisor.js";
import { isZip, readFile } from "../project/files.js";
import { NOT_INK, readTogether } from "../project/folders.js";
import { bytesOf, fromBase64, grouped } from "../project/picked-files.js";
import { Refusal } from "../refusal.js";
import { alphabetically, quoted } from "../wording.js";
import { codesIn, codesInFile, decoded } from "./link.js";

/** @import { Drawing, Writing } from "../state.js" */
/** @import { ShowProgress } from "../project/files.js" */
/** @import { Bundle, Entry } from "../project/picked-files.js" */

const MOST_BYTES_OF_LINKS = 50_000_000;
const OPENING = 10_000;
const PROJECT = /"format"\s*:\s*"hwr"/;
const LITTER = /\/(\.|thumbs\.db$|desktop\.ini$)/i;

/**
 * @param {string} text as pasted
 * @param {number} first the number to call the first link by
 */
export function linksIn(text, first) {
  return codesIn(text).map((code, i) => ofLink(code, `Link ${first + i}`));
}

/**
 * @param {Entry[]} entries
 * @returns {Promise<Source[]>}
 */
export async function sourcesIn(entries) {
  const sources = [];
  for (const given of await grouped(oldestFirst(entries))) {
    try {
      if (!(given instanceof File)) sources.push(...(await inFolder(given)));
      else if (await isZip(given)) sources.push(...(await inZip(given)));
      else sources.push(...((await answersIn(given, given.name)) ?? [ofFile(given, given.name)]));
    } catch (error) {
      sources.push(refused(given.name, error));
    }
  }
  return sources;
}

/**
 * So that an answer which was sent again comes after the first, as "Ann (1)" does after "Ann".
 * @param {Entry[]} entries
 */
function oldestFirst(entries) {
  return [...entries].sort((a, b) => a.file.lastModified - b.file.lastModified);
}

/** @param {Bundle} folder */
async function inFolder({ name, entries }) {
  const [sources, rest] = [/** @type {Source[]} */ ([]), /** @type {Entry[]} */ ([])];
  for (const entry of entries.filter(({ path }) => !LITTER.test(path))) {
    const answers = await answersIn(entry.file, entry.path.replace(/^[^/]*\//, ""));
    if (answers) sources.push(...answers);
    else rest.push(entry);
  }
  if (sources.length && !rest.length) return sources;
  return [...sources, ofRest(name, sources.length ? rest : entries)];
}

/** @param {File} zip */
async function inZip(zip) {
  /** @type {{ path: string, data?: string, fault?: string }[]} A picture has only its path. */
  const members = await call("folders.unpacked", { name: zip.name }, await bytesOf(zip));
  const [sources, without] = [/** @type {Source[]} */ ([]), /** @type {number[]} */ ([])];
  const inOrder = [...members.entries()].sort(([, a], [, b]) =>
    alphabetically(bare(a.path), bare(b.path)),
  );
  for (const [number, { path, data, fault }] of inOrder) {
    const answers = fault
      ? [refused(path, new Refusal(fault))]
      : data && (await answersIn(new File([fromBase64(data)], path), path));
    if (!answers) continue;
    sources.push(...answers);
    without.push(number);
  }
  if (without.length === members.length) return sources;
  return [...sources, ofRest(zip.name, [{ path: zip.name, file: zip }], without)];
}

/**
 * @param {File} file
 * @param {string} path
 * @returns {Promise<Source[] | null>} null unless it is a project, or holds links
 */
async function answersIn(file, path) {
  if (NOT_INK.test(file.type)) return null;
  if (path.endsWith(".hwr.json") || PROJECT.test(await textOf(file.slice(0, OPENING)))) {
    return [ofFile(file, path)];
  }
  const codes = file.size > MOST_BYTES_OF_LINKS ? [] : codesInFile(await textOf(file));
  const links = codes.map((code, i) => ofLink(code, `Link ${i + 1}`, ` in ${quoted(path)}`));
  return links.length ? links : null;
}

/**
 * What is looked for is ASCII, which UTF-16 only pads with zeros.
 * @param {Blob} blob
 */
async function textOf(blob) {
  return (await blob.text().catch(() => "")).replaceAll("\0", "");
}

/** @type {(code: string | null, signer: string, place?: string) => Source} */
function ofLink(code, signer, place = "") {
  async function read() {
    if (code === null) throw new Refusal("It is an ordinary address, and not a link from Share.");
    const { settings, drawings } = await decoded(code);
    if (settings.assignment) throw new Refusal("It is a list of labels to draw, not an answer.");
    return { drawings, isProject: true };
  }
  return { name: signer + place, signer, read };
}

/** @type {(file: File, path: string) => Source} */
function ofFile(file, path) {
  const signer = bare(file.name.replace(/.*\//, ""));
  return { name: quoted(path), signer, read: (show) => readFile(file, show) };
}

/**
 * Pictures and other drawings, which take their labels from their folders and so are read as one.
 * @type {(name: string, entries: Entry[], without?: number[]) => Source}
 */
function ofRest(name, entries, without = []) {
  /** @param {ShowProgress} show */
  const read = (show) => readTogether(entries, show, { forgiving: true, without });
  return { name: quoted(name), signer: bare(name), read };
}

/** @type {(name: string, error: unknown) => Source} */
function refused(name, error) {
  return { name: quoted(name), read: () => Promise.reject(error) };
}

/** @param {string} name */
function bare(name) {
  return name.replace(/(\.\w+)+$/, "");
}
