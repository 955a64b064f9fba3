/** Whose drawings these are. Those made in a project name no writer until they are sent. */

import { tidied } from "../project/limits.js";
import { changeProject } from "../project/projects.js";

/** @import { Project } from "../state.js" */

export const LONGEST_SIGNATURE = 40;

const COLOURS = "Amber Azure Coral Crimson Golden Green Indigo Jade Lilac Maple Ruby Silver Teal";
const ANIMALS = "Badger Dolphin Falcon Fox Gecko Heron Koala Lynx Otter Owl Panda Robin Tiger Wren";

/**
 * Gives a project the name that it signs with unless the user types one. It is made by chance, and
 * for each project anew, so it says nothing of a person or a device.
 * @param {Project} project
 */
export function givePseudonym({ id, pseudonym }) {
  const any = (/** @type {number} */ count) => Math.floor(Math.random() * count);
  const words = [COLOURS, ANIMALS].map((list) => list.split(" ")).map((w) => w[any(w.length)]);
  if (!pseudonym) changeProject(id, { pseudonym: `${words.join(" ")} ${100 + any(900)}` });
}

/** @param {Project} project */
export function signatureOf({ signature = "", pseudonym }) {
  return tidied(signature) || pseudonym;
}
