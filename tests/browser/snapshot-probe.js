// A worker that passes for an iPad's, makes a snapshot, and starts two Pythons from it.

import { fetchBytes } from "../../site/runtime/files.js";
import { compile } from "../../site/runtime/worker/boot.js";
import { makeSnapshot, restore } from "../../site/runtime/worker/snapshot.js";

const RECURSE_THROUGH_C = `
def deeper(n): return sorted([n], key=deeper)
try: deeper(0)
except RecursionError: outcome = "RecursionError"
outcome`;

// The trampoline that crashes iOS is the one module that is given Python's table of functions.
let trampolines = 0;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    if (imports?.env?.__indirect_function_table) trampolines += 1;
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
  return {
    trampolines,
    draws: both.map((python) => python.runPython("import random; random.random()")),
    recursion: both[0].runPython(RECURSE_THROUGH_C),
    imported: both[1].runPython("import colorsys; str(colorsys.rgb_to_hsv(1, 1, 1))"),
  };
}

self.onmessage = ({ data }) =>
  probe(...data).then(postMessage, (error) => postMessage({ error: String(error) }));
