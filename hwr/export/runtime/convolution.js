/** @import { Tensor } from "./arrays.js" */
/** @import { Steps } from "./steps.js" */

const PLACES_PER_STEP = 8;

/**
 * Slides a kernel over a picture. Whatever it sees beyond the picture's edges is 0.
 * @param {Tensor} picture (rows, columns, inputs)
 * @param {Tensor} kernel (rows, columns, inputs, outputs), with odd sides
 * @param {Tensor | undefined} biases (outputs)
 * @param {{stride?: number[], dilation?: number}} steps
 * @returns {Steps<Tensor>}
 */
export function* convolve(picture, kernel, biases, { stride = [1, 1], dilation = 1 }) {
  const [rows, columns] = stride.map((step, axis) => Math.ceil(picture.shape[axis] / step));
  const outputs = kernel.shape[3];
  const values = new Float64Array(rows * columns * outputs);
  const patch = new Float64Array(kernel.values.length / outputs);
  const active = new Int32Array(patch.length);
  for (let place = 0; place < rows * columns; place++) {
    const centre = [Math.floor(place / columns) * stride[0], (place % columns) * stride[1]];
    copyPatch(patch, picture, centre, kernel.shape, dilation);
    const sums = values.subarray(place * outputs, (place + 1) * outputs);
    if (biases) sums.set(biases.values);
    addProduct(sums, patch, kernel.values, active);
    if (place % PLACES_PER_STEP === 0) yield;
  }
  return { shape: [rows, columns, outputs], values };
}

/**
 * Fills `patch` with all that the kernel sees around one place.
 * @param {Float64Array} patch
 * @param {Tensor} picture
 * @param {number[]} centre
 * @param {number[]} sides The kernel's.
 * @param {number} dilation
 */
function copyPatch(patch, { shape: [height, width, inputs], values }, centre, sides, dilation) {
  for (let i = 0, to = 0; i < sides[0]; i++) {
    const row = centre[0] + (i - (sides[0] >> 1)) * dilation;
    for (let j = 0; j < sides[1]; j++) {
      const column = centre[1] + (j - (sides[1] >> 1)) * dilation;
      const inside = row >= 0 && row < height && column >= 0 && column < width;
      const from = (row * width + column) * inputs;
      for (let k = 0; k < inputs; k++) patch[to++] = inside ? values[from + k] : 0;
    }
  }
}

/**
 * Adds inputs times weights to `sums`. Nearly all the time goes here, so it skips the inputs that are
 * 0, as most are after a ReLU, and takes the others four to a pass.
 * @param {Float64Array} sums
 * @param {Float64Array} inputs
 * @param {Float64Array} weights A row for each input, with a column for each sum.
 * @param {Int32Array} active Room to list the inputs that are not 0.
 */
function addProduct(sums, inputs, weights, active) {
  const width = sums.length;
  let count = 0;
  for (let i = 0; i < inputs.length; i++) if (inputs[i] !== 0) active[count++] = i;
  for (; count >= 4; count -= 4) {
    const [i, j, k, l] = [
      active[count - 1],
      active[count - 2],
      active[count - 3],
      active[count - 4],
    ];
    const [a, b, c, d] = [inputs[i], inputs[j], inputs[k], inputs[l]];
    const [p, q, r, s] = [i * width, j * width, k * width, l * width];
    for (let n = 0; n < width; n++) {
      sums[n] += a * weights[p + n] + b * weights[q + n] + c * weights[r + n] + d * weights[s + n];
    }
  }
  while (count--) {
    const i = active[count];
    for (let n = 0; n < width; n++) sums[n] += inputs[i] * weights[i * width + n];
  }
}
