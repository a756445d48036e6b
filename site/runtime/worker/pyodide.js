// Loads Pyodide, and saves and restores its memory. All use of its private interface is here.

/** @typedef {import("pyodide").PyodideInterface} Pyodide */
/**
 * @typedef {object} Compiled Pyodide's three programs, ready to run.
 * @property {WebAssembly.Module} wasm
 * @property {{loadPyodide: (options: object) => Promise<Pyodide>}} loader
 * @property {{default: (settings: object) => Promise<any>}} module
 */
/**
 * @typedef {object} Memory
 * @property {Uint8Array} header Pyodide's own, which lists the JavaScript values that Python holds
 * @property {number} size
 * @property {Map<number, Uint8Array>} blocks those that are in use, by address
 */

// Never contacted: while Pyodide starts, `fetch` answers for this address.
const NOWHERE = "https://pyodide.invalid/";
// Large enough that a block of zeros is unused, and not merely data that has become zero.
const BLOCK = 2 ** 18;

/**
 * The one way in which Pyodide's programs are imported.
 * @param {import("../files.js").SiteFiles} files
 * @param {(wasm: import("../files.js").SiteFile) => Promise<WebAssembly.Module>} compileWasm
 * @param {(script: import("../files.js").SiteFile) => Promise<any>} importScript
 * @returns {Promise<Compiled>}
 */
export async function programsOf({ runtime, maxTouchPoints }, compileWasm, importScript) {
  // Pyodide avoids wasm-gc on iPads, and first looks for one as it is imported. It knows them by
  // this, which only a page's navigator has.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints, configurable: true });
  const [wasm, loader, module] = await Promise.all([
    compileWasm(runtime.wasm),
    importScript(runtime.loader),
    importScript(runtime.module),
  ]);
  return { wasm, loader, module };
}

/**
 * @param {import("../files.js").SiteFiles} files
 * @param {Compiled} compiled
 * @param {{stdlib: ArrayBuffer, saveable: boolean} | {memory: Memory}} start
 */
export function load({ lock }, compiled, start) {
  const createPyodideModule = compiled.module.default;
  return withRuntime(compiled.wasm, "stdlib" in start ? start.stdlib : "", () =>
    compiled.loader.loadPyodide({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      lockFileContents: lock,
      stdout: () => {},
      stderr: () => {},
      ...("memory" in start
        ? restoring(start.memory, createPyodideModule)
        : { createPyodideModule, _makeSnapshot: start.saveable }),
    }),
  );
}

/**
 * @param {any} pyodide one that was loaded as `saveable`
 * @returns {Memory}
 */
export function memoryOf(pyodide) {
  // Pyodide refuses to save packages, whose files are not in memory. The caller saves those.
  for (const name in pyodide.loadedPackages) delete pyodide.loadedPackages[name];
  const named = Object.entries(heldByMicropip(pyodide._api));
  const serializer = (/** @type {unknown} */ held) => {
    const entry = named.find(([, value]) => value === held);
    if (!entry) throw new Error(`a snapshot cannot hold ${held}`);
    return entry[0];
  };
  const { HEAPU8: heap } = pyodide._module;
  const whole = pyodide.makeMemorySnapshot({ serializer });
  const blocks = new Map();
  for (let address = 0; address < heap.length; address += BLOCK) {
    const block = heap.subarray(address, address + BLOCK);
    const words = new Int32Array(heap.buffer, address, block.length / 4);
    if (words.some(Boolean)) blocks.set(address, block);
  }
  return { header: whole.subarray(0, -heap.length), size: heap.length, blocks };
}

/** @param {any} api */
function heldByMicropip({ install, loadBinaryFile, public_api: pyodide }) {
  return { install, loadBinaryFile, pyodide, loadPackage: pyodide.loadPackage };
}

/**
 * Options for `loadPyodide`. It is given only the header, since it would copy unused memory too,
 * and could not make room for a heap that has grown.
 * @param {Memory} memory
 * @param {Compiled["module"]["default"]} createModule
 */
function restoring({ header, size, blocks }, createModule) {
  /** @type {any} */
  let module;
  return {
    _loadSnapshot: header,
    _snapshotDeserializer: (/** @type {keyof ReturnType<typeof heldByMicropip>} */ name) =>
      heldByMicropip(module.API)[name],
    async createPyodideModule(/** @type {object} */ settings) {
      module = await createModule(settings);
      if (size > module.HEAPU8.length) module._emscripten_resize_heap(size);
      for (const [address, block] of blocks) module.HEAPU8.set(block, address);
      return module;
    },
  };
}

/**
 * `loadPyodide` insists on fetching these two itself, and hangs if the wasm fails. Handing them
 * over makes the server's MIME types irrelevant, and turns that hang into an error.
 * @template T
 * @param {WebAssembly.Module} module
 * @param {BodyInit} stdlib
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
