/** Opens the link in the address, at the start and whenever one is pasted there. */

import { state, update, watch } from "../state.js";
import { openUsualProject } from "./projects.js";

export const SHARE = "#share";

/** @param {(error: unknown) => void} cannotLoad */
export function openFirstProject(cannotLoad) {
  /** @type {string | null} The address's hash, until what it held is stored or refused. */
  let spent = null;

  async function follow() {
    const { hash } = location;
    if (hash.startsWith(SHARE)) {
      update({ arriving: true });
      try {
        await (await import("../share/opening.js")).openLink(hash.slice(SHARE.length));
        // While Python or storage is failing, a reload needs the link again.
        if (state.python !== "failed") spent = hash;
      } catch (error) {
        cannotLoad(error);
      }
    }
    if (!state.project) await openUsualProject();
    update({ arriving: false });
  }

  watch(["arriving", "storage"], () => {
    if (spent !== location.hash || state.storage !== "fine") return;
    history.replaceState(null, "", location.pathname + location.search);
    spent = null;
  });
  addEventListener("hashchange", () => location.hash.startsWith(SHARE) && follow());
  void follow();
}
