/** Starts the page. The pad takes ink at once; storage and Python follow in their own time. */

import "./pad/pad.js";
import { keepLanguagesLoaded } from "./engine/languages.js";
import { followPen } from "./engine/pen.js";
import { start } from "./engine/supervisor.js";
import { keepTrained } from "./engine/trainer.js";
import { openFirstProject } from "./project/links.js";
import { guardStorage } from "./project/storage-sync.js";
import { showActivity } from "./views/activity.js";
import { acceptDrops } from "./views/drops.js";
import { keepFocus } from "./views/focus.js";
import { showGallery } from "./views/gallery.js";
import { showGuess } from "./views/guess.js";
import { showGuide } from "./views/guide.js";
import { showInvitation } from "./views/invitation.js";
import { showLabels } from "./views/labels.js";
import { showNavigation } from "./views/navigation.js";
import { showNotices } from "./views/notices.js";
import { showProjectBar } from "./views/project-bar.js";
import { showQuality } from "./views/quality.js";
import { holdScrollPosition } from "./views/scrolling.js";
import { shieldSecondTaps } from "./views/second-tap.js";
import { showStatus } from "./views/status.js";
import { showTaughtLines } from "./views/taught-lines.js";
import { showTeaching } from "./views/teaching.js";
import { showTraining } from "./views/training.js";
import { keepTranslatedTextLive } from "./views/translation.js";
import { offerReload } from "./views/view.js";

const pad = /** @type {import("./pad/pad.js").Pad} */ (document.getElementById("pad"));

void start();
openFirstProject(offerReload);
followPen(pad);
keepTrained();
keepLanguagesLoaded();
guardStorage();

keepTranslatedTextLive();
shieldSecondTaps();
holdScrollPosition();
keepFocus();

showStatus(pad);
showNavigation();
showProjectBar();
showInvitation(pad);
showGuess(pad);
showActivity(pad);
showTeaching();
showLabels();
showGuide();
showGallery(pad);
showTaughtLines();
showTraining();
showQuality();
showNotices(pad);
acceptDrops();
