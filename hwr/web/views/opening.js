/** What the user chose or dropped: a picture goes to its dialog, and all else becomes a project. */

import { isPicture, openPicture } from "../pictures/choosing.js";
import { openAsProject } from "../project/files.js";
import { grouped } from "../project/picked-files.js";

/** @param {import("../project/picked-files.js").Entry[]} entries */
export async function openFiles(entries) {
  for (const given of await grouped(entries)) {
    await (given instanceof File && isPicture(given) ? openPicture(given) : openAsProject(given));
  }
}
