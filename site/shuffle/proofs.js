// Proofs, which have a sandbox of their own so that they never hold up the sample.

import { Problem } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { holdJavaScriptProver } from "../runtime/sandbox/javascript.js";
import { inSandbox } from "../runtime/sandbox/sandbox.js";
import { namesIn } from "./runs.js";

/** @typedef {import("../runtime/channel.js").Held} Held */

/**
 * Runs `work` with a held `parlour.bridge.prover.HeldProver`.
 * @template T
 * @param {import("./runs.js").Code | string} shuffle a visitor's code, or a built-in's name
 * @param {{cards: number | string, call?: string, deck?: string}} settings
 * @param {AbortSignal} signal
 * @param {(prover: Held) => Promise<T>} work
 */
export async function withProver(shuffle, { cards, call, deck }, signal, work) {
  if (typeof shuffle === "string") {
    const prover = await python.hold("shuffle.prover", { name: shuffle, cards }, { signal });
    return work(prover).finally(prover.release);
  }
  const settings = { source: shuffle.source, cards, call };
  return inSandbox("python", signal, async (box) =>
    work(
      shuffle.language === "python"
        ? await box.hold("sandbox.prover", { ...settings, deck })
        : await holdJavaScriptProver(box, { ...settings, deck: await namesIn(deck, signal) }),
    ),
  );
}

/**
 * A call's options, with its progress as two numbers whatever a sandbox sends.
 * @param {import("./runs.js").Options} options
 */
export const withPlainProgress = ({ signal, onProgress }) => ({
  signal,
  onProgress: (/** @type {any} */ step) =>
    onProgress({ done: Number(step?.done) || 0, total: Number(step?.total) || 0 }),
});

const MOST_ORDERS = 40_320;
const LONGEST_TEXT = 1000;
const MOST_ASSUMPTIONS = 20;
const FRACTION = /^\d{1,300}(\/[1-9]\d{0,299})?$/;

/**
 * A small deck's proof in the one shape that the page shows; a sandbox may send anything at all.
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
