import { rowsOf } from "../arrays.js";
import { asStored, encoderOf } from "./encoder.js";
import { answerOf, countByLabel, withDots } from "./head.js";

/** @import { Arrays } from "../arrays.js" */
/** @import { Drawing, Match, Model } from "../model.js" */
/** @import { Ink } from "../ink.js" */
/** @import { Layer } from "../network.js" */
/** @import { Code, Example, Fitted, Known } from "./head.js" */

/**
 * @typedef {Omit<Model, "answer"> & {answer: (ink: Ink, height: number | null) => Match}} Matcher
 */

/**
 * A learned embedding, matched against the examples. One more example needs no training.
 * @param {string[]} labels
 * @param {{layers: Layer[], fitted: Fitted, radius: number}} settings
 * @param {Arrays} arrays
 * @returns {Matcher}
 */
export function load(labels, { layers, fitted, radius }, arrays) {
  const encode = encoderOf(layers, arrays);
  const exported = labels.length ? examplesOf(arrays) : [];
  const prototypes = exported.filter(({ unit }) => unit === 0);
  const head = {
    examples: /** @type {Example[]} */ ([]),
    rivals: arrays.rivals ? rowsOf(arrays.rivals) : [],
    weights: arrays.weights.values,
  };
  /** @type {WeakMap<Drawing, Code>} So that to add one example costs one encoding. */
  const codes = new WeakMap();

  /** @param {Drawing} drawing */
  function codeOf(drawing) {
    const code = codes.get(drawing) ?? asStored(encode(drawing.strokes, drawing.height).code);
    codes.set(drawing, code);
    return code;
  }

  /** @param {Drawing[]} added */
  function teach(added) {
    model.labels = [...new Set([...labels, ...added.map(({ label }) => label)])];
    const taught = [
      ...exported.filter(({ unit }) => unit > 0),
      ...added.map((each) => ({ ...codeOf(each), label: model.labels.indexOf(each.label) })),
    ];
    const counts = countByLabel(taught);
    // A label's only example must stretch as far as in any hand.
    const radiusOf = (/** @type {number} */ label) =>
      counts[label] === 1 ? Math.max(radius, fitted.radius) : radius;
    const own = taught.map((each) => ({ ...each, radius: radiusOf(each.label) }));
    head.examples = withDots([...own, ...prototypes]);
  }

  /** @type {Matcher} */
  const model = {
    labels,
    teach,
    answer(ink, height) {
      const { code, turned } = encode(ink, height);
      return answerOf(code, turned(), head, fitted);
    },
  };
  teach([]);
  return model;
}

/**
 * @param {Arrays} arrays
 * @returns {Known[]}
 */
function examplesOf(arrays) {
  const [embeddings, routes, sizes] = [arrays.embeddings, arrays.routes, arrays.sizes].map(rowsOf);
  return Array.from(arrays.classes.values, (label, i) => ({
    label,
    embedding: embeddings[i],
    route: routes[i],
    size: sizes[i],
    unit: arrays.units.values[i],
    strokes: arrays.strokes.values[i],
    radius: arrays.radii.values[i],
  }));
}
