// How one text differs from the one before it.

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
