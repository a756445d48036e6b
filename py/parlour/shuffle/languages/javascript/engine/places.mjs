// Offsets, lines, and the source maps that lead from stripped TypeScript back to the original.

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @param {string} text */
export const lineStarts = (text) => [0, ...[...text.matchAll(/\n/g)].map((at) => at.index + 1)];

/**
 * @param {string} text
 * @returns {(offset: number) => number} the line, counted from 1
 */
export function lineFinder(text) {
  const starts = lineStarts(text);
  return (offset) => countUpTo(starts, offset);
}

/**
 * @param {string} mappings a source map's
 * @param {string} code
 * @param {string} original
 * @returns {(offset: number) => number} from a place in `code` to one in `original`
 */
export function originFrom(mappings, code, original) {
  const [codeLines, originalLines] = [lineStarts(code), lineStarts(original)];
  const [from, to] = [[0], [0]];
  let [line, column] = [0, 0];
  mappings.split(";").forEach((segments, codeLine) => {
    let offset = codeLines[codeLine];
    for (const segment of segments.split(",").filter(Boolean)) {
      const [step, , lines, columns] = numbersIn(segment);
      offset += step;
      if (lines === undefined) continue;
      [line, column] = [line + lines, column + columns];
      from.push(offset);
      to.push(originalLines[line] + column);
    }
  });
  return (offset) => {
    const index = countUpTo(from, offset) - 1;
    return to[index] + offset - from[index];
  };
}

/**
 * How many of the ascending numbers are at most `limit`.
 * @param {number[]} numbers
 * @param {number} limit
 */
export function countUpTo(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {string} segment base-64 digits of five bits and a carry; the lowest bit is the sign */
function numbersIn(segment) {
  const numbers = [];
  let [value, shift] = [0, 0];
  for (const letter of segment) {
    const digit = BASE64.indexOf(letter);
    value += (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >> 1) : value >> 1);
    [value, shift] = [0, 0];
  }
  return numbers;
}
