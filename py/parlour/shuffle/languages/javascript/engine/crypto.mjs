// The random functions of the web's `crypto` and of Node's, drawing from the seed.

/** @typedef {import("./random.mjs").Generators} Generators */

const MOST_BYTES = 65_536;

const holdsIntegers = (/** @type {any} */ array) =>
  /^(Big)?(Int|Uint)/.test(array[Symbol.toStringTag]);

/** The page has no `Buffer`. This is the part of one that code reads random bytes with. */
class Bytes extends Uint8Array {
  /** @param {string} [encoding] */
  toString(encoding) {
    if (encoding === "hex") return [...this].map((b) => b.toString(16).padStart(2, "0")).join("");
    const text = String.fromCharCode(...this);
    return encoding === "base64" ? btoa(text) : text;
  }
}
for (const sign of ["UInt", "Uint", "Int"]) {
  for (const [bits, end] of [8, 16, 32, 0].flatMap((b) => ["", "BE", "LE"].map((e) => [b, e]))) {
    /** @this {Bytes} */
    function read(offset = 0, size = Number(bits) / 8) {
      if (offset + size > this.length) throw new RangeError("read past the end of the buffer");
      const bytes = [...this.subarray(offset, offset + size)];
      const value = (end === "LE" ? bytes.reverse() : bytes).reduce((sum, b) => sum * 256 + b, 0);
      return sign === "Int" && value >= 256 ** size / 2 ? value - 256 ** size : value;
    }
    Reflect.set(Bytes.prototype, `read${sign}${bits || ""}${end}`, read);
  }
}

/**
 * Seeds the global `crypto`, and gives the functions of Node's module.
 * @param {Generators} generators
 */
export function seededCrypto({ below, rand }) {
  /** @param {any} array */
  function getRandomValues(array) {
    if (!ArrayBuffer.isView(array)) throw new TypeError("getRandomValues needs a typed array");
    if (!holdsIntegers(array)) {
      throw new DOMException(
        "getRandomValues needs an array of whole numbers",
        "TypeMismatchError",
      );
    }
    if (array.byteLength > MOST_BYTES) {
      const message = `getRandomValues gives at most 65,536 bytes, not ${array.byteLength}`;
      throw new DOMException(message, "QuotaExceededError");
    }
    return filled(array);
  }

  /** @param {any} array */
  function filled(array) {
    const width = array.BYTES_PER_ELEMENT;
    for (let index = 0; index < array.length; index++) {
      array[index] = width === 8 ? rand(0n, 2n ** 64n - 1n) : below(256 ** width);
    }
    return array;
  }

  /** @param {number} size */
  const bytes = (size) => filled(Reflect.get(globalThis, "Buffer")?.alloc(size) ?? new Bytes(size));

  /** @param {any[]} bounds */
  function randomInt(...bounds) {
    const [min, max] = bounds.length > 1 ? bounds : [0, ...bounds];
    if (
      Number.isSafeInteger(min) &&
      Number.isSafeInteger(max) &&
      min < max &&
      max - min < 2 ** 48
    ) {
      return rand(min, max - 1);
    }
    throw new RangeError(`randomInt(${min}, ${max}) needs two whole numbers, the smaller first`);
  }

  /** @type {(target: any, start?: number, size?: number) => any} Node's takes any buffer or view. */
  function randomFillSync(target, start = 0, size = (target.length ?? target.byteLength) - start) {
    const width = target.BYTES_PER_ELEMENT ?? 1;
    if (start < 0 || size < 0 || (start + size) * width > target.byteLength) {
      throw new RangeError("randomFillSync is asked to fill past the end of the buffer");
    }
    const [buffer, first] = [target.buffer ?? target, (target.byteOffset ?? 0) + start * width];
    const isWhole = holdsIntegers(target);
    filled(
      isWhole ? target.subarray(start, start + size) : new Uint8Array(buffer, first, size * width),
    );
    return target;
  }

  const randomUUID = () =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
      (digit === "x" ? below(16) : 8 + below(4)).toString(16),
    );

  const web = { getRandomValues, randomUUID };
  if (globalThis.crypto) Object.assign(globalThis.crypto, web);
  else Object.assign(globalThis, { crypto: web });
  return {
    randomUUID,
    randomFillSync,
    randomFill: withCallback(randomFillSync),
    randomInt: withCallback(randomInt),
    randomBytes: withCallback(bytes),
  };
}

/**
 * Node's functions answer through a callback if they are given one.
 * @param {(...values: any[]) => unknown} draw
 * @returns {(...values: any[]) => unknown}
 */
const withCallback =
  (draw) =>
  (...values) => {
    if (typeof values.at(-1) !== "function") return draw(...values);
    const [done, drawn] = [values.pop(), draw(...values)];
    return queueMicrotask(() => done(null, drawn));
  };
