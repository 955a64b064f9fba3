/** Long work is a generator that pauses often, so it can be run at once or a slice at a time. */

/**
 * @template T
 * @typedef {Generator<void, T, void>} Steps
 */

/** Half a frame. */
const SLICE_MS = 8;

/**
 * @template T
 * @param {Steps<T>} steps
 */
export function atOnce(steps) {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/**
 * @template T
 * @param {Steps<T>} steps
 * @param {AbortSignal} [signal]
 */
export async function inSlices(steps, signal) {
  for (;;) {
    await nextTask();
    signal?.throwIfAborted();
    const end = performance.now() + SLICE_MS;
    let step = steps.next();
    while (!step.done && performance.now() < end) step = steps.next();
    if (step.done) return step.value;
  }
}

/** By a message, for a timer waits 4 ms, and a second in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
