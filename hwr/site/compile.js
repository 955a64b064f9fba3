// Runs under Node: only Pyodide's own Python can make bytecode that Pyodide will accept.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" }, stdout: console.error });
pyodide.mountNodeFS("/sources", "sources");
const compiled = pyodide.pyimport("compileall").compile_dir.callKwargs("/sources", {
  stripdir: "/sources",
  legacy: true,
  quiet: 1,
  optimize: Number(process.argv[2]),
  invalidation_mode: pyodide.pyimport("py_compile").PycInvalidationMode.UNCHECKED_HASH,
});
process.exit(compiled ? 0 : 1);
