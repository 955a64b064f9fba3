// The yardstick for the Lab's opening run: 196 → 64 ReLUs → 10 in batches, with cross-entropy and
// Adam, in plain loops over plain arrays. A neuron's last weight is its bias.

const [RATE, BATCH] = [0.003, 32];

function layer(inputs, neurons) {
  const table = (fill) =>
    Array.from({ length: neurons }, () => Array.from({ length: inputs + 1 }, fill));
  const [gradients, averages, squares] = [0, 0, 0].map(() => table(() => 0));
  const weights = table(() => (2 * Math.random() - 1) * Math.sqrt(6 / inputs));
  return { weights, gradients, averages, squares };
}

function forward({ weights }, inputs) {
  const outputs = [];
  for (let j = 0; j < weights.length; j++) {
    const row = weights[j];
    let sum = row[inputs.length];
    for (let i = 0; i < inputs.length; i++) sum += row[i] * inputs[i];
    outputs.push(sum);
  }
  return outputs;
}

function answer([first, second], cells) {
  const hidden = forward(first, cells).map((sum) => Math.max(sum, 0));
  const powers = forward(second, hidden).map(Math.exp);
  const total = powers.reduce((sum, power) => sum + power);
  return { hidden, chances: powers.map((power) => power / total) };
}

function addGradients({ gradients }, inputs, deltas) {
  for (let j = 0; j < gradients.length; j++) {
    const row = gradients[j];
    const delta = deltas[j];
    for (let i = 0; i < inputs.length; i++) row[i] += delta * inputs[i];
    row[inputs.length] += delta;
  }
}

function backward(network, cells, label) {
  const [first, second] = network;
  const { hidden, chances } = answer(network, cells);
  const deltas = chances.map((chance, k) => (chance - (k === label ? 1 : 0)) / BATCH);
  const hiddenDeltas = [];
  for (let j = 0; j < hidden.length; j++) {
    let sum = 0;
    for (let k = 0; k < deltas.length; k++) sum += second.weights[k][j] * deltas[k];
    hiddenDeltas.push(hidden[j] > 0 ? sum : 0);
  }
  addGradients(second, hidden, deltas);
  addGradients(first, cells, hiddenDeltas);
}

function adam({ weights, gradients, averages, squares }, step) {
  const [early, earlySquare] = [1 - 0.9 ** step, 1 - 0.999 ** step];
  for (let j = 0; j < weights.length; j++) {
    const [row, gradient, average, square] = [weights[j], gradients[j], averages[j], squares[j]];
    for (let i = 0; i < row.length; i++) {
      average[i] += 0.1 * (gradient[i] - average[i]);
      square[i] += 0.001 * (gradient[i] * gradient[i] - square[i]);
      row[i] -= (RATE * average[i]) / early / (Math.sqrt(square[i] / earlySquare) + 1e-8);
      gradient[i] = 0;
    }
  }
}

function meanLoss(network, examples) {
  let loss = 0;
  for (const [cells, label] of examples) loss -= Math.log(answer(network, cells).chances[label]);
  return loss / examples.length;
}

/** As in the Lab, an epoch ends by scoring both sets of [cells, label number] pairs. */
globalThis.baseline = (train, test, epochs) => {
  const network = [layer(196, 64), layer(64, 10)];
  const [times, errors] = [[], []];
  for (let epoch = 0, step = 0; epoch < epochs; epoch++) {
    const start = performance.now();
    for (let first = 0; first < train.length; first += BATCH) {
      for (const [cells, label] of train.slice(first, first + BATCH))
        backward(network, cells, label);
      step++;
      for (const each of network) adam(each, step);
    }
    errors.push(meanLoss(network, train) + meanLoss(network, test));
    times.push(performance.now() - start);
  }
  return { times, errors };
};
