/** A picture of the numbers that the network is given. */

const SIDE = 336;
const GAP = 14;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[][][]} planes each a grid of strengths from 0 to 100; several are set in a square
 */
export function paintSight(canvas, planes) {
  canvas.width = canvas.height = SIDE;
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const across = Math.ceil(Math.sqrt(planes.length));
  const pitch = (SIDE + GAP) / across;
  brush.fillStyle = getComputedStyle(canvas).color;
  planes.forEach((rows, index) => {
    const cell = (pitch - GAP) / rows.length;
    const [left, top] = [(index % across) * pitch, Math.floor(index / across) * pitch];
    rows.forEach((row, y) => {
      row.forEach((strength, x) => {
        brush.globalAlpha = 0.08 + 0.0092 * strength;
        brush.fillRect(left + x * cell, top + y * cell, cell - 2, cell - 2);
      });
    });
  });
}
