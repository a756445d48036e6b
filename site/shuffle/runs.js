// Feeds a tally in the trusted worker from a visitor's code or from a log.

import { Problem } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { holdJavaScript } from "../runtime/sandbox/javascript.js";
import { inSandbox } from "../runtime/sandbox/sandbox.js";

/** @typedef {import("../runtime/channel.js").Held} Held */
/** @typedef {{signal: AbortSignal, onProgress: (progress: any) => void}} Options */
/** @typedef {{language: "python" | "javascript", source: string}} Code */

const LOG_SLICE = 256 * 1024;
const MOST_PRINTED = 4000;

/**
 * The sandbox only hands back orders; they are checked, counted and judged outside it.
 * @param {(reading: any) => Promise<Held>} holdTally makes a tally for the deck that was found
 * @param {Code} code
 * @param {import("./types.js").Settings & {call?: string, deck?: string}} settings
 * @param {Options & {onPrinted: (text: string) => void}} options
 * @returns {Promise<import("./types.js").Report>}
 */
export function runCode(holdTally, code, settings, options) {
  const { signal, onPrinted } = options;
  return inSandbox(code.language, signal, async (box) => {
    const runner = await holdRunner(box, code, settings, signal);
    let tally;
    try {
      tally = await holdTally((await runner.call("reading")) ?? {});
      await tallyOrders(runner, tally, settings.trials, options);
    } finally {
      const printed = await runner.call("printed").catch(() => "");
      if (typeof printed === "string" && !signal.aborted) onPrinted(printed.slice(0, MOST_PRINTED));
    }
    // The sample stands even if the ruling fails.
    const ruling = code.language === "python" ? await runner.call("rule").catch(() => null) : null;
    return tally.call("finish", { ruling }, options);
  });
}

/**
 * @param {import("../runtime/channel.js").Channel} box
 * @param {Code} code
 * @param {{cards: number, seed: number, call?: string, deck?: string}} settings
 * @param {AbortSignal} signal
 */
async function holdRunner(box, { language, source }, { cards, seed, call, deck }, signal) {
  if (language === "python") return box.hold("sandbox.runner", { source, cards, seed, call, deck });
  return holdJavaScript(box, { source, cards, seed, call, deck: await namesIn(deck, signal) });
}

/** @type {(deck: string | undefined, signal: AbortSignal) => Promise<string[] | null>} */
export const namesIn = async (deck, signal) =>
  deck ? python.call("shuffle.deck", { deck }, { signal }) : null;

/**
 * @param {Held} runner
 * @param {Held} tally
 * @param {number} trials
 * @param {Options} options
 */
async function tallyOrders(runner, tally, trials, { signal, onProgress }) {
  let progress = { done: 0, finished: false };
  while (!progress.finished) {
    const reply = await runner.call("orders", { count: trials - progress.done });
    if (reply instanceof Uint8Array && reply.length > 0) {
      progress = await tally.call("add", {}, { data: reply, signal });
    } else if (Array.isArray(reply?.misdeal)) {
      progress = await tally.call("reject", { result: reply.misdeal }, { signal });
    } else {
      throw new Problem("The code was stopped: it sent something other than orders.");
    }
    onProgress(progress);
  }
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
