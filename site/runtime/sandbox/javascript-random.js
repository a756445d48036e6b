// Seeded randomness for a visitor's JavaScript, so that a link repeats.

const WORD = 2 ** 32;

/**
 * Chris Doty-Humphrey's sfc32: 128 bits of state, with a counter that rules out short cycles.
 * @param {number} seed a whole number below 2^53
 * @returns {() => number} uniform 32-bit words
 */
function wordsFrom(seed) {
  let [a, b, c, counter] = [0, seed % WORD, Math.floor(seed / WORD), 1];
  const next = () => {
    const word = (((a + b) | 0) + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word >>> 0;
  };
  // Neighbouring seeds start out alike.
  for (let round = 0; round < 20; round++) next();
  return next;
}

/** @param {number} seed */
export function seededRandom(seed) {
  const word = wordsFrom(seed);

  /** Exactly uniform: a word from the last, incomplete block of `size` is drawn again. */
  const below = (/** @type {number} */ size) => {
    const limit = WORD - (WORD % size);
    for (;;) {
      const drawn = word();
      if (drawn < limit) return drawn % size;
    }
  };

  const bigBelow = (/** @type {bigint} */ size) => {
    const bits = size.toString(2).length;
    for (;;) {
      let drawn = 0n;
      for (let have = 0; have < bits; have += 32) drawn = (drawn << 32n) | BigInt(word());
      drawn = BigInt.asUintN(bits, drawn);
      if (drawn < size) return drawn;
    }
  };

  /**
   * @param {any} min
   * @param {any} max
   */
  function rand(min, max) {
    const small = Number.isSafeInteger(min) && Number.isSafeInteger(max);
    if (small && min <= max && max - min < WORD) return min + below(max - min + 1);
    if (!isWhole(min) || !isWhole(max) || min > max) {
      throw new RangeError(`rand(${min}, ${max}) needs two whole numbers, the smaller first`);
    }
    const drawn = BigInt(min) + bigBelow(BigInt(max) - BigInt(min) + 1n);
    return small ? Number(drawn) : drawn;
  }

  return { rand, random: () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53 };
}

/** @param {unknown} value */
const isWhole = (value) => typeof value === "bigint" || Number.isSafeInteger(value);
