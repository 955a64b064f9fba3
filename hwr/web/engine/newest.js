import { unlessDied } from "./supervisor.js";

/**
 * Wraps a task that asks Python something, so that one run is in flight at a time. However often
 * it is called meanwhile, it runs once more afterwards, on whatever is newest by then.
 * @param {() => Promise<unknown>} task
 * @returns {() => Promise<void>} settles when nothing is left to do
 */
export function newest(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  let wanted = false;

  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await task().catch(unlessDied);
      }
    } finally {
      running = null;
    }
  }

  return () => {
    wanted = true;
    running ??= run();
    return running;
  };
}
