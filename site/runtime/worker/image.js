// A snapshot as one image: a JSON index, Python's memory, and then its files.
//
// Each part is followed by padding to a multiple of four bytes, and preceded by its checksum and its
// length. So a file can be read and checked alone, when Python first opens it, which is seldom.

/** @typedef {import("./pyodide.js").Memory} Memory */
/** @typedef {Blob | ArrayBuffer} Image a sandbox's worker cannot read a blob in WebKit */
/** @typedef {{path: string, size: number, read: () => Uint8Array}} LazyFile */

const LABEL = 8;
const MOST_INDEX = 2 ** 16;
const room = (/** @type {number} */ length) => LABEL + Math.ceil(length / 4) * 4;

/**
 * @param {Memory} memory
 * @param {Map<string, Uint8Array>} files by path
 * @param {string} owner who alone may unpack it
 */
export function pack({ header, size, blocks }, files, owner) {
  const inMemory = [header, ...blocks.values()];
  const index = {
    owner,
    size,
    addresses: [...blocks.keys()],
    memoryBytes: inMemory.reduce((sum, part) => sum + room(part.length), 0),
    files: [...files].map(([path, content]) => [path, content.length]),
  };
  const parts = [new TextEncoder().encode(JSON.stringify(index)), ...inMemory, ...files.values()];
  return new Blob(parts.map(labelled));
}

/**
 * Throws if the image is damaged or has another owner, and so does a damaged file's `read`.
 * @param {Image} image
 * @param {string} owner
 * @returns {{memory: Memory, files: LazyFile[]}}
 */
export function unpack(image, owner) {
  const [text] = checkedParts(bytesOf(image, 0, MOST_INDEX));
  const index = JSON.parse(new TextDecoder().decode(text));
  if (index.owner !== owner) throw new Error("the snapshot is for another build or browser");
  let at = room(text.length);
  const next = (/** @type {number} */ length) => {
    const start = at;
    at += length;
    if (at > (image instanceof Blob ? image.size : image.byteLength)) {
      throw new Error("the snapshot is cut short");
    }
    return () => [...checkedParts(bytesOf(image, start, start + length))];
  };
  const [header, ...contents] = next(index.memoryBytes)();
  const blocks = new Map(contents.map((block, i) => [index.addresses[i], block]));
  const files = index.files.map((/** @type {[string, number]} */ [path, size]) => {
    const parts = next(room(size));
    return { path, size, read: () => parts()[0] };
  });
  return { memory: { header, size: index.size, blocks }, files };
}

/**
 * @param {Image} image
 * @param {number} start
 * @param {number} end
 */
function bytesOf(image, start, end) {
  if (!(image instanceof Blob)) return new Uint8Array(image).subarray(start, end);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(image.slice(start, end)));
}

/** @param {Uint8Array} part */
function labelled(part) {
  const words = new Int32Array(room(part.length) / 4);
  words[1] = part.length;
  new Uint8Array(words.buffer).set(part, LABEL);
  words[0] = checksum(words);
  return words;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function* checkedParts({ buffer, byteOffset, length: total }) {
  for (let at = byteOffset; at < byteOffset + total; ) {
    const [sum, length] = new Int32Array(buffer, at, 2);
    const words = new Int32Array(buffer, at, room(length) / 4);
    if (sum !== checksum(words)) throw new Error("the snapshot is damaged");
    yield new Uint8Array(buffer, at + LABEL, length);
    at += words.byteLength;
  }
}

/**
 * Of all words but the first. It guards against accidents only, and is far quicker than SHA-256.
 * Each step can be undone, so a change to any one word shows.
 * @param {Int32Array} words
 */
function checksum(words) {
  let sum = 1;
  for (let i = 1; i < words.length; i++) {
    sum = Math.imul(sum ^ words[i], 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum;
}
