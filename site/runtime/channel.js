// The page's end of a conversation with a worker, trusted or sandboxed.
//
// The page asks for each step of a call and gets exactly one reply. So a cancelled call is simply
// not asked again, calls take turns, and a worker cannot flood the page.

import { Problem } from "./problem.js";

/**
 * @typedef {object} CallOptions
 * @property {Uint8Array | Blob} [data] reaches Python as the argument `data`, in bytes
 * @property {AbortSignal} [signal] rejects the call at once
 * @property {(progress: any) => void} [onProgress] gets what a generator yields
 * @property {string[]} [extras] optional packages to install first: "xlsx"
 */
/**
 * @typedef {object} Held A Python object that stays in the worker.
 * @property {(method: string, args?: object, options?: CallOptions) => Promise<any>} call
 * @property {() => void} release
 */
/**
 * @typedef {object} Request
 * @property {number} key
 * @property {string} [begin] JSON for `Dispatcher.begin`; absent on later steps
 * @property {Uint8Array | Blob} [data]
 * @property {string[]} [extras]
 * @property {boolean} [drop] gets no reply
 */
/**
 * @typedef {object} Transport
 * @property {(request: Request) => Promise<unknown>} exchange never called twice at once
 * @property {(request: Request) => void} tell
 */

export class Channel {
  #transport;
  #lastKey = 0;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
  }

  /**
   * @param {string} name such as "board.view"
   * @param {object} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<any>} what Python returned; `bytes` become a Uint8Array
   */
  call(name, args = {}, options = {}) {
    return this.#start(++this.#lastKey, { name, args }, options);
  }

  /**
   * Like `call`, but the result stays in the worker until it is released.
   * @param {string} name
   * @param {object} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<Held>}
   */
  async hold(name, args = {}, options = {}) {
    const key = ++this.#lastKey;
    await this.#start(key, { name, args, hold: true }, options);
    return {
      call: (method, args = {}, options = {}) =>
        this.#start(++this.#lastKey, { name: method, args, on: key }, options),
      release: () => this.#drop(key),
    };
  }

  /**
   * @param {number} key
   * @param {object} call
   * @param {CallOptions} options
   */
  #start(key, call, { data, extras, signal, onProgress }) {
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      this.#finish({ key, begin: JSON.stringify(call), data, extras }, signal, onProgress)
        .then(resolve, (error) => {
          this.#drop(key);
          reject(error);
        })
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  /**
   * @param {Request} first
   * @param {CallOptions["signal"]} signal
   * @param {CallOptions["onProgress"]} onProgress
   */
  async #finish(first, signal, onProgress) {
    for (let request = first; ; request = { key: first.key }) {
      const reply = await this.#inTurn(() => {
        signal?.throwIfAborted();
        return this.#transport.exchange(request);
      });
      signal?.throwIfAborted();
      if (reply instanceof Uint8Array) return reply;
      const envelope = openEnvelope(reply);
      if ("result" in envelope) return envelope.result;
      onProgress?.(envelope.progress);
    }
  }

  /** @param {number} key */
  #drop(key) {
    this.#inTurn(async () => this.#transport.tell({ key, drop: true }));
  }

  /** @param {() => Promise<unknown>} action */
  #inTurn(action) {
    const done = this.#turn.then(action);
    this.#turn = done.catch(() => {});
    return done;
  }
}

/**
 * A reply's result or progress. Anything else is thrown; a sandbox may send anything at all.
 * @param {unknown} reply
 * @returns {{result: unknown} | {progress: unknown}}
 */
function openEnvelope(reply) {
  const envelope = Object(typeof reply === "string" ? parsedOrNull(reply) : null);
  if ("result" in envelope || "progress" in envelope) return envelope;
  if (Array.isArray(envelope.problems) && envelope.problems.length > 0) {
    throw new Problem(envelope.problems.map(asFault));
  }
  const reason = typeof envelope.crash === "string" ? envelope.crash : "its reply made no sense";
  throw new Problem(`The calculation failed: ${reason.slice(0, 300)}.`, "runtime");
}

/** @param {string} text */
function parsedOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {any} fault */
const asFault = (fault) => ({
  text: typeof fault?.text === "string" ? fault.text.slice(0, 2000) : "unknown error",
  line: Number.isSafeInteger(fault?.line) && fault.line > 0 ? fault.line : null,
  ...(typeof fault?.about === "string" &&
    Array.isArray(fault.candidates) && {
      about: fault.about,
      candidates: fault.candidates.filter(isShortText).slice(0, 100),
      ...(Array.isArray(fault.labels) && {
        labels: fault.labels.filter(isShortText).slice(0, 100),
      }),
    }),
});

/** @param {unknown} text */
const isShortText = (text) => typeof text === "string" && text.length <= 4000;
