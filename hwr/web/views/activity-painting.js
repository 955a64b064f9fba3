/** Paints a network's input and layers, as light on the stage's dark ground. */

/** @import { Layer, Picture } from "./activity.js" */
/** @typedef {[red: number, green: number, blue: number]} Colour */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box x and y are its centre */

/** @type {Colour} */
const UNLIT = [32, 41, 82];
/** @type {Colour[]} One for each plane of the input: each holds the ink that runs one way. */
const PLANES = [
  [70, 190, 255],
  [190, 110, 255],
  [255, 150, 70],
  [70, 230, 160],
  [255, 255, 255],
];
/** @type {Colour[]} From the first layer to the last. */
const DEPTHS = [
  [80, 200, 255],
  [150, 140, 255],
  [255, 130, 200],
  [255, 200, 110],
];
/** In pixels: the least room that one unit of each kind needs, and the most that it takes. */
const PITCH = { maps: [24, 46], strips: [6, 13], neurons: [9, 22] };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture[]} planes
 * @param {boolean} lit
 */
export function paintSight(canvas, planes, lit) {
  const { brush, width, height } = cleared(canvas);
  const [rows, columns] = [planes[0].length, planes[0][0].length];
  const cell = Math.min(width / columns, height / rows);
  brush.translate((width - cell * columns) / 2, (height - cell * rows) / 2);
  const picture = image(rows, columns, (y, x) => {
    let colour = UNLIT;
    for (let i = 0; lit && i < planes.length; i++) {
      const light = PLANES[Math.min(i, PLANES.length - 1)];
      if (planes[i][y][x]) colour = mixed(colour, light, 1, planes[i][y][x] / 100);
    }
    return colour;
  });
  brush.drawImage(picture, 0, 0, cell * columns, cell * rows);
  if (cell <= 4) return;
  const gap = 0.14 * cell;
  for (let y = 1; y <= rows; y++) brush.clearRect(0, y * cell - gap, cell * columns, gap);
  for (let x = 1; x <= columns; x++) brush.clearRect(x * cell - gap, 0, gap, cell * rows);
}

/**
 * A column for each layer. Every unit feeds every unit of the next, and a wire is as bright as
 * its two ends.
 * @param {HTMLCanvasElement} canvas
 * @param {Layer[]} layers
 * @param {boolean} lit
 */
export function paintLayers(canvas, layers, lit) {
  const { brush, width, height } = cleared(canvas);
  const room = width / layers.length;
  const columns = layers.map((layer, i) => ({
    kind: layer.kind,
    colour: colourAt(i / Math.max(1, layers.length - 1)),
    units: stacked(layer, (i + 0.5) * room, room, height, lit),
  }));
  let before = [{ x: 0, y: height / 2, width: 0, height: 0, strength: Number(lit) }];
  for (const { colour, units } of columns) {
    for (const from of before) {
      for (const to of units) {
        const strength = (0.03 + from.strength * to.strength) / Math.sqrt(before.length + 2);
        brush.strokeStyle = css(colour, strength * 0.8);
        wire(brush, from, to);
      }
    }
    before = units;
  }
  for (const { kind, colour, units } of columns) {
    for (const unit of units) {
      if (kind === "neurons") neuron(brush, unit, glow(colour, unit.strength), unit.strength);
      else tile(brush, unit, unit.picture, lit ? colour : null);
    }
  }
}

/**
 * As many of a layer's units as fit in a column.
 * @param {Layer} layer
 * @param {number} x the column's middle
 * @param {number} room its width
 * @param {number} tall its height
 * @param {boolean} lit
 */
