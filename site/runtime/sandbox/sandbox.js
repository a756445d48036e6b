// A disposable place for a visitor's code, with no network, no storage and no page.
//
// A sandboxed iframe has an origin of its own, so it has no storage. Its policy, which its worker
// inherits, allows no request. The worker keeps an endless loop off the page's thread, and
// removing the iframe ends it. Code inside can reach the port, so every reply is untrusted.

import { Channel } from "../channel.js";
import { deferred } from "../deferred.js";
import { fetchBytes, siteFiles } from "../files.js";
import { Problem, reasonOf } from "../problem.js";

/** @typedef {"python" | "javascript"} Language */

// JavaScript gets less time: it is far quicker, and only the clock bounds its memory.
const SILENCE_SECONDS = { python: 8, javascript: 3 };
const START_SECONDS = 60;
const LARGEST_REPLY = 16_000_000;
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
// A data: URL, because Chromium refuses a module worker from a blob in a sandbox.
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  const worker = new Worker("data:text/javascript," + encodeURIComponent(data.script), { type: "module" });
  worker.postMessage(data.cargo, [...ports, ...Object.values(data.cargo.bytes).map((b) => b.buffer)]);
};
</script>`;

/** @type {Map<Language, Sandbox>} */
const spares = new Map();

/**
 * Starts a sandbox ahead of need, since Python takes a second or two. No visitor's code is in it.
 * @param {Language} language
 */
export function warmSandbox(language) {
  if (spares.get(language)?.usable) return;
  spares.set(language, new Sandbox(language));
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
  warmSandbox(language);
  const sandbox = /** @type {Sandbox} */ (spares.get(language));
  spares.delete(language);
  const destroy = () => sandbox.destroy(new Problem("The code was stopped."));
  signal.addEventListener("abort", destroy);
  try {
    return await work(sandbox.channel);
  } finally {
    signal.removeEventListener("abort", destroy);
    destroy();
    // Only now, so that starting the next one does not slow this run.
    warmSandbox(language);
  }
}

/** @param {string} reason */
const notStarted = (reason) => new Problem(`The sandbox could not start: ${reason}.`, "runtime");

class Sandbox {
  channel = new Channel({
    exchange: (request) => this.#exchange(request),
    tell: (request) => this.#port.postMessage(request),
  });
  #frame = document.createElement("iframe");
  #port;
  #patience;
  #started;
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
    this.#started = this.#expect(START_SECONDS, notStarted("it took too long"));
    this.#started.catch(() => {});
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
    const files = siteFiles();
    const needed = language === "python" ? Object.values(files.runtime) : [];
    const [script, ...contents] = await Promise.all(
      [files.workers[language], ...needed].map((file) => fetchBytes(file)),
    );
    if (this.#end) return;
    const bytes = Object.fromEntries(needed.map((file, index) => [file.url, contents[index]]));
    const message = { script: new TextDecoder().decode(script), cargo: { files, bytes } };
    const buffers = contents.map(({ buffer }) => buffer);
    const frame = Object.assign(this.#frame, { hidden: true, title: "Sandbox", srcdoc: FRAME });
    frame.sandbox.add("allow-scripts");
    frame.onload = () => frame.contentWindow?.postMessage(message, "*", [port, ...buffers]);
    document.body.append(frame);
  }

  /** @param {import("../channel.js").Request} request */
  async #exchange(request) {
    await this.#started;
    if (this.#end) throw this.#end;
    const silent = new Problem(
      `The code was stopped after ${this.#patience} seconds without a result. ` +
        "Look for an endless loop, or for something that keeps growing.",
    );
    const awaited = this.#expect(this.#patience, silent);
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
