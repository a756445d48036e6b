// A disposable place for a visitor's code, with no network, no storage and no page.
//
// A sandboxed iframe has an origin of its own, so it has no storage. Its policy, which its worker
// inherits, allows no request. The worker keeps an endless loop off the page's thread, and
// removing the iframe ends it. Code inside can reach the port, so every reply is untrusted.

import { Channel } from "../channel.js";
import { deferred } from "../deferred.js";
import { fetchBytes, siteFiles } from "../files.js";
import { Problem, reasonOf } from "../problem.js";
import { python } from "../python.js";
import { snapshot } from "../snapshot.js";

/** @typedef {"python" | "javascript"} Language */

// JavaScript gets less time: it is far quicker, and only the clock bounds its memory.
const SILENCE_SECONDS = { python: 8, javascript: 3 };
// More for a request that brings one of Parlour's libraries, which is slow on its first use.
const LIBRARY_SECONDS = 5;
// Two of Python's, for a run and its proof side by side, or for Run pressed twice.
const SPARES = { python: 2, javascript: 1 };
const REFILL_MS = 300;
const START_SECONDS = 60;
const LARGEST_REPLY = 16_000_000;
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
// A data: URL, because Chromium refuses a module worker from a blob in a sandbox. The frame reads
// the blobs, because WebKit lets such a worker read none.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = async ({ source, data: { script, files, blobs }, ports }) => {
  if (source !== parent) return;
  const worker = new Worker("data:text/javascript," + encodeURIComponent(script), { type: "module" });
  const read = async ([url, blob]) => [url, await blob.arrayBuffer().catch(() => new ArrayBuffer(0))];
  const bytes = Object.fromEntries(await Promise.all(blobs.map(read)));
  worker.postMessage({ files, bytes }, [...ports, ...Object.values(bytes)]);
};
</script>`;

/** @type {Record<Language, Sandbox[]>} started ahead of need, with no visitor's code in them */
const spares = { python: [], javascript: [] };

/**
 * Starts spare sandboxes, one after another, so that Run need not wait for one.
 * @param {Language} language
 */
export function warmSandbox(language) {
  if (python.status.state === "loading") {
    // The page's own Python comes first, and the runtime would be downloaded twice.
    python.addEventListener("status", () => warmSandbox(language), { once: true });
    return;
  }
  const kept = spares[language].filter((spare) => spare.usable);
  spares[language] = kept;
  if (kept.length >= SPARES[language] || kept.some((spare) => !spare.ready)) return;
  const spare = new Sandbox(language);
  kept.push(spare);
  spare.started.then(() => warmSandbox(language), ignore);
}

/**
 * Runs `work` with a sandbox that nothing has used, and destroys it afterwards, or at once if
 * `signal` aborts.
 * @template T
 * @param {Language} language
 * @param {AbortSignal} signal
 * @param {(sandbox: Channel) => Promise<T>} work
 */
export async function inSandbox(language, signal, work) {
  signal.throwIfAborted();
  spares[language] = spares[language].filter((spare) => spare.usable);
  const sandbox = spares[language].shift() ?? new Sandbox(language);
  // Not at once, so that starting the next does not hold up this one's first picture.
  const refill = () => setTimeout(warmSandbox, REFILL_MS, language);
  sandbox.started.then(refill, refill);
  const destroy = () => sandbox.destroy(new Problem("The code was stopped."));
  signal.addEventListener("abort", destroy);
  try {
    return await work(sandbox.channel);
  } finally {
    signal.removeEventListener("abort", destroy);
    destroy();
  }
}

function ignore() {}

/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();

/**
 * As a blob, which every sandbox can read without the page copying it.
 * @param {import("../files.js").SiteFile} file
 */
function blobOf(file) {
  const blob = fetched.get(file.url) ?? fetchBytes(file).then((bytes) => new Blob([bytes]));
  fetched.set(file.url, blob);
  blob.catch(() => fetched.delete(file.url));
  return blob;
}

/** @param {Language} language */
async function contentsFor(language) {
  const files = siteFiles();
  const script = await (await blobOf(files.workers[language])).text();
  if (language !== "python") return { script, files, blobs: [] };
  const made = await snapshot();
  const runtime = Object.values(files.runtime).map(async (file) => [file.url, await blobOf(file)]);
  const blobs = await Promise.all(runtime);
  return { script, files, blobs: made ? [...blobs, [files.snapshot.url, made.blob]] : blobs };
}

/** @param {string} reason */
const notStarted = (reason) => new Problem(`The sandbox could not start: ${reason}.`, "runtime");

class Sandbox {
  channel = new Channel({
    exchange: (request) => this.#exchange(request),
    tell: (request) => this.#port.postMessage(request),
  });
  started;
  ready = false;
  #frame = document.createElement("iframe");
  #port;
  #patience;
  /** @type {import("../deferred.js").Deferred<any> | undefined} */
  #awaited;
  /** @type {Problem | undefined} */
  #end;

  /** @param {Language} language */
  constructor(language) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#patience = SILENCE_SECONDS[language];
    port1.onmessage = ({ data }) => this.#receive(data);
    this.started = this.#expect(START_SECONDS, notStarted("it took too long"));
    this.started.then(() => Object.assign(this, { ready: true }), ignore);
    this.#launch(language, port2).catch((error) => this.destroy(notStarted(reasonOf(error))));
  }

  get usable() {
    return !this.#end;
  }

  /** @param {Problem} reason what calls now fail with */
  destroy(reason) {
    this.#end ??= reason;
    this.#port.close();
    this.#frame.remove();
    this.#awaited?.reject(reason);
  }

  /**
   * @param {Language} language
   * @param {MessagePort} port
   */
  async #launch(language, port) {
    const message = await contentsFor(language);
    if (this.#end) return;
    const frame = Object.assign(this.#frame, { hidden: true, title: "Sandbox", srcdoc: FRAME });
    frame.sandbox.add("allow-scripts");
    frame.onload = () => frame.contentWindow?.postMessage(message, "*", [port]);
    document.body.append(frame);
  }

  /** @param {import("../channel.js").Request} request */
  async #exchange(request) {
    await this.started;
    if (this.#end) throw this.#end;
    const seconds = this.#patience + (request.data ? LIBRARY_SECONDS : 0);
    const silent = new Problem(
      `The code was stopped after ${seconds} seconds without a result. ` +
        "Look for an endless loop, or for something that keeps growing.",
    );
    const awaited = this.#expect(seconds, silent);
    this.#port.postMessage(request);
    return awaited;
  }

  /**
   * @param {number} seconds
   * @param {Problem} otherwise
   */
  #expect(seconds, otherwise) {
    const timer = setTimeout(() => this.destroy(otherwise), seconds * 1000);
    this.#awaited = deferred();
    return this.#awaited.promise.finally(() => clearTimeout(timer));
  }

  /** @param {any} message */
  #receive(message) {
    const { ready, reply, fatal, unstarted } = Object(message);
    const sound = typeof reply === "string" || reply instanceof Uint8Array;
    if (typeof unstarted === "string") {
      this.destroy(notStarted(unstarted.slice(0, 200)));
    } else if (typeof fatal === "string") {
      const cause = "Look for very deep recursion or nesting, or for something that keeps growing.";
      this.destroy(new Problem(`The code crashed its sandbox (${fatal.slice(0, 200)}). ${cause}`));
    } else if (this.#awaited && (ready === true || (sound && reply.length <= LARGEST_REPLY))) {
      this.#awaited.resolve(reply);
      this.#awaited = undefined;
    } else {
      this.destroy(new Problem("The code was stopped: it sent something other than its results."));
    }
  }
}
