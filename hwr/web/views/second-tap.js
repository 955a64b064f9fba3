/**
 * A tap often changes what is under the finger: a dialog opens, a notice gives way to the next.
 * So for a moment a shield lies there, and the second half of a double tap lands on that.
 * Whatever is meant to be tapped again and again says so with `data-repeats`, and a link that
 * is not with `data-once`.
 */

const SHIELDED = "button, dialog, [data-once]";
const DOUBLE_TAP_MS = 450;
/** A finger comes down again less exactly than a mouse. */
const RADIUS = { mouse: 6, finger: 28 };

export function shieldSecondTaps() {
  // An open dialog makes the rest of the page inert, so it has a shield of its own.
  const shields = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".shield"));
  let radius = RADIUS.mouse;
  let timer = 0;

  function lower() {
    for (const shield of shields) shield.hidden = true;
  }

  function holdUp() {
    clearTimeout(timer);
    timer = setTimeout(lower, DOUBLE_TAP_MS);
  }

  /** @param {MouseEvent} click */
  function raise({ target, detail, clientX, clientY }) {
    const control = detail && target instanceof Element && target.closest(SHIELDED);
    if (!control || control.closest("[data-repeats]")) return;
    if (control instanceof HTMLDialogElement && control !== target) return;
    const [left, top, width] = [clientX - radius, clientY - radius, 2 * radius].map(
      (n) => `${n}px`,
    );
    for (const shield of shields) {
      Object.assign(shield.style, { left, top, width });
      shield.hidden = false;
    }
    holdUp();
  }

  /** @param {PointerEvent} event */
  function notePointer({ pointerType, target }) {
    radius = pointerType === "mouse" ? RADIUS.mouse : RADIUS.finger;
    // After a touch elsewhere, the next tap here is meant.
    if (target instanceof Element && target.matches(".shield")) holdUp();
    else lower();
  }

  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", raise, { capture: true });
  for (const shield of shields) {
    shield.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays.
    shield.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && lower());
  }
}
