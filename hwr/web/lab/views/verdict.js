/** What the curves show, in words, once the run has come to rest. */

import { html } from "lit-html";
import { percent } from "../../words.js";
import { epochOf, lab } from "../lab.js";

export function verdict() {
  const { run, findings, playing } = lab;
  const score = run?.scores.at(-1);
  if (run?.blownUp)
    return html`<b>It blew up</b> in epoch ${epochOf() + 1}, and stopped there. A step should go a little way downhill; these jump across the valley, and land higher up the other side.`;
  if (playing) return "Only the test tells how it will do on drawings that it has not seen.";
  if (!run || !score || !findings) return "";
  if (!epochOf())
    return html`<b>Untrained.</b> Its weights are random, so it can only guess. Press Play.`;
  const [heading, advice] = words(findings.verdict, run.settings);
  return html`<b>${heading}</b> ${advice}
    <span class="unseen">Training ${percent(score.train.accuracy)}, test ${percent(score.test.accuracy)}.</span>`;
}

/**
 * @param {import("../lab.js").Findings["verdict"]} verdict
 * @param {import("../lab.js").Settings} settings
 */
function words({ kind, epoch }, { holdout, data }) {
  switch (kind) {
    case "early":
      return ["Just begun.", "Each epoch is one more pass through the training drawings."];
    case "stuck":
      return ["It is stuck,", "hardly better than a guess. Try another rate, or more neurons."];
    case "over-fitting":
      return [
        "It is over-fitting.",
        `The test loss was lowest at epoch ${epoch}. Since then it has been learning by heart. Try more drawings, distortions or weight decay.`,
      ];
    case "strangers":
      return ["It reads other hands worse.", "Try more hands, distortions or a convolution."];
    case "gap":
      return ["It reads new drawings worse.", "Try more drawings, or distortions."];
    case "unfinished":
      return ["It has more to learn.", "Play on, or try another rate or more neurons."];
    default:
      return holdout === "writers" || data === "project"
        ? ["It generalises:", "it reads the test nearly as well as what it learned from."]
        : ["It reads these hands well.", "Hold out whole writers to see how it does on strangers."];
  }
}
