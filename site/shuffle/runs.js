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
 * @param {(reading: unknown) => Promise<Held>} holdTally makes a tally for the deck that was found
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
    if (code.language !== "python") return tally.call("finish", {}, options);
    // The sample stands even if these two fail.
    const ask = (/** @type {string} */ name) => runner.call(name).catch(() => null);
    const [ruling, exact] = [await ask("rule"), await ask("proof")];
    return tally.call(
      "finish",
      { ruling, proof: exact?.uniform === false ? exact : null },
      options,
    );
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
  const names = deck && (await python.call("shuffle.deck", { deck }, { signal }));
  return holdJavaScript(box, { source, cards, seed, call, deck: names || null });
}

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
    } else if (Array.isArray(reply?.stray)) {
      progress = await tally.call("reject", { result: reply.stray }, { signal });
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

/**
 * @param {string} source
 * @param {string} cards as typed
 * @param {Options} options
 * @returns {Promise<import("./types.js").Proof>}
 */
export async function proveCode(source, cards, { signal, onProgress }) {
  const progress = (/** @type {any} */ step) =>
    onProgress({ done: Number(step?.done) || 0, total: Number(step?.total) || 0 });
  return checkedProof(
    await inSandbox("python", signal, (box) =>
      box.call("sandbox.prove", { source, cards }, { onProgress: progress }),
    ),
  );
}

const MOST_ORDERS = 40_320;
const LONGEST_TEXT = 1000;
const MOST_ASSUMPTIONS = 10;
const FRACTION = /^\d{1,300}(\/[1-9]\d{0,299})?$/;

/**
 * A proof in the one shape that the page shows; a sandbox may send anything at all.
 * @param {any} reply
 * @returns {import("./types.js").Proof}
 */
export function checkedProof(reply) {
  const { cards, sentence, assumptions, unresolved, ...rest } = Object(reply);
  const probabilities = rest.probabilities ?? [];
  const distance = rest.total_variation ?? "0";
  const isText = (/** @type {unknown} */ text) =>
    typeof text === "string" && text.length <= LONGEST_TEXT;
  const sound =
    Number.isSafeInteger(cards) &&
    Array.isArray(assumptions) &&
    assumptions.length <= MOST_ASSUMPTIONS &&
    [sentence, ...assumptions].every(isText) &&
    Array.isArray(probabilities) &&
    probabilities.length <= MOST_ORDERS &&
    [distance, unresolved, ...probabilities].every((text) => isText(text) && FRACTION.test(text));
  if (!sound) throw new Problem("The code was stopped: it sent something other than a proof.");
  return { cards, sentence, assumptions, probabilities, total_variation: distance, unresolved };
}
