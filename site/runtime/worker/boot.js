// Starts Pyodide from bytes and installs the wheel. The trusted worker downloads those bytes; the
// sandbox, which has no network, is handed them.

import { nameOf } from "../files.js";

/** @typedef {import("pyodide").PyodideInterface} Pyodide */
/** @typedef {import("../files.js").SiteFile} SiteFile */
/** @typedef {(file: SiteFile) => Promise<Uint8Array<ArrayBuffer>>} Read */

// Never contacted: while Pyodide starts, `fetch` answers for this address.
const NOWHERE = "https://pyodide.invalid/";
/** The part of the progress bar that the download fills. */
export const DOWNLOAD_SHARE = 0.7;
// Recursion through C kills the runtime well below Python's usual limit of 1,000.
const RECURSION_LIMIT = 200;

/**
 * @param {import("../files.js").SiteFiles} files
 * @param {Read} read
 * @param {(words: string, fraction: number) => void} say
 */
export async function boot({ runtime, lock }, read, say) {
  const [wasm, { loadPyodide }, { default: createPyodideModule }, stdlib, micropip, parlour] =
    await Promise.all([
      read(runtime.wasm).then(compile),
      read(runtime.loader).then(importBytes),
      read(runtime.module).then(importBytes),
      read(runtime.stdlib).then(inflate),
      read(runtime.micropip),
      read(runtime.parlour),
    ]);
  say("Starting Python", DOWNLOAD_SHARE);
  /** @type {Pyodide} */
  const pyodide = await withRuntime(wasm, stdlib, () =>
    loadPyodide({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      lockFileContents: lock,
      createPyodideModule,
      stdout: () => {},
      stderr: () => {},
    }),
  );
  say("Installing Parlour", 0.9);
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
  // sitecustomize.py turned the collector off, and it need never look at what start-up made.
  pyodide.pyimport("gc").freeze();
  pyodide.pyimport("gc").enable();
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
  return {
    begin(key, request, data) {
      const buffer = data && pyodide.toPy(data);
      const bytes = buffer?.tobytes();
      dispatcher.begin(key, request, bytes);
      bytes?.destroy();
      buffer?.destroy();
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
function compile(bytes) {
  return WebAssembly.compile(bytes).catch((error) => {
    throw new Error(`this browser cannot run pyodide.asm.wasm (${error.message})`);
  });
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function inflate(bytes) {
  const inflated = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).arrayBuffer();
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function importBytes(bytes) {
  return import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);
}

/**
 * `loadPyodide` insists on fetching these two itself, and hangs if the wasm fails. Handing them
 * over makes the server's MIME types irrelevant, and turns that hang into an error.
 * @template T
 * @param {WebAssembly.Module} module
 * @param {ArrayBuffer} stdlib
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
function withRuntime(module, stdlib, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? stdlib : null);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    load().then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}
