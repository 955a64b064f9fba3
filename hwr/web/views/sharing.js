/** The ways into the Share and Merge dialogs, which load when they are first wanted. */

import { offerReload } from "./navigation.js";

export function offerSharing() {
  import("../share/share-dialog.js").then(({ showSharing }) => showSharing(), offerReload);
}

export function offerMerging() {
  import("../share/merge-dialog.js").then(({ showMerging }) => showMerging(), offerReload);
}
