// The worker that runs Parlour's own Python, or makes its snapshot. A visitor's code never comes here.

import { fetchBytes } from "../files.js";
import { reasonOf } from "../problem.js";
import { DOWNLOAD_SHARE, dispatcherOf, install, startAfresh } from "./boot.js";
import { programsOf } from "./pyodide.js";
import { serve } from "./serve.js";
import { checkSnapshot, makeSnapshot, restore } from "./snapshot.js";

/** @typedef {import("../files.js").SiteFiles} SiteFiles */

/** @param {import("./serve.js").Message} message */
const post = (message) => self.postMessage(message);

const job = self.name === "snapshot" ? provideSnapshot : start;
self.onmessage = (/** @type {MessageEvent<SiteFiles>} */ { data }) =>
  job(data).catch((error) => post({ fatal: reasonOf(error) }));

/**
 * The saved one if it is sound, or else a new one.
 * @param {SiteFiles} files
 */
async function provideSnapshot(files) {
  try {
    const blob = await savedSnapshot(files);
    checkSnapshot(files, blob);
    self.postMessage({ snapshot: { blob, saved: true } });
  } catch {
    self.postMessage({ snapshot: { blob: await makeSnapshot(files, fetchBytes), saved: false } });
  }
}

/** @param {SiteFiles} files */
async function start(files) {
  holdLifelongLock();
  const restored = await fromOfflineCopy(files).catch(() => undefined);
  const say = (/** @type {string} */ loading, /** @type {number} */ fraction) =>
    post({ loading, fraction });
  const pyodide = restored ?? (await startAfresh(files, readerWithProgress(files), { say }));
  const installed = new Set();
  serve(self, dispatcherOf(pyodide), async (extra) => {
    if (installed.has(extra)) return;
    for (const wheel of files.extras[extra]) await install(pyodide, wheel, await fetchBytes(wheel));
    installed.add(extra);
  });
}

/**
 * The browser loads the programs itself, off this thread and with its own caches of compiled code.
 * @param {SiteFiles} files
 */
async function fromOfflineCopy(files) {
  const snapshot = await savedSnapshot(files);
  const compiling = programsOf(
    files,
    (wasm) => saved(wasm).then(WebAssembly.compileStreaming),
    (script) => import(script.url),
  );
  return restore(files, compiling, snapshot);
}

/** @param {SiteFiles} files */
const savedSnapshot = async (files) => (await saved(files.snapshot)).blob();

/**
 * Straight from the offline copy, which is quicker than asking the service worker.
 * @param {{url: string}} file
 */
async function saved({ url }) {
  const response = await caches.match(url);
  if (!response) throw new Error(`${url} has not been saved`);
  return response;
}

/**
 * @param {SiteFiles} files
 * @returns {import("./boot.js").Read}
 */
function readerWithProgress({ runtime }) {
  const total = Object.values(runtime).reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  let reportedAt = 0;
  return (file) =>
    fetchBytes(file, (bytes) => {
      received += bytes;
      if (performance.now() - reportedAt < 100) return;
      reportedAt = performance.now();
      post({ loading: "Fetching Python", fraction: (DOWNLOAD_SHARE * received) / total });
    });
}

/** The page waits for this lock to learn of the worker's death. Blocked storage allows none. */
function holdLifelongLock() {
  const lock = `parlour-python-${Math.random()}`;
  const holdForever = () => new Promise(() => post({ lock }));
  navigator.locks?.request(lock, holdForever).catch(() => {});
}
