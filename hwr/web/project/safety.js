/** Keeps the page and storage in step when other tabs write, and when storage fails. */

import { newest } from "../engine/newest.js";
import { notify, state, update, watch } from "../state.js";
import { connection } from "../store/database.js";
import {
  hasUnsavedChanges,
  put,
  readExamples,
  readProjects,
  records,
  writeSoon,
} from "../store/records.js";
import { quoted } from "../words.js";
import { downloadProject } from "./files.js";
import { openUsualProject, restoreProject } from "./projects.js";

const DOWNLOAD = { name: "Download project", run: downloadProject };

export function guardStorage() {
  records.addEventListener("stale", newest(readAgain));
  connection.addEventListener("lost", storeAgain);
  watch(["storage"], () => {
    const text =
      "This browser is not storing your drawings: its storage is full, blocked or closed. " +
      "You can carry on, but download the project before you close the tab.";
    const failing = state.storage === "failing";
    notify("storage", failing ? { text, alarming: true, actions: [DOWNLOAD] } : null);
  });
  addEventListener("beforeunload", (event) => {
    if (state.storage === "failing" && hasUnsavedChanges()) event.preventDefault();
  });
}

async function readAgain() {
  const open = state.project;
  if (!open) return;
  const examples = await readExamples(open.id);
  if (examples.whole && state.project?.id === open.id && differ(examples.found, state.examples)) {
    update({ examples: examples.found });
  }
  const projects = await readProjects();
  if (!projects.whole || state.project?.id !== open.id) return;
  const project = projects.found.find(({ id }) => id === open.id);
  update({ projects: projects.found });
  if (project && !project.deleted) return update({ project });

  await openUsualProject();
  const text = `Another tab deleted the project ${quoted(open.name)}.`;
  const actions = project ? [{ name: "Restore", run: () => restoreProject(open.id) }] : [];
  notify("other tab", { text, actions });
}

/**
 * @param {import("../state.js").Example[]} some
 * @param {import("../state.js").Example[]} others
 */
function differ(some, others) {
  return (
    some.length !== others.length ||
    some.some(({ id, label }, i) => id !== others[i].id || label !== others[i].label)
  );
}

function storeAgain() {
  const { project, examples } = state;
  if (!project) return;
  writeSoon([put("projects", project), ...examples.map((example) => put("examples", example))]);
  notify("storage lost", {
    text: "This browser closed or cleared its storage. The open project is safe in this tab.",
    actions: [DOWNLOAD],
  });
}
