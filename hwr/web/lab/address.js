/** Keeps the Lab's settings and the address the same. */

import { changes, lab } from "./lab.js";
import { follow } from "./runner.js";

/** @param {string} query */
export function addressOf(query) {
  return query ? `#lab?${query}` : "#lab";
}

export function keepAddress() {
  let written = lab.plan;
  addEventListener("hashchange", read);
  changes.addEventListener("change", () => {
    if (!lab.plan || lab.plan === written) return;
    written = lab.plan;
    const address = addressOf(written.address);
    // The way back from another view leads to the same run.
    document.querySelector('a[data-view="lab"]')?.setAttribute("href", address);
    // Settings that were refused stay in the address, where they can be mended.
    if (isHere() && !lab.refusal) history.replaceState(history.state, "", address);
  });
  read();
}

function isHere() {
  return location.hash.startsWith("#lab");
}

function read() {
  if (!isHere()) return;
  const pairs = [...new URLSearchParams(location.hash.split("?")[1])];
  follow(pairs.map((pair) => pair.join("=")).join("&"));
}
