// The page's end of a visitor's code in a sandbox: see `parlour.bridge.sandbox`.

import { fetchBytes, siteFiles } from "../files.js";
import { Problem, reasonOf } from "../problem.js";
import { NEEDS_TYPESCRIPT } from "./javascript-messages.js";
import { inSandbox } from "./sandbox.js";

/** @typedef {{language: "python" | "javascript", source: string}} Code */
/** @typedef {"javascript" | "typescript"} Script */
/**
 * @typedef {object} Sandboxed
 * @property {(request: {name: string}, onProgress?: (step: any) => void) => Promise<Uint8Array>} answer
 * @property {() => Promise<string>} printed
 */

const MOST_PRINTED = 4000;
const SILENCE_SECONDS = 8;
// While JavaScript runs: it is far quicker, and only the clock bounds its memory.
const JAVASCRIPT_SECONDS = 3;

/**
 * Runs `work` with the code in a sandbox of its own.
 * @template T
 * @param {Code} code
 * @param {object} settings the cards, the seed, and how the code is to be read
 * @param {AbortSignal} signal
 * @param {(code: Sandboxed) => Promise<T>} work
 */
export function withCode({ language, source }, settings, signal, work) {
  return inSandbox(signal, async (box) => {
    const hold = async (/** @type {Script[]} */ ...scripts) => {
      const texts = await Promise.all(scripts.map(wrapped));
      const data = scripts.length ? new TextEncoder().encode(texts.join("\n")) : undefined;
      box.patience = SILENCE_SECONDS;
      return box.channel.hold("sandbox.code", { source, ...settings }, { data });
    };
    let held = await (language === "javascript" ? hold(language) : hold());

    /** @type {Sandboxed["answer"]} */
    async function answer(request, onProgress) {
      const isScript = language === "javascript" && ["read", "deal"].includes(request.name);
      box.patience = isScript ? JAVASCRIPT_SECONDS : SILENCE_SECONDS;
      const plainly = (/** @type {any} */ step) =>
        onProgress?.({ done: Number(step?.done) || 0, total: Number(step?.total) || 0 });
      const reply = await held.call("answer", request, { onProgress: plainly });
      return reply instanceof Uint8Array ? reply : new Uint8Array();
    }

    async function printed() {
      const text = await held.call("printed").catch(() => "");
      return typeof text === "string" ? text.slice(0, MOST_PRINTED) : "";
    }

    // The TypeScript library is fetched only if the code turns out to need it.
    const failure = await answer({ name: "read" }).then(() => null, reasonOf);
    if (failure === NEEDS_TYPESCRIPT) held = await hold("typescript", "javascript");
    return work({ answer, printed });
  });
}

/**
 * Inside a function, so that its names cannot meet the globals of the visitor's code.
 * @param {Script} script
 */
async function wrapped(script) {
  const bytes = await fetchBytes(siteFiles().workers[script]).catch((error) => {
    throw new Problem(`The code could not be run: ${reasonOf(error)}.`, "runtime");
  });
  return `(() => { "use strict"; ${new TextDecoder().decode(bytes)}\n})();`;
}
