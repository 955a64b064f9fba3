// Runs in the worker, where PyScript takes it for Pyodide's own module.

/**
 * Asks the page for something and waits for the answer.
 * @param {{ file: string } | { lock: string }} question
 * @returns {Promise<any>}
 */
function ask(question) {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    postMessage(question, { transfer: [port2] });
  });
}

// The page is already downloading every file, so that it can show progress.
globalThis.fetch = async (url) => new Response(await ask({ file: String(url) }));

// No event tells a page that its worker is gone. But this lock is freed then, and only then.
const lock = `hwr worker ${Math.random()}`;
const indexURL = await new Promise((resolve) => {
  const greet = () => ask({ lock }).then(resolve);
  if (isSecureContext)
    navigator.locks.request(lock, () => greet().then(() => new Promise(() => {})));
  else greet();
});

const pyodide = await import(`${indexURL}pyodide.mjs`);

export const version = pyodide.version;

/** @param {object} options */
export const loadPyodide = (options) => pyodide.loadPyodide({ ...options, indexURL });
