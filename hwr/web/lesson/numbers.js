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
