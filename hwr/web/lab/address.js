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
    if (lab.refusal) written = null; // Refused settings stay in the address, to be mended there.
    if (!lab.plan || lab.refusal || lab.plan === written) return;
    written = lab.plan;
    const address = addressOf(written.address);
    // The way back from another view leads to the same run.
    document.querySelector('a[data-view="lab"]')?.setAttribute("href", address);
    if (isHere()) history.replaceState(history.state, "", address);
  });
  read();
}

function isHere() {
  return location.hash.startsWith("#lab");
}

function read() {
  if (!isHere()) return;
  const pairs = [...new URLSearchParams(location.hash.replace(/^[^?]*/, ""))];
  follow(pairs.map((pair) => pair.join("=")).join("&"));
}
