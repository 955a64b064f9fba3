/**
 * Numbers from their little-endian bytes in base64.
 * @param {Float32ArrayConstructor | Float64ArrayConstructor} Kind
 * @param {string} text
 */
export function decode(Kind, text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return Float64Array.from(new Kind(bytes.buffer));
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
  return biases ? sums.map((sum, i) => sum + biases[i]) : sums;
}
