// node run.mjs PROJECT SCRIPT [ARGUMENT…]: calls a script's `main` in Pyodide, with PROJECT at /project.

import { loadPyodide } from "pyodide";

const [project, script, ...args] = process.argv.slice(2);
// A fixed hash seed makes the bytecode, and so the site, the same at every build.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/project", project);
pyodide.globals.set("__file__", script);
try {
  pyodide.runPython(pyodide.FS.readFile(script, { encoding: "utf8" }), { filename: script });
  process.exitCode = await pyodide.globals.get("main")(...args);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
