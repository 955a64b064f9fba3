/** Opens a link as a project of its own, and only once. */

import { call } from "../engine/supervisor.js";
import { NETWORKS } from "../networks.js";
import { reporting } from "../project/files.js";
import { changeProject, createProject, liveProjects, openProject } from "../project/projects.js";
import { notify, state, update } from "../state.js";
import { newId, readProjects } from "../store/records.js";
import { counted, quoted } from "../words.js";
import { decoded, fingerprint } from "./link.js";

/** @import { Shared } from "./link.js" */

const STARTERS = [null, "text", "digits", "letters"];

/** @param {string} code */
export function openLink(code) {
  notify("link", null);
  return reporting("Opening the link…", "The link was not opened.", async () => {
    const [link, shared] = [fingerprint(code), await decoded(code)];
    const { network, starter } = shared.settings;
    // The usual link needs no Python, so that a pupil can draw while that loads.
    if (!NETWORKS.has(network) || !STARTERS.includes(starter)) {
      await call("files.check", { network, starter });
    }
    update({ projects: (await readProjects()).found });
    const earlier = liveProjects().find((project) => project.link === link);
    if (!earlier) return create(shared, link);

    await openProject(earlier.id);
    changeProject(earlier.id, { assignment: shared.settings.assignment });
    notify("link", {
      text: "You had this link open before, and this is how you left it.",
      actions: [{ name: "Start afresh", run: () => create(shared, link) }],
    });
    return null;
  });
}

/**
 * @param {Shared} shared
 * @param {string} link
 * @returns {string | null} what there is to say
 */
function create({ settings, drawings }, link) {
  // Two tabs that open one link at once write the same records. These sort before all later ones.
  const id = state.projects.some((project) => project.id === link) ? newId() : link;
  const numbered = drawings.map((drawing, i) => ({
    ...drawing,
    id: `00 ${id} ${String(i).padStart(4, "0")}`,
  }));
  createProject({ ...settings, id, link }, { drawings: numbered });
  if (settings.assignment) return null;
  return `Opened ${quoted(state.project?.name ?? "")}, with ${counted(drawings.length, "drawing")}.`;
}
