/** Putting labels and numbers into sentences. */

export const alphabetically = new Intl.Collator(undefined, { numeric: true }).compare;

/**
 * In quotes, and isolated, so that right-to-left text cannot rearrange the sentence around it.
 * @param {string} text
 */
export function quoted(text) {
  return `“\u2068${text}\u2069”`;
}

/**
 * @param {string[]} labels
 * @param {number} [most] to name
 */
export function listed(labels, most = 8) {
  const more = labels.length - most;
  const named = labels.slice(0, most).map(quoted).join(", ");
  return more > 0 ? `${named} and ${more} more` : named;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Rounded down, so that 100 % is said only of a perfect result.
 * @param {number} share
 */
export function percent(share) {
  return `${Math.floor(share * 100 + 1e-9)}\u202f%`;
}
