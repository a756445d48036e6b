// The files that work refers to. A state holds only a reference, so an edit never rewrites bytes.

import { Problem } from "../runtime/problem.js";

/** @typedef {{file: string, name: string, size: number}} FileRef */
/** @typedef {import("./store.js").Work} Work */

export const MOST_KEPT_MB = 50;

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @param {any} value
 * @returns {value is FileRef}
 */
export const isFile = (value) => typeof value?.file === "string" && "size" in value;

/** @param {FileRef} ref */
export const isTooLarge = ({ size }) => size > MOST_KEPT_MB * 1e6;

/**
 * @param {unknown} value
 * @returns {FileRef[]}
 */
export function filesIn(value) {
  if (isFile(value)) return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(filesIn) : [];
}

export class Files {
  /** @type {Map<string, ArrayBuffer | Blob>} a Blob is a file too large to keep */
  #held = new Map();
  /** @type {Map<string, string[]>} for each work, the files stored with its last save */
  #written = new Map();
  #database;

  /** @param {import("./store.js").Database} database */
  constructor(database) {
    this.#database = database;
  }

  /**
   * Copies a file, so that it stays readable when the original is changed.
   * @param {Blob} blob
   * @param {string} name
   * @returns {Promise<FileRef>}
   */
  async add(blob, name) {
    const ref = { file: newId(), name, size: blob.size };
    this.#held.set(ref.file, isTooLarge(ref) ? blob : await blob.arrayBuffer());
    return ref;
  }

  /** @param {FileRef} ref */
  async read(ref) {
    return new Blob([await this.#content(ref)]);
  }

  /**
   * For a file that is needed whole: a blob would send it through the browser's own process.
   * @param {FileRef} ref
   * @param {number} limit of a longer file, only enough is read for Python to refuse it
   */
  async bytes(ref, limit) {
    const start = (await this.#content(ref)).slice(0, limit + 1);
    return new Uint8Array(start instanceof Blob ? await start.arrayBuffer() : start);
  }

  /** @param {FileRef} ref */
  async #content(ref) {
    const content = this.#held.get(ref.file) ?? (await this.#fetch(ref));
    if (content) return content;
    const why = isTooLarge(ref) ? `is over ${MOST_KEPT_MB} MB, so it was not kept` : "was not kept";
    throw new Problem(`“${ref.name}” ${why}. Open it again.`);
  }

  /** @param {Work} work which is about to be saved, with the files that this returns */
  unwritten({ id, state }) {
    const before = this.#written.get(id) ?? [];
    const now = filesIn(state).map(({ file }) => file);
    this.#written.set(id, now);
    /** @type {Map<string, ArrayBuffer>} */
    const files = new Map();
    for (const file of now.filter((each) => !before.includes(each))) {
      const content = this.#held.get(file);
      if (content instanceof ArrayBuffer) files.set(file, content);
    }
    return files;
  }

  /** @param {{id: string}} work whose files are not stored after all */
  forgetWriting({ id }) {
    this.#written.delete(id);
  }

  /** @param {Work} work which is about to be deleted, and which Undo may bring back */
  async takeOut(work) {
    const missing = filesIn(work.state).filter(({ file }) => !this.#held.has(file));
    await Promise.all(missing.map((ref) => this.#fetch(ref)));
    this.forgetWriting(work);
  }

  /** @param {FileRef} ref */
  async #fetch({ file }) {
    const content = await this.#database.file(file).catch(() => undefined);
    if (content) this.#held.set(file, content);
    return content;
  }
}
