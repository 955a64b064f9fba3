// Runs script.py in Pyodide, under Node, with the folder `sources` as /sources.
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

// Without the columns of tracebacks, bytecode is a fifth smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env, stdout: console.error });
pyodide.mountNodeFS("/sources", "sources");
try {
  pyodide.runPython(readFileSync("script.py", "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
