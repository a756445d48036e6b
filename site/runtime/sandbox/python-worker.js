// Runs inside the sandbox: a second Python, for `parlour.bridge.sandbox`.

import { reasonOf } from "../problem.js";
import { compile, dispatcherOf, startAfresh } from "../worker/boot.js";
import { serve } from "../worker/serve.js";
import { restore } from "../worker/snapshot.js";

const MOST_MEMORY = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

// Python would otherwise take 4 GiB before it raised MemoryError.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + Number(pages) * PAGE_BYTES > MOST_MEMORY) throw new RangeError();
  return grow.call(this, pages);
};

self.onmessage = async ({ data: { files, bytes }, ports: [port] }) => {
  try {
    /** @type {import("../worker/boot.js").Read} */
    const read = async (file) => new Uint8Array(bytes[file.url]);
    const snapshot = bytes[files.snapshot.url];
    const restored =
      snapshot && (await restore(files, compile(files, read), snapshot).catch(() => {}));
    const pyodide = restored ?? (await startAfresh(files, read));
    // WebKit can end a worker only while it runs JavaScript, and this makes Python call out often.
    pyodide.setInterruptBuffer(new Int32Array(1));
    // Imported now, while this is only a spare, so that Run does not wait for it.
    pyodide.pyimport("parlour.bridge.sandbox");
    serve(port, dispatcherOf(pyodide));
  } catch (error) {
    port.postMessage({ unstarted: reasonOf(error) });
  }
};
