/**
 * Trained weights in storage. They can always be made again from the drawings, so a failure here
 * costs only the time to retrain, and is not reported.
 *
 * @typedef {object} Trained
 * @property {string} project
 * @property {string} network
 * @property {string} weights as Python gave them
 * @property {import("../state.js").Curve} [curve]
 */

import { withDatabase } from "./database.js";

/**
 * @param {import("../state.js").Project} project
 * @returns {Promise<Trained | undefined>}
 */
export function readWeights({ id, network }) {
  return withDatabase((database) => database.get("weights", [id, network])).catch(() => {});
}

/** @param {Trained} trained */
export async function writeWeights(trained) {
  await withDatabase((database) => database.put("weights", trained)).catch(() => {});
}

/** @param {string} project */
export async function deleteWeights(project) {
  const everyNetwork = IDBKeyRange.bound([project], [project, []]);
  await withDatabase((database) => database.delete("weights", everyNetwork)).catch(() => {});
}
