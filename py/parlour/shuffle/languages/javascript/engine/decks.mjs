// What `deck` may hold when the usual 52 numbers do not suit the code.

import { nodesIn } from "./tree.mjs";

export const USUAL_CARDS = 52;
export const MOST_CARDS = 512;
const SMALLEST_PACK = 20;

/** @param {number} count */
export const numbers = (count) => Array.from({ length: count }, (_, card) => card);

/**
 * For code that marks or copies its cards, and builds none itself.
 * @param {unknown[]} cards
 */
export const asObjects = (cards) => cards.map((card) => ({ card }));

/**
 * The sizes of pack that are written into the code, as 40 or as 39. Only even ones, and 52 alone
 * if it is there: a spare card would hide an index that runs off the end.
 * @param {import("./tree.mjs").Node} tree
 * @returns {number[]}
 */
export function writtenSizes(tree) {
  const written = nodesIn(tree).flatMap(({ value }) => (Number.isInteger(value) ? [value] : []));
  const sizes = [...new Set(written.map((number) => number + (number % 2)))];
  const overruns = (/** @type {number} */ size) => size === USUAL_CARDS + 2 && asksLength(tree);
  if (sizes.includes(USUAL_CARDS)) return [USUAL_CARDS];
  return sizes
    .filter((size) => SMALLEST_PACK <= size && size <= MOST_CARDS && !overruns(size))
    .sort((a, b) => a - b)
    .slice(0, 3);
}

/** @param {import("./tree.mjs").Node} tree */
export const asksLength = (tree) => nodesIn(tree).some(({ name }) => name === "length");
