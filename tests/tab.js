// Runs script.py in the site's own Pyodide, with numpy and hwr as the worker has them.
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/lib/python3.14/site-packages", "site-packages");
try {
  pyodide.runPython(readFileSync("script.py", "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