function stacked({ kind, shown }, x, room, tall, lit) {
  const [least, most] = PITCH[kind];
  const shape = shown[0][0].length / shown[0].length;
  const widest = Math.min(room * 0.72, 64);
  const wanted = kind === "maps" ? Math.min(most, Math.max(least / 2, widest / shape + 4)) : least;
  const count = Math.min(shown.length, Math.max(2, Math.floor(tall / Math.min(wanted, tall / 2))));
  const pitch = Math.min(most, tall / count);
  const height = pitch * (kind === "maps" ? 0.88 : 0.72);
  const width = kind === "strips" ? widest : Math.min(widest, height * shape);
  return shown.slice(0, count).map((picture, i) => {
    const strength = lit ? Math.max(...picture.map((row) => Math.max(...row))) / 100 : 0;
    return { x, y: tall / 2 + (i - (count - 1) / 2) * pitch, width, height, strength, picture };
  });
}

/**
 * @param {CanvasRenderingContext2D} brush
 * @param {Box} from
 * @param {Box} to
 */
function wire(brush, from, to) {
  const [start, end] = [from.x + from.width / 2, to.x - to.width / 2];
  brush.beginPath();
  brush.moveTo(start, from.y);
  brush.bezierCurveTo((start + end) / 2, from.y, (start + end) / 2, to.y, end, to.y);
  brush.stroke();
}

/**
 * @param {CanvasRenderingContext2D} brush
 * @param {Box} box
 * @param {Colour} colour
 * @param {number} strength
 */
function neuron(brush, { x, y, height }, colour, strength) {
  for (const [radius, opacity] of [
    [height * 0.85, strength * 0.2],
    [height / 2, 1],
  ]) {
    brush.fillStyle = css(colour, opacity);
    brush.beginPath();
    brush.arc(x, y, radius, 0, 2 * Math.PI);
    brush.fill();
  }
}

const scratch = document.createElement("canvas");

/**
 * A pixel for each cell, until the next call. One image is far quicker than a rectangle for each.
 * @param {number} rows
 * @param {number} columns
 * @param {(row: number, column: number) => Colour} colourOf
 */
function image(rows, columns, colourOf) {
  const pixels = new ImageData(columns, rows);
  const data = pixels.data.fill(255);
  for (let at = 0; at < rows * columns; at++) {
    const colour = colourOf(Math.floor(at / columns), at % columns);
    for (let channel = 0; channel < 3; channel++) data[4 * at + channel] = colour[channel];
  }
  Object.assign(scratch, { width: columns, height: rows });
  scratch.getContext("2d")?.putImageData(pixels, 0, 0);
  return scratch;
}

/**
 * @param {CanvasRenderingContext2D} brush
 * @param {Box} box
 * @param {Picture} picture
 * @param {Colour | null} colour
 */
function tile(brush, { x, y, width, height }, picture, colour) {
  const pixels = image(picture.length, picture[0].length, (row, column) =>
    colour && picture[row][column] ? glow(colour, picture[row][column] / 100) : UNLIT,
  );
  brush.drawImage(pixels, x - width / 2, y - height / 2, width, height);
}

/**
 * The canvas, blank, with a brush that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function cleared(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  brush.scale(devicePixelRatio, devicePixelRatio);
  brush.imageSmoothingEnabled = false;
  return { brush, width, height };
}

/** @param {number} depth from 0 to 1 */
function colourAt(depth) {
  const place = depth * (DEPTHS.length - 1);
  return mixed(DEPTHS[Math.floor(place)], DEPTHS[Math.ceil(place)], 1 - (place % 1), place % 1);
}

/**
 * @param {Colour} colour
 * @param {number} strength
 */
function glow(colour, strength) {
  return mixed(UNLIT, colour, 1 - strength, strength * 1.15);
}

/** @type {(one: Colour, other: Colour, ofOne: number, ofOther: number) => Colour} */
const mixed = ([r, g, b], other, ofOne, ofOther) => [
  r * ofOne + other[0] * ofOther,
  g * ofOne + other[1] * ofOther,
  b * ofOne + other[2] * ofOther,
];

/** @type {(colour: Colour, opacity?: number) => string} */
const css = (colour, opacity = 1) => `rgb(${colour.join(" ")} / ${opacity})`;
