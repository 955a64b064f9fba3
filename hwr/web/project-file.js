/**
 * The page's one writer of project files, which needs no Python. docs/formats.md gives the format.
 * It imports nothing, so that it can also be put into the page for when no other file arrives.
 */

/** @import { Drawing, Project, Writing } from "./state.js" */

/**
 * Ink and weights are JSON already, and go in unread.
 * @param {Pick<Project, "name" | "network" | "starter" | "seed" | "height" | "language">} settings
 * @param {{ drawings: Drawing[], lines?: Writing[], text?: string, written?: Writing[], weights?: string }} contents
 */
export function projectFile(
  settings,
  { drawings, lines = [], text, written = [], weights },
  version = 3,
) {
  /** @type {(record: object, keys: string[]) => string} */
  const members = (record, keys) => JSON.stringify(record, keys).slice(1, -1);
  /** @type {(records: { ink: string }[], keys: string[]) => string} */
  const list = (records, keys) =>
    `[${records.map((each) => `\n{${members(each, keys)},"strokes":${each.ink}}`).join(",")}\n]`;
  const head = { ...settings, format: "hwr", version, text };
  const parts = [
    members(head, "format version name network starter seed height language text".split(" ")),
    `"drawings":${list(drawings, ["label", "height", "writer", "split", "traced"])}`,
    `"lines":${list(lines, ["text", "errors", "traced"])}`,
    `"written":${list(written, ["text", "traced"])}`,
    `"weights":${weights ?? null}`,
  ];
  return `{${parts.join(",\n")}}\n`;
}
