/**
 * Lines and dots on a pair of axes.
 *
 * @typedef {object} Axis
 * @property {string} name
 * @property {number[]} ticks
 * @property {number[]} [span] its two ends, if they are not the first and last tick
 */

import { html, svg } from "lit-html";

/** @import { Point } from "../../pad/path.js" */

const [WIDTH, HEIGHT] = [360, 230];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 346, 26, 190];

/**
 * @param {string} description
 * @param {Axis} x
 * @param {Axis} y
 * @param {Record<string, Point[] | undefined>} lines by class
 * @param {Point[]} [dots]
 */
export function plot(description, x, y, lines, dots = []) {
  const [across, up] = [scale(x, LEFT, RIGHT), scale(y, BOTTOM, TOP)];
  const area = { x: LEFT, y: TOP - 4, width: RIGHT - LEFT, height: BOTTOM - TOP + 8 };
  return html`<svg class="graph" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${description}>
    ${x.ticks.map(
      (tick) => svg`<path class="rule" d="M${across(tick)} ${TOP}V${BOTTOM}" />
        <text x=${across(tick)} y=${BOTTOM + 17}>${printed(tick)}</text>`,
    )}
    ${y.ticks.map(
      (tick) => svg`<path class="rule" d="M${LEFT} ${up(tick)}H${RIGHT}" />
        <text class="ending" x=${LEFT - 7} y=${up(tick) + 4}>${printed(tick)}</text>`,
    )}
    <text x=${(LEFT + RIGHT) / 2} y=${HEIGHT - 5}>${x.name}</text>
    <text class="starting" x=${LEFT} y="14">${y.name}</text>
    <svg x=${area.x} y=${area.y} width=${area.width} height=${area.height}
      viewBox=${Object.values(area).join(" ")}>
      ${Object.entries(lines).map(([kind, points = []]) => {
        const path = points.map(([a, b]) => `${across(a)},${up(b)}`).join(" ");
        return svg`<polyline class=${kind} points=${path} />`;
      })}
    </svg>
    ${dots.map(([a, b]) => svg`<circle r=${dots.length > 1 ? 3.5 : 5} cx=${across(a)} cy=${up(b)} />`)}
  </svg>`;
}

/**
 * @param {number[]} losses
 * @param {string} unit what each one follows
 * @param {number} length how many of them the axis has room for
 * @param {number} [height] the loss that it has room for at least, so that runs can be compared
 */
export function lossPlot(losses, unit, length, height = 0) {
  const points = losses.map((loss, i) => /** @type {Point} */ ([i, loss]));
  return plot(
    `The loss over the ${unit} so far`,
    { name: unit, ticks: [0, length / 2, length] },
    { name: "loss", ticks: ticksUpTo(losses.reduce((a, b) => Math.max(a, b), height)) },
    { trace: points },
    points.slice(-1),
  );
}

/**
 * Zero, a round number of at least `most`, and half of that.
 * @param {number} most
 */
export function ticksUpTo(most) {
  const least = Math.max(most || 1, 0.002);
  const unit = 10 ** Math.floor(Math.log10(least));
  const top = unit * ([1, 1.2, 1.6, 2, 3, 4, 6, 8].find((times) => times * unit >= least) ?? 10);
  return [0, top / 2, top];
}

/**
 * @param {Axis} axis
 * @param {number} start
 * @param {number} end
 */
function scale({ ticks, span = ticks }, start, end) {
  const [low, high] = [span[0], span[span.length - 1]];
  return (/** @type {number} */ value) =>
    Math.round(10 * (start + ((value - low) / (high - low)) * (end - start))) / 10;
}

/** @param {number} tick */
function printed(tick) {
  return String(Number(tick.toPrecision(6))).replace("-", "−");
}
