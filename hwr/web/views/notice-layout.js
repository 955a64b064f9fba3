/**
 * Makes room for the notices, so that they lie on no control and move no pad.
 *
 * Their row is between the header and the view. First they take the place of the view's headline.
 * For more, the row grows, and the page scrolls by as much: the header gives way, and the view
 * stays where it is. They never get taller than those two together.
 */

import { element } from "./view.js";

const HEADLINE = "[data-view]:not([hidden]) .headline:not(:has(.guide p))";

export function keepRoomForNotices() {
  const [bar, page] = [element("notices"), document.documentElement];
  const [header, main] = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("body > :is(header, main)")
  );
  let room = 0;
  /** @type {HTMLElement | null} */
  let headline = null;

  const isNeeded = () => room > 0 || bar.childElementCount > 0;

  /** @param {boolean} [mayMove] off, the row keeps what scrolling back could not make up for */
  function fit(mayMove = false) {
    headline = main.querySelector(HEADLINE);
    const lent = headline?.offsetHeight ?? 0;
    bar.style.maxHeight = `${header.offsetHeight + lent}px`;
    const [height, scrolled] = [bar.offsetHeight, scrollY];
    const next = Math.max(0, height - lent, mayMove ? 0 : room - scrolled);
    page.style.setProperty("--notices", `${height}px`);
    page.style.setProperty("--notice-room", `${next}px`);
    if (next !== room) scrollTo({ top: scrolled + next - room, behavior: "instant" });
    room = next;
  }

  const anyChange = { childList: true, characterData: true, subtree: true };
  new MutationObserver(() => fit()).observe(bar, anyChange);
  new MutationObserver(() => {
    if (isNeeded() && main.querySelector(HEADLINE) !== headline) fit();
  }).observe(main, { childList: true, subtree: true, attributeFilter: ["hidden"] });
  addEventListener("resize", () => isNeeded() && fit());
  // A hand that is up here is not drawing.
  for (const part of [header, bar]) {
    part.addEventListener("click", () => requestAnimationFrame(() => room && fit(true)));
  }
}
