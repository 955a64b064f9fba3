/**
 * A list of labels that came in a link, for the user to draw. How far they are is told by their
 * drawings alone, so it is right after a reload, a delete, or a week.
 *
 * @typedef {object} Assignment
 * @property {string[]} labels
 * @property {number} each how many drawings of a label
 * @property {string[]} [skipped]
 */

import { state } from "../state.js";
import { byLabel } from "./examples.js";
import { changeProject } from "./projects.js";

/**
 * It goes round the labels, since drawings made one after another are too much alike.
 * @returns {{ label: string | undefined, done: number, total: number } | null}
 */
export function assigned() {
  if (!state.project?.assignment) return null;
  const { labels, each, skipped = [] } = state.project.assignment;
  const wanted = labels.filter((label) => !skipped.includes(label));
  const counts = wanted.map((label) => {
    const own =
      byLabel()
        .get(label)
        ?.filter(({ writer }) => !writer) ?? [];
    return Math.min(each, own.length);
  });
  const fewest = Math.min(...counts);
  return {
    label: fewest < each ? wanted[counts.indexOf(fewest)] : undefined,
    done: counts.reduce((sum, count) => sum + count, 0),
    total: each * wanted.length,
  };
}

/** @param {string} label */
export function skipAssigned(label) {
  if (!state.project?.assignment) return;
  const { id, assignment } = state.project;
  const skipped = [...(assignment.skipped ?? []), label];
  changeProject(id, { assignment: { ...assignment, skipped } });
}

/** Opening the link again brings it back. */
export function endAssignment() {
  if (state.project) changeProject(state.project.id, { assignment: undefined });
}
