/** Settings that show something. tests/unit/test_lab.py checks that they do. */

export const IDEAS = [
  {
    name: "Whose hand does it learn?",
    query: "drawings=200&writers=2",
    next: "Two hands score nearly 100\u202f%. Now hold out whole writers.",
  },
  {
    name: "Learning by heart",
    query: "drawings=300&noise=40&hidden=128&rate=0.01&epochs=60",
    next: "Watch the test loss turn upward. Then try a weight decay of 0.03.",
  },
  {
    name: "What a convolution is for",
    query: "drawings=500&holdout=writers&grid=20&epochs=10&thickness=0",
    next: "Play, then add 8 filters and play again.",
  },
  {
    name: "No hidden layer",
    query: "hidden=none&optimiser=sgd&rate=0.1&decay=0.03",
    next: "Each output looks at the grid itself. Can you see its digit in its weights?",
  },
  {
    name: "Too high a rate",
    query: "rate=1",
    next: "It blows up. What is the highest rate that works?",
  },
];
