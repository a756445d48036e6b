// A worker's end of the conversation that ../channel.js describes.

import { reasonOf } from "../problem.js";

/**
 * @typedef {object} Dispatcher See `parlour.bridge.dispatch`.
 * @property {(key: number, request: string, data?: Uint8Array) => void} begin
 * @property {(key: number) => string | Uint8Array | Promise<string | Uint8Array>} step
 * @property {(key: number) => void} drop
 */
/**
 * @typedef {{reply: string | Uint8Array} | {fatal: string} | {ready: true} | {lock: string}
 *   | {loading: string, fraction?: number}} Message
 */

/**
 * @param {{onmessage: unknown, postMessage: (message: Message) => void}} port
 * @param {Dispatcher} dispatcher
 * @param {(extra: string) => Promise<void>} [installExtra]
 */
export function serve(port, dispatcher, installExtra) {
  port.onmessage = async (/** @type {MessageEvent<import("../channel.js").Request>} */ event) => {
    const { key, begin, data, extras = [], drop } = event.data;
    try {
      if (drop) return dispatcher.drop(key);
      for (const extra of extras) await installExtra?.(extra);
      if (begin) dispatcher.begin(key, begin, data instanceof Blob ? await bytesOf(data) : data);
      port.postMessage({ reply: await dispatcher.step(key) });
    } catch (error) {
      if (drop || Object(error).pyodide_fatal_error) port.postMessage({ fatal: reasonOf(error) });
      else port.postMessage({ reply: JSON.stringify({ crash: reasonOf(error) }) });
    }
  };
  port.postMessage({ ready: true });
}

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());
