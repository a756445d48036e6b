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

// Two, for Run pressed twice, or a fix applied at once.
const SPARES = 2;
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

/** @type {Sandbox[]} started ahead of need, with no visitor's code in them */
let spares = [];

/** Starts spare sandboxes, one after another, so that Run need not wait for one. */
export function warmSandbox() {
  if (python.status.state === "loading") {
    // The page's own Python comes first, and the runtime would be downloaded twice.
    python.addEventListener("status", warmSandbox, { once: true });
    return;
  }
  spares = spares.filter((spare) => spare.usable);
  if (spares.length >= SPARES || spares.some((spare) => !spare.ready)) return;
  const spare = new Sandbox();
  spares.push(spare);
  spare.started.then(warmSandbox, ignore);
}

/**
 * Runs `work` with a sandbox that nothing has used, and destroys it afterwards, or at once if
 * `signal` aborts.
 * @template T
 * @param {AbortSignal} signal
 * @param {(sandbox: Sandbox) => Promise<T>} work
 */
export async function inSandbox(signal, work) {
  signal.throwIfAborted();
  spares = spares.filter((spare) => spare.usable);
  const sandbox = spares.shift() ?? new Sandbox();
  const destroy = () => sandbox.destroy(new Problem("The code was stopped."));
  signal.addEventListener("abort", destroy);
  try {
    return await work(sandbox);
  } finally {
    signal.removeEventListener("abort", destroy);
    destroy();
    warmSandbox(); // only now, so that starting the next does not hold up this one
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

async function contents() {
  const files = siteFiles();
  const script = await (await blobOf(files.workers.python)).text();
  const made = await snapshot();
  const runtime = Object.values(files.runtime).map(async (file) => [file.url, await blobOf(file)]);
  const blobs = await Promise.all(runtime);
  return { script, files, blobs: made ? [...blobs, [files.snapshot.url, made.blob]] : blobs };
}

/** @param {string} reason */
const notStarted = (reason) => new Problem(`The sandbox could not start: ${reason}.`, "runtime");

/** The runtime itself failed, which need not be the code's fault. */
export class Crash extends Problem {}

class Sandbox {
  channel = new Channel({
    exchange: (request) => this.#exchange(request),
    tell: (request) => this.#port.postMessage(request),
  });
  started;
  ready = false;
  /** How many seconds one step may take. */
  patience = START_SECONDS;
  #frame = document.createElement("iframe");
  #port;
  /** @type {import("../deferred.js").Deferred<any> | undefined} */
  #awaited;
  /** @type {Problem | undefined} */
  #end;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => this.#receive(data);
    this.started = this.#expect(START_SECONDS, notStarted("it took too long"));
    this.started.then(() => Object.assign(this, { ready: true }), ignore);
    this.#launch(port2).catch((error) => this.destroy(notStarted(reasonOf(error))));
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

  /** @param {MessagePort} port */
  async #launch(port) {
    const message = await contents();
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
    const seconds = this.patience;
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
      this.destroy(new Crash(`The code crashed its sandbox (${fatal.slice(0, 200)}). ${cause}`));
    } else if (this.#awaited && (ready === true || (sound && reply.length <= LARGEST_REPLY))) {
      this.#awaited.resolve(reply);
      this.#awaited = undefined;
    } else {
      this.destroy(new Problem("The code was stopped: it sent something other than its results."));
    }
  }
}
