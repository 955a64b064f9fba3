import { html } from "lit-html";
import { fixed, subscripted } from "../numbers.js";
import { part } from "../parts.js";
import * as network from "../tiny-network.js";
import { option, readouts, slider } from "../widgets/controls.js";
import { equation, fraction, given, math, result, slopeOf, term } from "../widgets/math.js";
import { plot, ticksUpTo } from "../widgets/plot.js";
import { withSource } from "../widgets/prose.js";

/** @param {string} name */
function comparison(name) {
  const { trace, chosen, choose } = network;
  return html`<tr class=${name === chosen ? "chosen" : ""}>
    <th scope="row">${option("weight", name === chosen, () => choose(name), subscripted(name))}</th>
    <td>${fixed(trace?.gradients[name], 6)}</td>
    <td>${fixed(trace?.nudged[name].slope, 6)}</td>
  </tr>`;
}

function valley() {
  const { trace } = network;
  const name = trace?.chosen ?? network.chosen;
  const now = (trace ?? network).settings[name];
  const curve = trace?.valley.curve ?? [];
  const { up, down, slope } = trace?.nudged[name] ?? {};
  const ticks = [-2, 0, 2].map((offset) => Math.round(now) + offset);
  return html`<div class="stack">
    ${plot(
      `The loss as ${subscripted(name)} changes, with its tangent`,
      { name: subscripted(name), ticks, span: [now - 4, now + 4] },
      { name: "loss", ticks: ticksUpTo(Math.max(0, ...curve.map(([, loss]) => loss))) },
      { trace: curve, tangent: trace?.valley.tangent },
      trace && [[now, trace.loss]],
    )}
    <div class="sums">
      ${equation`${fraction(term`${given(up, 9)} − ${given(down, 9)}`, "0.002")} = ${result(slope, 6)}`}
    </div>
  </div>`;
}

const check = part(
  () => html`<figure class="card halves">
    ${valley()}
    <table class="tally slopes">
      <caption class="unseen">The gradient, found in two ways</caption>
      <tr>
        <th scope="col">Pick one</th>
        <th scope="col">Analytic, by backpropagation</th>
        <th scope="col">Numerical, by nudging</th>
      </tr>
      ${network.PARAMETERS.map(comparison)}
    </table>
  </figure>`,
);

const forecast = part(
  () => html`<figure class="card halves">
    ${slider("Try a rate", network.SLIDERS.rate, network.settings.rate, (to) => network.set("rate", to))}
    ${readouts(
      ["forecast change", fixed(network.trace?.forecast, 6)],
      ["real change", fixed(network.trace?.change, 6)],
    )}
  </figure>`,
);

network.onTiny(check.redraw);
network.onTiny(forecast.redraw);

export const downhill = {
  id: "how-downhill",
  title: "Going downhill",
  prompt: "Pick a weight, and see how the loss would change as it moves.",
  figure: check,
  enter: network.work,
  text: () => html`
    <p>
      Don't take backpropagation on trust: a slope can also be measured. Nudge one weight up by 0.001 and note the loss; nudge it down
      and note that; then divide the rise by the run. The two ways agree. But nudging runs the whole
      network twice for every parameter, while backpropagation finds all the slopes in one trip
      back.
    </p>
    ${withSource(equation`${slopeOf("w")} ≈ ${fraction(term`L_up − L_down`, "0.002")}`, {
      "Tiny.nudged": 4,
    })}
    <h4>Why does stepping downhill work?</h4>
    <p>
      Close to the dot, the curve and its tangent are nearly the same. So a small move in a weight
      changes the loss by about the slope ${math`s`} times the move. Our move is
      ${math`− rate × s`}, which makes the change ${math`− rate × s^2`}. A square is never negative,
      so every parameter's move lowers the loss, or at worst leaves it alone.
    </p>
    ${withSource(equation`change ≈ − rate × ${term`( s_1^2 + … + s_9^2 )`}`, { forecast: 3 })}
    ${forecast.node}
    <p>
      The promise holds only for small moves. Raise the rate, and the forecast drifts from the truth, because the curve bends away from its
      tangent. That is why learning takes many small steps and measures the slopes again each time.
    </p>
  `,
};
