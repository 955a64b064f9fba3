// The yardstick: 144 → 144 → N sigmoids without biases, in plain loops over plain arrays.

const RATE = 0.3;

function layer(inputs, neurons) {
  return Array.from({ length: neurons }, () =>
    Array.from({ length: inputs }, () => Math.random() * 0.1),
  );
}

function forward(weights, inputs) {
  const outputs = [];
  for (let j = 0; j < weights.length; j++) {
    const row = weights[j];
    let sum = 0;
    for (let i = 0; i < row.length; i++) sum += row[i] * inputs[i];
    outputs.push(1 / (1 + Math.exp(-sum)));
  }
  return outputs;
}

function descend(weights, inputs, deltas) {
  for (let j = 0; j < weights.length; j++) {
    const row = weights[j];
    const step = RATE * deltas[j];
    for (let i = 0; i < row.length; i++) row[i] -= step * inputs[i];
  }
}

function learn(first, second, cells, label) {
  const hidden = forward(first, cells);
  const outputs = forward(second, hidden);
  const outputDeltas = [];
  let error = 0;
  for (let k = 0; k < outputs.length; k++) {
    const miss = outputs[k] - (k === label ? 1 : 0);
    error += (miss * miss) / 2;
    outputDeltas.push(miss * outputs[k] * (1 - outputs[k]));
  }
  const hiddenDeltas = [];
  for (let j = 0; j < hidden.length; j++) {
    let sum = 0;
    for (let k = 0; k < outputs.length; k++) sum += second[k][j] * outputDeltas[k];
    hiddenDeltas.push(sum * hidden[j] * (1 - hidden[j]));
  }
  descend(second, hidden, outputDeltas);
  descend(first, cells, hiddenDeltas);
  return error;
}

/** Trains for 300 epochs on [cells, label number] pairs. */
globalThis.baseline = (examples, labels) => {
  const start = performance.now();
  const [first, second] = [layer(144, 144), layer(144, labels)];
  const errors = [];
  for (let epoch = 0; epoch < 300; epoch++) {
    let error = 0;
    for (const [cells, label] of examples) error += learn(first, second, cells, label);
    errors.push(error);
  }
  return { time: performance.now() - start, errors };
};
