// node run.mjs PYODIDE PROJECT SCRIPT [ARGUMENT…]
// Calls a script's `main` in the Pyodide of that folder, with PROJECT at /project.

import { loadPyodide } from "pyodide";

const [indexURL, project, script, ...args] = process.argv.slice(2);
const env = {
  // So the bytecode, and the site, is the same at every build.
  PYTHONHASHSEED: "0",
  // Bytecode without columns for tracebacks is a sixth smaller.
  PYTHONNODEBUGRANGES: "1",
  PYTHONDONTWRITEBYTECODE: "1",
};
const pyodide = await loadPyodide({ indexURL, env });
pyodide.mountNodeFS("/project", project);
pyodide.globals.set("__file__", script);
try {
  // Not /project/py on the path, where `parlour` would shadow the wheel.
  pyodide.FS.symlink("/project/py/sitebuild", "sitebuild");
  pyodide.runPython(pyodide.FS.readFile(script, { encoding: "utf8" }), { filename: script });
  process.exitCode = await pyodide.globals.get("main")(...args);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
