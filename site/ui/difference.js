// How one text differs from the one before it.

// Losing fewer characters than this is an edit, however short the text.
const FEWEST_WORTH_KEEPING = 20;

/**
 * The one stretch that must be replaced to turn a text into another.
 * @param {string} before
 * @param {string} after
 * @returns {{from: number, to: number, inserted: string}} `from` and `to` are places in `before`
 */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from += 1;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { from, to: before.length - tail, inserted: after.slice(from, after.length - tail) };
}

/**
 * Whether most of a text is gone, as when something else is pasted over it.
 * @param {string} before
 * @param {string} after
 */
export function isReplaced(before, after) {
  const lines = new Set(after.split("\n"));
  const lost = before.split("\n").filter((line) => !lines.has(line));
  const { from, to } = difference(before, after);
  const removed = Math.min(to - from, lost.join("\n").length);
  return removed >= FEWEST_WORTH_KEEPING && removed > before.length / 2;
}
