// Seeded randomness for the user's JavaScript, so that a run repeats.

/**
 * @typedef {object} Draws Where all of the code's randomness comes from.
 * @property {() => number} random from 0 up to 1
 * @property {(size: number) => number} below a whole number; `size` is at most 2^32
 * @property {(size: bigint) => bigint} bigBelow
 */

export const WORD = 2 ** 32;
const WARM_UP = 20;

/**
 * Chris Doty-Humphrey's sfc32: 128 bits of state, with a counter that rules out short cycles.
 * @param {number} seed a whole number below 2^53
 * @param {number} stream
 * @returns {{word: () => number, count: () => number}} uniform 32-bit words, and how many so far
 */
function wordsFrom(seed, stream) {
  let [a, b, c, counter] = [stream, seed % WORD, Math.floor(seed / WORD), 1];
  const next = () => {
    const word = (((a + b) | 0) + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word >>> 0;
  };
  // Neighbouring seeds start out alike.
  for (let round = 0; round < WARM_UP; round++) next();
  return { word: next, count: () => counter - 1 - WARM_UP };
}

/**
 * @param {number} seed
 * @param {number} [stream] streams of one seed are independent
 * @param {number} [skipped] words
 * @returns {Draws & {wordsDrawn: () => number}}
 */
export function seededDraws(seed, stream = 0, skipped = 0) {
  const { word, count } = wordsFrom(seed, stream);
  while (count() < skipped) word();
  return {
    wordsDrawn: count,
    random: () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53,

    // Exactly uniform: a word from the last, incomplete block of `size` is drawn again.
    below(size) {
      const limit = WORD - (WORD % size);
      for (;;) {
        const drawn = word();
        if (drawn < limit) return drawn % size;
      }
    },

    bigBelow(size) {
      const bits = size.toString(2).length;
      for (;;) {
        let drawn = 0n;
        for (let have = 0; have < bits; have += 32) drawn = (drawn << 32n) | BigInt(word());
        drawn = BigInt.asUintN(bits, drawn);
        if (drawn < size) return drawn;
      }
    },
  };
}

/**
 * Draws that the prover has chosen.
 * @param {[count: string | null, value: string][]} script
 * @returns {Draws & {isFollowed: () => boolean}}
 */
export function scriptedDraws(script) {
  let [used, agrees] = [0, true];
  /** @param {number | bigint | null} size */
  const next = (size) => {
    if (String(size) === "1") return "0";
    const [count, value] = script[used++] ?? [];
    agrees &&= String(count) === String(size);
    if (!agrees) throw new Error("the code asks for other draws than the script has");
    return value;
  };
  return {
    random: () => Number(next(null)),
    below: (size) => Number(next(size)),
    bigBelow: (size) => BigInt(next(size)),
    isFollowed: () => agrees && used === script.length,
  };
}

/** The generators that the code sees. They stay the same while their `draws` are exchanged. */
export class Generators {
  /** @type {Draws} */
  draws = seededDraws(0);
  used = false;
  /** @type {(() => void) | undefined} */
  onDraw;

  random = () => {
    this.used = true;
    this.onDraw?.();
    return this.draws.random();
  };

  /** @param {number} size */
  below = (size) => {
    this.used = true;
    this.onDraw?.();
    return this.draws.below(size);
  };

  /** @type {(min: any, max: any) => any} */
  rand = (min, max) => {
    const small = Number.isSafeInteger(min) && Number.isSafeInteger(max);
    if (small && min <= max && max - min < WORD) return min + this.below(max - min + 1);
    if (!isWhole(min) || !isWhole(max) || min > max) {
      throw new RangeError(`rand(${min}, ${max}) needs two whole numbers, the smaller first`);
    }
    this.used = true;
    const drawn = BigInt(min) + this.draws.bigBelow(BigInt(max) - BigInt(min) + 1n);
    return small ? Number(drawn) : drawn;
  };
}

/** @param {unknown} value */
const isWhole = (value) => typeof value === "bigint" || Number.isSafeInteger(value);
