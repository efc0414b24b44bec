// Runs precompile.py in Pyodide, since bytecode must come from the very Python that will run it.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const stage = process.argv[2];
// The first makes builds repeat, and the second leaves columns out of tracebacks, and a fifth out of the size.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/stdlib", `${stage}/stdlib`);
pyodide.mountNodeFS("/app", `${stage}/app`);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
