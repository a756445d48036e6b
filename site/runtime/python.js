// The one trusted Python that all three tools share: starting it, calling it, noticing its death.

import { Channel } from "./channel.js";
import { deferred } from "./deferred.js";
import { siteFiles } from "./files.js";
import { Problem, reasonOf } from "./problem.js";

/**
 * @typedef {object} Status
 * @property {"loading" | "ready" | "failed"} state
 * @property {string} words what it is doing, or why it failed
 * @property {number} [fraction] of the start-up
 */
/** @typedef {import("./channel.js").CallOptions} CallOptions */

const STALLED_AFTER_MS = 45_000;

class Python extends EventTarget {
  /** @type {Status} */
  status = { state: "loading", words: "Fetching Python" };
  /** The next worker's life is prepared early, so that calls made meanwhile wait for it. */
  #life = this.#nextLife();

  get ready() {
    return this.status.state === "ready";
  }

  /** @type {Channel["call"]} */
  call(name, args, options) {
    return this.#life.channel.call(name, args, options);
  }

  /** @type {Channel["hold"]} */
  hold(name, args, options) {
    return this.#life.channel.hold(name, args, options);
  }

  /** Start, or start again after a failure. */
  start() {
    this.#report({ state: "loading", words: "Fetching Python" });
    this.#life.start();
  }

  #nextLife() {
    return new Life((status, lostState) => {
      if (lostState) this.#life = this.#nextLife();
      this.#report(status);
      if (lostState) this.dispatchEvent(new Event("lost"));
    });
  }

  /** @param {Status} status */
  #report(status) {
    this.status = status;
    this.dispatchEvent(new Event("status"));
  }
}

/** One Python state: any number of tries to start a worker, then that worker until it dies. */
class Life {
  channel = new Channel({
    exchange: (request) => this.#exchange(request),
    tell: (request) => this.#running && this.#worker?.postMessage(request),
  });
  #report;
  /** @type {Worker | undefined} */
  #worker;
  #running = false;
  #started = deferred();
  /** @type {import("./deferred.js").Deferred<unknown> | undefined} */
  #reply;
  /** @type {Problem | undefined} */
  #death;
  #stallTimer = 0;

  /** @param {(status: Status, lostState?: boolean) => void} report */
  constructor(report) {
    this.#report = report;
  }

  start() {
    const files = siteFiles();
    try {
      const worker = new Worker(files.workers.trusted.url, { type: "module", name: "python" });
      worker.onmessage = ({ data }) => this.#receive(worker, data);
      worker.onerror = (event) =>
        this.#fail(worker, event.message || "its worker script could not be loaded");
      worker.postMessage(files);
      this.#worker = worker;
      this.#expectProgress(worker);
    } catch (error) {
      this.#fail(this.#worker, reasonOf(error));
    }
  }

  /** @param {import("./channel.js").Request} request */
  async #exchange(request) {
    await this.#started.promise;
    if (this.#death) throw this.#death;
    this.#reply = deferred();
    this.#worker?.postMessage(request);
    return this.#reply.promise;
  }

  /**
   * @param {Worker} worker
   * @param {import("./worker/serve.js").Message} message
   */
  #receive(worker, message) {
    if (worker !== this.#worker) return;
    if ("reply" in message) this.#reply?.resolve(message.reply);
    else if ("fatal" in message) this.#fail(worker, message.fatal);
    else if ("lock" in message) this.#watch(worker, message.lock);
    else if ("loading" in message) {
      this.#expectProgress(worker);
      this.#report({ state: "loading", words: message.loading, fraction: message.fraction });
    } else {
      clearTimeout(this.#stallTimer);
      this.#running = true;
      this.#started.resolve();
      this.#report({ state: "ready", words: "Ready" });
    }
  }

  /**
   * A killed worker sends no event, but the browser frees the lock that it held.
   * @param {Worker} worker
   * @param {string} lock
   */
  #watch(worker, lock) {
    navigator.locks.request(lock, () => this.#fail(worker, "the browser ended it")).catch(() => {});
  }

  /** @param {Worker} worker */
  #expectProgress(worker) {
    clearTimeout(this.#stallTimer);
    const giveUp = () => this.#fail(worker, "loading has stalled. Check the connection");
    this.#stallTimer = setTimeout(giveUp, STALLED_AFTER_MS);
  }

  /**
   * @param {Worker | undefined} worker
   * @param {string} reason
   */
  #fail(worker, reason) {
    if (worker !== this.#worker) return;
    clearTimeout(this.#stallTimer);
    worker?.terminate();
    this.#worker = undefined;
    const words = `${this.#running ? "Python stopped" : "Python could not start"}: ${reason}.`;
    if (this.#running) {
      this.#death = new Problem(words, "runtime");
      this.#reply?.reject(this.#death);
    }
    this.#report({ state: "failed", words }, this.#running);
  }
}

/** Sends "status" when `status` changes, and "lost" when held objects are gone. */
export const python = new Python();
