// node run.mjs PROJECT SCRIPT [ARGUMENT…]: runs a Python script in Pyodide, with PROJECT at /project.

import { loadPyodide } from "pyodide";

const [project, ...argv] = process.argv.slice(2);
// A fixed hash seed makes the bytecode, and so the site, the same at every build.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/project", project);
pyodide.pyimport("sys").argv = pyodide.toPy(argv);
try {
  const source = pyodide.FS.readFile(argv[0], { encoding: "utf8" });
  await pyodide.runPythonAsync(source, { filename: argv[0] });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
