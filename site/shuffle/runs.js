// Carries a run's requests from the trusted worker to the sandbox, and a log's slices to its reader.

import { Problem, reasonOf } from "../runtime/problem.js";
import { withCode } from "../runtime/sandbox/code.js";
import { Crash } from "../runtime/sandbox/sandbox.js";

/** @typedef {import("../runtime/channel.js").Held} Held */
/** @typedef {import("../runtime/sandbox/code.js").Code} Code */
/** @typedef {{signal: AbortSignal, onProgress: (progress: any) => void}} Options */

const LOG_SLICE = 256 * 1024;

/**
 * Python decides what comes next, and checks each reply. Its reports arrive as progress.
 * @param {Held} run a `parlour.bridge.shuffle.running.HeldRun`
 * @param {Code} code
 * @param {object} settings
 * @param {Options & {onPrinted: (text: string) => void}} options
 */
export function runCode(run, code, settings, { signal, onProgress, onPrinted }) {
  return withCode(code, settings, signal, async ({ answer, printed }) => {
    const showPrinted = async () => {
      const text = await printed();
      if (text && !signal.aborted) onPrinted(text);
    };
    /** @type {(args: object, data?: Uint8Array) => Promise<{request?: any, optional: boolean}>} */
    const advance = (args, data) => run.call("advance", args, { data, signal, onProgress });
    // WebKit now and then crashes in sound work. A proof or a fix needs nothing from the trials.
    const persevering = (/** @type {{name: string}} */ request) =>
      answer(request, onProgress).catch((error) => {
        if (!(error instanceof Crash)) throw error;
        return withCode(code, settings, signal, (fresh) => fresh.answer(request, onProgress));
      });
    let step = await advance({});
    while (step.request) {
      const { request, optional } = step;
      if (optional) await showPrinted();
      step = await (optional ? persevering(request) : answer(request)).then(
        (data) => advance({}, data),
        async (error) => {
          if (optional && !signal.aborted) return advance({ failure: reasonOf(error) });
          await showPrinted();
          throw error;
        },
      );
    }
  });
}

/**
 * @param {Held} reader
 * @param {Blob} log
 * @param {Options} options
 * @returns {Promise<import("./types.js").Report>}
 */
export async function runLog(reader, log, options) {
  for (let start = 0; start < log.size; start += LOG_SLICE) {
    const data = await bytesOf(log.slice(start, start + LOG_SLICE));
    const progress = await reader.call("feed", {}, { data, signal: options.signal });
    options.onProgress(progress);
    if (progress.finished) break;
  }
  return reader.call("finish", {}, options);
}

/** @param {Blob} blob */
async function bytesOf(blob) {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new Problem("The file could not be read. If it has changed or moved, pick it again.");
  }
}
