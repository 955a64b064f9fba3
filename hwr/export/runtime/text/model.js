import { PADDING } from "python:hwr.ink.strip";
import { OUTPUTS, UNREADABLE } from "python:hwr.models.text.alphabet";
import { COST_STEP } from "python:hwr.models.text.english";
import { FIRST_LABEL, LEAST_LONE, LONGEST_LONE } from "python:hwr.models.text.model";
import { TEMPERATURE } from "python:hwr.models.text.network";
import { rowsOf } from "../arrays.js";
import { tapIfTiny } from "../geometry.js";
import { forward } from "../network.js";
import { softmax, sum } from "../numbers.js";
import { atOnce } from "../steps.js";
import { loneClasses } from "./ctc.js";
import { English, Lexicon } from "./english.js";
import { Reader } from "./reader.js";
import { reweighted } from "./sizes.js";
import { strip, withColumns } from "./strip.js";
import { wordsOf } from "./words.js";

/** @import { Arrays, Tensor } from "../arrays.js" */
/** @import { Model } from "../model.js" */
/** @import { Layer } from "../network.js" */
/** @import { Twins } from "./sizes.js" */

/**
 * @typedef {object} TextSettings
 * @property {Layer[]} layers
 * @property {Twins[]} twins
 * @property {string} words Of English, with commas between them.
 * @property {[number, number][]} own_words The hash and frequency of each that was taught.
 */

/**
 * Strokes, as a strip, through the line network, to a probability for every character at every frame.
 * @param {string[]} labels
 * @param {TextSettings} settings
 * @param {Arrays} arrays
 * @returns {Model}
 */
export function load(labels, { layers, twins, words, own_words }, arrays) {
  const outputs = [...OUTPUTS.slice(0, FIRST_LABEL), ...labels];
  const frequencies = Array.from(arrays.costs.values, (cost) => Math.exp(-COST_STEP * cost));
  const english = new English(
    new Lexicon(words.split(","), frequencies),
    new Map(own_words),
    arrays.spelling.values,
  );

  /** @param {Tensor} planes */
  function* framesOf(planes) {
    const scores = rowsOf(yield* forward(layers, arrays, planes));
    return scores.map((frame) => softmax(frame.map((score) => score / TEMPERATURE)));
  }

  const [withEnglish, without] = [english, null].map(
    (language) =>
      new Reader(function* (ink) {
        const { planes, places } = yield* strip(ink);
        // Without empty columns after it, the network takes a short strip for one character.
        const width = planes.shape[1] + PADDING;
        const frames = yield* framesOf(withColumns(planes, width));
        return yield* wordsOf({ places, width }, frames, outputs, language);
      }),
  );

  return {
    labels,
    transcribe: (ink, inEnglish) => (inEnglish ? withEnglish : without).transcribe(ink),
    answer(drawn, height) {
      const ink = tapIfTiny(drawn, height);
      const { planes } = atOnce(strip(ink));
      const seen = withColumns(planes, Math.min(planes.shape[1], LONGEST_LONE));
      const chances = loneClasses(atOnce(framesOf(seen)));
      const scores = reweighted(chances.slice(FIRST_LABEL), twins, ink, height);
      const [total, unreadable] = [sum(scores), chances[outputs.indexOf(UNREADABLE)]];
      const taught = total > Math.max(LEAST_LONE, unreadable);
      return {
        scores: taught ? scores.map((each) => each / (total + unreadable)) : scores,
        taught,
      };
    },
  };
}
