/** What is inside the element. It is built without markup or inline styles, for strict policies. */

import padStyles from "../../web/pad/pad.css" with { type: "css" };
import { Pad } from "../../web/pad/pad.js";
import styles from "./element.css" with { type: "css" };

const BUTTONS = /** @type {const} */ ([
  ["undo", "Undo"],
  ["clear", "Clear"],
  ["next", "Next"],
]);

/** @param {HTMLElement & Record<"undo" | "clear" | "next", () => void>} host */
export function shadowOf(host) {
  const pad = new Pad();
  pad.setAttribute("part", "pad");
  // In a <label>, a stroke would otherwise end by bringing up the keyboard.
  pad.addEventListener("click", (event) => event.preventDefault());

  const buttons = BUTTONS.map(([name, words]) => {
    const slot = made("slot", { name }, words);
    const button = made("button", { type: "button", part: `button ${name}` }, slot);
    button.addEventListener("click", () => host[name]());
    return button;
  });
  const output = made("output", { part: "value", translate: "no", dir: "auto" });
  const tools = made("div", { part: "tools" }, output, ...buttons);

  const keys = made("slot", { name: "keys" }, "Arrows move the pen. Space lowers and lifts it.");
  pad.addEventListener("focus", () => {
    pad.dataset.keys = `${(keys.assignedElements()[0] ?? keys).textContent}`;
  });

  const root = host.attachShadow({ mode: "open", delegatesFocus: true });
  root.adoptedStyleSheets = [padStyles, styles];
  root.append(pad, tools, made("p", { id: "pad-keys", hidden: "" }, keys));
  return { pad, tools, output };
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function made(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
