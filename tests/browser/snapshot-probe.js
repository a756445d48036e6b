// A worker that passes for an iPad's, makes a snapshot, and starts two Pythons from it.

import { fetchBytes } from "../../site/runtime/files.js";
import { compile, startAfresh } from "../../site/runtime/worker/boot.js";
import { makeSnapshot, restore } from "../../site/runtime/worker/snapshot.js";

const RECURSE_THROUGH_C = `
def deeper(n): return sorted([n], key=deeper)
try: deeper(0)
except RecursionError: outcome = "RecursionError"
outcome`;

// Pyodide has two modules of wasm-gc, which it must leave alone on iOS. One tells errors from
// values, and is made on import. The other, a trampoline, is given Python's table of functions.
const wasmGc = [];
WebAssembly.compile = new Proxy(WebAssembly.compile, {
  async apply(compile, _, [bytes]) {
    const module = await compile(bytes);
    const names = WebAssembly.Module.exports(module).map(({ name }) => name);
    if (names.includes("Jsv_GetError_import")) wasmGc.push("errors");
    return module;
  },
});
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    if (imports?.env?.__indirect_function_table) wasmGc.push("trampoline");
    return new Instance(module, imports);
  },
});
Object.defineProperty(navigator, "platform", { value: "MacIntel" });

async function probe(listed, base) {
  const files = { ...JSON.parse(listed), maxTouchPoints: 5 };
  const read = (file) => fetchBytes({ ...file, url: new URL(file.url, base).href });
  const snapshot = await makeSnapshot(files, read);
  const compiling = compile(files, read);
  const both = [
    await restore(files, compiling, snapshot),
    await restore(files, compiling, snapshot),
  ];
  const onIpad = wasmGc.splice(0);
  const mac = { ...files, maxTouchPoints: 0 };
  await startAfresh(mac, read);
  return {
    onIpad,
    onMac: [...new Set(wasmGc)],
    draws: both.map((python) => python.runPython("import random; random.random()")),
    recursion: both[0].runPython(RECURSE_THROUGH_C),
    imported: both[1].runPython("import colorsys; str(colorsys.rgb_to_hsv(1, 1, 1))"),
  };
}

self.onmessage = ({ data }) =>
  probe(...data).then(postMessage, (error) => postMessage({ error: String(error) }));
