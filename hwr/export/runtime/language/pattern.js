/** A regular expression as a state machine, by Thompson's construction. */

import {
  ANCHORS,
  DEEPEST,
  LONGEST_PATTERN,
  MOST_STATES,
  NOT_A_PATTERN,
  REPEATS,
  TOKEN,
  TOO_LARGE,
  UNSUPPORTED,
} from "python:hwr.language.pattern";

/** @import { Machine } from "./machines.js" */

/** @typedef {{repeated: Part, least: number, most: number | null}} Repeat */
/** @typedef {string | Repeat | Part[][]} Part A class, a repeat, or alternatives. */
/** @typedef {{onward: Node[], takes?: (character: string) => boolean}} Node Else it forks. */

/**
 * A state is the set of nodes that the text so far can have led to.
 * @param {string} source
 * @returns {Machine}
 */
export function pattern(source) {
  /** @type {Node} */
  const match = { onward: [] };
  let count = 1;

  /** @type {(onward: Node[], takes?: Node["takes"]) => Node} */
  function node(onward, takes) {
    if (count++ === MOST_STATES) throw new RangeError(TOO_LARGE);
    return { onward, takes };
  }

  /** The first node of a part, whose last ones lead to `then`. @type {(then: Node, part: Part) => Node} */
  function built(then, part) {
    if (typeof part === "string") return node([then], memberOf(part));
    if (Array.isArray(part)) return node(part.map((parts) => parts.reduceRight(built, then)));
    const { repeated, least, most } = part;
    let rest = most === null ? node([then]) : then;
    if (most === null) rest.onward.push(built(rest, repeated));
    for (let n = least; n < (most ?? 0); n++) rest = node([then, built(rest, repeated)]);
    for (let n = 0; n < least; n++) rest = built(rest, repeated);
    return rest;
  }

  return {
    start: reachable([built(match, parsed(source))]),
    step(/** @type {Node[]} */ state, character) {
      const after = reachable(state.flatMap((at) => (at.takes?.(character) ? at.onward : [])));
      return [after, after.length ? 0 : Infinity];
    },
    end: (state) => (state.includes(match) ? 0 : Infinity),
  };
}

/** @param {Node[]} nodes */
function reachable(nodes) {
  const found = new Set(nodes);
  for (const { onward, takes } of found) for (const next of takes ? [] : onward) found.add(next);
  return [...found];
}

/**
 * As in Python, \w has the letters of every alphabet, so those stand in for an ASCII one.
 * @param {string} kind
 * @returns {(character: string) => boolean}
 */
function memberOf(kind) {
  const own = new RegExp(`^${kind}$`);
  const standsIn = /\\w/i.test(kind);
  return (character) =>
    character === kind || own.test(standsIn ? character.replace(/[^\P{L}\w]/u, "a") : character);
}

/** @param {string} source */
function parsed(source) {
  if (source.length > LONGEST_PATTERN) throw new RangeError(TOO_LARGE);
  const tokens = [...source.normalize().replace(ANCHORS, "").matchAll(TOKEN)];
  if (tokens.some((token) => token.at(-1))) throw new RangeError(UNSUPPORTED);
  try {
    RegExp(source);
  } catch (cause) {
    throw new RangeError(`${NOT_A_PATTERN}: ${/** @type {Error} */ (cause).message}.`, { cause });
  }
  /** @type {Part[][][]} Those that are open, the innermost last. */
  const groups = [[[]]];
  for (const [, mark, repeat, low, comma, high, kind] of tokens) {
    const group = groups[groups.length - 1];
    const parts = group[group.length - 1];
    if (kind) parts.push(kind);
    else if (repeat) {
      const [least, most] = REPEATS[repeat] ?? [+low, comma && !high ? null : +(high || low)];
      parts.push({ repeated: parts.pop() ?? [], least, most });
    } else if (mark === "|") group.push([]);
    else if (mark === ")") groups.at(-2)?.at(-1)?.push(groups.splice(-1)[0]);
    else if (groups.push([[]]) > DEEPEST) throw new RangeError(TOO_LARGE);
  }
  return groups[0];
}
