/** Numbers and names as the lesson prints them. */

/**
 * With a true minus sign, and a dash while Python has not answered.
 * @param {number | null | undefined} value
 * @param {number} [decimals]
 */
export function fixed(value, decimals = 3) {
  if (value === undefined || value === null) return "–";
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) ? `−${digits}` : digits;
}

/**
 * With four decimals, or fewer for a large number, so that it keeps to its place in a diagram.
 * @param {number | undefined} value
 */
export function brief(value) {
  const digits = Math.abs(value ?? 0).toFixed().length;
  return fixed(value, Math.max(5 - digits, 0));
}

/** @param {number | null | undefined} count */
export function whole(count) {
  return count?.toLocaleString("en") ?? "–";
}

/**
 * "w1" as "w₁".
 * @param {string} name
 */
export function subscripted(name) {
  return name.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}

/** @param {number} count */
export function range(count) {
  return [...Array(count).keys()];
}
