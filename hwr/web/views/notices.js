/** Messages, in a row of their own below the header. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { notify, state, watch } from "../state.js";
import { iconButton } from "./icons.js";
import { keepRoomForNotices } from "./notice-layout.js";
import { sentence } from "./translation.js";
import { element, view } from "./view.js";

/** @param {import("../pad/pad.js").Pad} pad */
export function showNotices(pad) {
  view("notices", ["notices"], () => repeat(state.notices, ([topic]) => topic, notice));
  keepRoomForNotices();

  // When there are more than fit, the newest is the one in sight.
  let before = state.notices;
  queueMicrotask(() =>
    watch(["notices"], () => {
      const place = [...state.notices].findLastIndex(([topic, now]) => before.get(topic) !== now);
      const newest = /** @type {HTMLElement | undefined} */ (element("notices").children[place]);
      if (newest) element("notices").scrollTop = newest.offsetTop;
      before = state.notices;
    }),
  );

  // Good news that offers nothing has been read by the time that the user draws again.
  pad.addEventListener("pointerdown", () => {
    for (const [topic, { alarming, lasting, actions }] of state.notices) {
      if (!alarming && !lasting && !actions?.length) notify(topic, null);
    }
  });
}

/** @param {[string, import("../state.js").Notice]} entry */
function notice([topic, { text, brief, alarming, lasting, done, actions = [] }]) {
  const dismissed = brief ? { text: brief, alarming, actions, lasting: true } : null;
  /** @param {() => unknown} run */
  function choose(run) {
    if (!alarming) notify(topic, null);
    run();
  }
  const buttons = actions.map(
    ({ name, run }) =>
      html`<button @click=${() => choose(run)}><span>${sentence(name)}</span></button>`,
  );
  return html`<div class="notice ${alarming ? "alarming" : ""}" role=${alarming ? "alert" : nothing}>
    <p class=${text.length > 90 ? "long" : ""}>${sentence(text)}</p>
    ${done === undefined ? nothing : html`<progress aria-label="Progress" value=${done}></progress>`}
    <div class="row">
      ${buttons}
      ${lasting ? nothing : iconButton("close", "Dismiss", () => notify(topic, dismissed))}
    </div>
  </div>`;
}
