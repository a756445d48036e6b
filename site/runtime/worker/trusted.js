// The worker that runs Parlour's own Python. A visitor's code never comes here.

import { fetchBytes } from "../files.js";
import { reasonOf } from "../problem.js";
import { boot, DOWNLOAD_SHARE, dispatcherOf, install } from "./boot.js";
import { serve } from "./serve.js";

/** @typedef {import("../files.js").SiteFiles} SiteFiles */

/** @param {import("./serve.js").Message} message */
const post = (message) => self.postMessage(message);

self.onmessage = (/** @type {MessageEvent<SiteFiles>} */ { data }) => {
  holdLifelongLock();
  start(data).catch((error) => post({ fatal: reasonOf(error) }));
};

/** @param {SiteFiles} files */
async function start(files) {
  const pyodide = await boot(files, readerWithProgress(files), (loading, fraction) =>
    post({ loading, fraction }),
  );
  const installed = new Set();
  serve(self, dispatcherOf(pyodide), async (extra) => {
    if (installed.has(extra)) return;
    for (const wheel of files.extras[extra]) await install(pyodide, wheel, await fetchBytes(wheel));
    installed.add(extra);
  });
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
