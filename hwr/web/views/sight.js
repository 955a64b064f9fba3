/** A picture of the numbers that the network is given. */

const SIDE = 336;
const GAP = 3;
/** The default network's first planes hold the ink that runs at these angles. */
const ANGLES = [0, 45, 90, 135].map((degrees) => (degrees * Math.PI) / 180);

/**
 * One grid is painted as it is. Several share their cells: each cell is shaded by its strongest
 * plane, and has a dash for each way that the ink runs there.
 * @param {HTMLCanvasElement} canvas
 * @param {number[][][]} planes each a grid of strengths from 0 to 100
 */
export function paintSight(canvas, planes) {
  canvas.width = canvas.height = SIDE;
  if (!planes.length) return;
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const cell = SIDE / planes[0].length;
  const angles = planes.length > 1 ? ANGLES : [];
  brush.fillStyle = getComputedStyle(canvas).color;

  for (const [y, row] of planes[0].entries()) {
    for (const x of row.keys()) {
      const strengths = planes.map((plane) => plane[y][x] / 100);
      brush.setTransform(1, 0, 0, 1, (x + 0.5) * cell, (y + 0.5) * cell);
      brush.globalAlpha = 0.07 + (angles.length ? 0.3 : 0.93) * Math.max(...strengths) ** 2;
      brush.fillRect((GAP - cell) / 2, (GAP - cell) / 2, cell - GAP, cell - GAP);
      for (const [index, angle] of angles.entries()) {
        brush.save();
        brush.rotate(angle);
        brush.globalAlpha = Math.min(1, 2.5 * strengths[index] ** 3);
        brush.fillRect(-cell * 0.44, -cell * 0.09, cell * 0.88, cell * 0.18);
        brush.restore();
      }
    }
  }
}
