/** Starts the page. The pad takes ink at once; storage and Python follow in their own time. */

import "./pad/pad.js";
import { start } from "./engine/supervisor.js";
import { keepTrained } from "./engine/trainer.js";
import { openUsualProject } from "./project/projects.js";
import { guardStorage } from "./project/safety.js";
import { acceptDrops } from "./views/drops.js";
import { showGallery } from "./views/gallery.js";
import { showGuess } from "./views/guess.js";
import { showNavigation } from "./views/navigation.js";
import { showNotices } from "./views/notices.js";
import { showProjectBar } from "./views/project-bar.js";
import { showQuality } from "./views/quality.js";
import { showStatus } from "./views/status.js";
import { showTeaching } from "./views/teaching.js";
import { showTraining } from "./views/training.js";

const pad = /** @type {import("./pad/pad.js").Pad} */ (document.getElementById("pad"));

void start();
void openUsualProject();
keepTrained();
guardStorage();

showStatus();
showNavigation();
showProjectBar();
showGuess(pad);
showTeaching(pad);
showGallery();
showTraining();
showQuality();
showNotices();
acceptDrops();
