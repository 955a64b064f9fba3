/**
 * Adds the drawings of many files and links to the open project, with a report on each.
 *
 * @typedef {object} Source
 * @property {string} name
 * @property {string} [signer] the writer of those of its drawings that name none
 * @property {(show: ShowProgress) => Promise<Read>} read
 *
 * @typedef {{ drawings: Drawing[], lines?: Writing[], isProject?: boolean, remark?: string }} Read
 *
 * @typedef {{ name: string, text: string, outcome: "added" | "nothing" | "refused" }} Report
 */

import { addDrawings, takeBack } from "../project/examples.js";
import { amount, causeOf, readFile } from "../project/files.js";
import { checkLines } from "../project/limits.js";
import { addLines, deleteLines } from "../project/lines.js";
import { offerUndo } from "../project/undo.js";
import { Refusal } from "../refusal.js";
import { state } from "../state.js";
import { counted, listed, quoted } from "../words.js";
import { aliases, Doubles } from "./doubles.js";
import { codesIn, decoded } from "./link.js";
import { signatureOf } from "./signing.js";

/** @import { Drawing, Example, Line, Project, Writing } from "../state.js" */
/** @import { ShowProgress } from "../project/files.js" */

const MOST_BYTES_OF_LINKS = 5_000_000;

/**
 * @param {string} text
 * @param {number} first the number to call the first link by
 * @returns {Source[]}
 */
export function linksIn(text, first) {
  return codesIn(text).map((code, i) => ({
    name: `Link ${first + i}`,
    signer: `Link ${first + i}`,
    async read() {
      if (code === null) throw new Refusal("It is an ordinary address, and not a link from Share.");
      const { settings, drawings } = await decoded(code);
      if (settings.assignment) throw new Refusal("It is a list of labels to draw, not an answer.");
      return { drawings, isProject: true };
    },
  }));
}

/**
 * The file itself or, as when a form has gathered them in a table, the links in it.
 * @param {import("../project/given.js").Given} file
 * @returns {Promise<Source[]>}
 */
export async function sourcesIn(file) {
  const isSmall = file instanceof File && file.size <= MOST_BYTES_OF_LINKS;
  // Links are ASCII, which UTF-16 only pads with zeros.
  const text = isSmall ? (await file.text().catch(() => "")).replaceAll("\0", "") : "";
  const name = quoted(file.name);
  if (/#share\.\d/.test(text) && !/^([\s\ufffd]*[[{]|PK)/.test(text)) {
    return linksIn(text, 1).map((link) => ({ ...link, name: `${link.name} in ${name}` }));
  }
  return [
    { name, signer: file.name.replace(/(\.\w+)+$/, ""), read: (show) => readFile(file, show) },
  ];
}

/**
 * One that is refused changes nothing, and does not stop the rest. All are undone as one.
 * @param {Source[]} sources
 * @param {boolean} forTesting
 * @param {(report: Report) => void} tell
 * @param {ShowProgress} show
 */
export async function merge(sources, forTesting, tell, show) {
  const { project } = state;
  const doubles = new Doubles();
  /** @type {{ examples: Example[], lines: Line[], name: string }[]} */
  const additions = [];
  for (const source of sources) {
    const { name } = source;
    try {
      const { drawings, lines = [], isProject, remark = "" } = await source.read(show);
      await doubles.prepare([...state.examples, ...state.lines, ...drawings, ...lines]);
      if (!project || state.project?.id !== project.id) {
        throw new Refusal("You opened another project.");
      }
      const { fresh, pairs } = doubles.sorted(state.examples, drawings);
      const freshLines = doubles.sorted(state.lines, lines).fresh;
      const signed = fresh.map(
        signing(state.project, pairs, isProject ? source.signer : undefined),
      );
      const added = add(signed, freshLines, forTesting);
      const repeats = drawings.length + lines.length - fresh.length - freshLines.length;
      const isNew = added.examples.length + added.lines.length > 0;
      if (isNew) additions.push({ ...added, name });
      const text = [
        isNew ? summary(added.examples, added.lines) : "Nothing new.",
        repeats ? `Left out ${repeats.toLocaleString("en")} already here.` : "",
        freshLines.length > added.lines.length ? "Left out its lines, which only teach." : "",
        remark,
      ];
      tell({ name, text: text.filter(Boolean).join(" "), outcome: isNew ? "added" : "nothing" });
    } catch (error) {
      tell({ name, text: `Not merged. ${causeOf(error)}`, outcome: "refused" });
    }
  }
  if (additions.length && state.project?.id === project?.id) offerToUndo(additions);
}

/**
 * @param {Project} project
 * @param {Parameters<typeof aliases>[1]} pairs
 * @param {string | undefined} signer
 * @returns {(drawing: Drawing) => Drawing}
 */
function signing(project, pairs, signer) {
  const known = aliases(state.examples, pairs);
  const taken = new Set(state.examples.map(({ writer }) => writer));
  let unsigned = signer || null;
  for (let number = 2; unsigned && taken.has(unsigned); number++) unsigned = `${signer} ${number}`;
  return (drawing) => {
    const isOwn =
      drawing.writer && [project.pseudonym, signatureOf(project)].includes(drawing.writer);
    const writer = known.get(drawing.writer ?? "") ?? drawing.writer ?? unsigned;
    return { ...drawing, writer: isOwn ? null : writer };
  };
}

/**
 * @param {Drawing[]} drawings
 * @param {Writing[]} lines
 * @param {boolean} forTesting
 */
function add(drawings, lines, forTesting) {
  const marked = forTesting ? drawings.map((drawing) => ({ ...drawing, split: "test" })) : drawings;
  const taught = forTesting ? [] : lines;
  checkLines(state.lines.length + taught.length);
  return { examples: marked.length ? addDrawings(marked) : [], lines: addLines(taught) };
}

/**
 * @param {Example[]} examples
 * @param {Line[]} lines
 */
function summary(examples, lines) {
  const labels = new Set(examples.map(({ label }) => label));
  const writers = [...new Set(examples.flatMap(({ writer }) => writer || []))];
  const tests = examples.filter(({ split }) => split === "test").length;
  return [
    `Added ${amount(examples, lines)}`,
    labels.size ? ` of ${counted(labels.size, "label")}` : "",
    writers.length ? ` by ${listed(writers, 3)}` : "",
    tests
      ? `, ${tests === examples.length ? "" : `${tests.toLocaleString("en")} `}for testing.`
      : ".",
  ].join("");
}

/** @param {{ examples: Example[], lines: Line[], name: string }[]} additions */
function offerToUndo(additions) {
  const [examples, lines] = [
    additions.flatMap((a) => a.examples),
    additions.flatMap((a) => a.lines),
  ];
  const from = additions.length > 1 ? "" : ` from ${additions[0].name}`;
  offerUndo(`Added ${amount(examples, lines)}${from}.`, "Undo merge", () => {
    takeBack(examples);
    deleteLines(lines);
  });
}
