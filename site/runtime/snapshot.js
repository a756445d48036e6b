// The snapshot that return visits and sandboxes start from. The browser makes its own, since one is
// too large to download, in a worker that never sees a visitor's code or input.

import { siteFiles } from "./files.js";

/** @typedef {{blob: Blob, saved: boolean}} Snapshot `saved` if it came from the offline copy */

const PATIENCE_MS = 40_000;

/** @type {Promise<Snapshot | undefined> | undefined} */
let found;

/** A sound snapshot of this build, or undefined if none can be made here. */
export function snapshot() {
  found ??= find().catch(() => undefined);
  return found;
}

/** @returns {Promise<Snapshot | undefined>} */
async function find() {
  const files = siteFiles();
  const worker = new Worker(files.workers.trusted.url, { type: "module", name: "snapshot" });
  worker.postMessage(files);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data.snapshot);
    worker.onerror = reject;
    setTimeout(reject, PATIENCE_MS);
  }).finally(() => worker.terminate());
}
