// The site's own start-up, in a worker that then runs whatever Python a benchmark sends.

import { fetchBytes } from "../../site/runtime/files.js";
import { startAfresh } from "../../site/runtime/worker/boot.js";

let pyodide;

self.onmessage = async ({ data: { files, base, source, heap } }) => {
  try {
    const read = (file) => fetchBytes({ ...file, url: new URL(file.url, base).href });
    pyodide ??= await startAfresh(JSON.parse(files), read);
    postMessage({ value: heap ? pyodide._module.HEAP8.length : pyodide.runPython(source) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
