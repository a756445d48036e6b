// Starts Python from nothing, and installs the wheel.

import { nameOf } from "../files.js";
import { load, programsOf } from "./pyodide.js";

/** @typedef {import("./pyodide.js").Pyodide} Pyodide */
/** @typedef {import("./pyodide.js").Compiled} Compiled */
/** @typedef {import("../files.js").SiteFile} SiteFile */
/** @typedef {import("../files.js").SiteFiles} SiteFiles */
/** @typedef {(file: SiteFile) => Promise<Uint8Array<ArrayBuffer>>} Read */

/** The part of the progress bar that the download fills. */
export const DOWNLOAD_SHARE = 0.7;
// Recursion through C kills the runtime well below Python's usual limit of 1,000.
const RECURSION_LIMIT = 200;
// Python's usual 2,000 has the collector search a large field or log over and over.
const OBJECTS_BETWEEN_COLLECTIONS = 50_000;
const NOT_IN_URL = /[%#?]|[^ -~]+/g;

/**
 * The trusted worker's `read` downloads a file; the sandbox, which has no network, is handed them.
 * @param {SiteFiles} files
 * @param {Read} read
 * @returns {Promise<Compiled>}
 */
export const compile = (files, read) =>
  programsOf(
    files,
    (wasm) => read(wasm).then(compileBytes),
    (script) => read(script).then(importBytes),
  );

/**
 * @param {SiteFiles} files
 * @param {Read} read
 * @param {{say?: (words: string, fraction: number) => void, saveable?: boolean}} [options]
 */
export async function startAfresh(files, read, { say, saveable = false } = {}) {
  const { runtime } = files;
  const [compiled, stdlib, micropip, parlour] = await Promise.all([
    compile(files, read),
    read(runtime.stdlib).then(inflate),
    read(runtime.micropip),
    read(runtime.parlour),
  ]);
  say?.("Starting Python", DOWNLOAD_SHARE);
  const pyodide = await load(files, compiled, { stdlib, saveable });
  say?.("Installing Parlour", 0.9);
  // micropip is pure Python, so it runs straight from its wheel, which it need not search later.
  const { path } = pyodide.pyimport("sys");
  path.append(place(pyodide, runtime.micropip, micropip));
  pyodide.pyimport("micropip");
  path.pop();
  await install(pyodide, runtime.parlour, parlour);
  // Reads the .pth file that the wheel brought.
  const site = pyodide.pyimport("site");
  site.addsitedir(site.getsitepackages()[0]);
  pyodide.pyimport("sys").setrecursionlimit(RECURSION_LIMIT);
  // The collector need never look at what start-up made.
  const gc = pyodide.pyimport("gc");
  gc.freeze();
  gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS);
  return pyodide;
}

/**
 * @param {Pyodide} pyodide
 * @param {SiteFile} wheel
 * @param {Uint8Array} bytes
 */
export async function install(pyodide, wheel, bytes) {
  const address = `emfs:${place(pyodide, wheel, bytes)}`;
  await pyodide.pyimport("micropip").install.callKwargs(address, { deps: false });
}

/**
 * @param {Pyodide} pyodide
 * @returns {import("./serve.js").Dispatcher}
 */
export function dispatcherOf(pyodide) {
  const dispatcher = pyodide.pyimport("parlour.bridge.dispatch").Dispatcher();
  const toBytes = pyodide.pyimport("operator").methodcaller("to_bytes");
  return {
    begin(key, request, data) {
      const bytes = data && toBytes(data);
      dispatcher.begin(key, request, bytes);
      bytes?.destroy();
    },
    step(key) {
      const reply = dispatcher.step(key);
      if (typeof reply === "string") return reply;
      const bytes = reply.toJs();
      reply.destroy();
      return bytes;
    },
    drop: (key) => dispatcher.drop(key),
  };
}

/**
 * @param {Pyodide} pyodide
 * @param {SiteFile} file
 * @param {Uint8Array} bytes
 */
function place(pyodide, file, bytes) {
  const path = `/tmp/${nameOf(file)}`;
  pyodide.FS.writeFile(path, bytes);
  return path;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function inflate(bytes) {
  const inflated = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).arrayBuffer();
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function compileBytes(bytes) {
  return WebAssembly.compile(bytes).catch((error) => {
    throw new Error(`this browser cannot run pyodide.asm.wasm (${error.message})`);
  });
}

/**
 * A blob: address is quicker, but WebKit refuses one in the sandbox, which has no origin.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function importBytes(bytes) {
  const type = "text/javascript";
  if (origin !== "null") return import(URL.createObjectURL(new Blob([bytes], { type })));
  return import(
    `data:${type},${new TextDecoder().decode(bytes).replace(NOT_IN_URL, encodeURIComponent)}`
  );
}
