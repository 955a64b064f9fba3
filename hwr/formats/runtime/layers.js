/** @typedef {Record<string, Float64Array>} Arrays */

/**
 * Floating-point numbers from their little-endian bytes in base64.
 * @param {16 | 32 | 64} bits
 * @param {string} text
 */
export function decode(bits, text) {
  const { buffer } = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  if (bits === 16) return Float64Array.from(new Uint16Array(buffer), fromHalf);
  return bits === 32 ? Float64Array.from(new Float32Array(buffer)) : new Float64Array(buffer);
}

/** @param {number} half A sign, 5 bits of exponent and 10 of fraction. */
function fromHalf(half) {
  const [sign, exponent, fraction] = [half >> 15 ? -1 : 1, (half >> 10) & 31, half & 1023];
  return (sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 1) : fraction)) / 2 ** 24;
}

/**
 * Each neuron multiplies every input by a weight, adds them up, and adds its bias.
 * @param {Float64Array} inputs
 * @param {Float64Array} weights One row for each input, with one column for each neuron.
 * @param {Float64Array} [biases]
 */
export function dense(inputs, weights, biases) {
  const sums = new Float64Array(weights.length / inputs.length);
  for (const [row, input] of inputs.entries()) {
    if (input === 0) continue;
    for (let i = 0; i < sums.length; i++) sums[i] += input * weights[row * sums.length + i];
  }
  return biases ? sums.map((z, i) => z + biases[i]) : sums;
}
