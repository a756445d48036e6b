// The baseline: Pyodide as its documentation starts it, and the plain wheel through micropip.

import { loadPyodide } from "./pyodide.mjs";

const here = new URL(".", import.meta.url).href;
const wheels = new URL(import.meta.url).searchParams;
const pyodide = await loadPyodide({ indexURL: here, packageBaseUrl: here });
await pyodide.loadPackage(here + wheels.get("micropip"));
await pyodide
  .pyimport("micropip")
  .install.callKwargs(here + wheels.get("parlour"), { deps: false });
const entries = pyodide.toPy(wheels.get("entries").split(","));
postMessage(pyodide.pyimport("parlour.tournament").score(entries).toJs().join(" "));
