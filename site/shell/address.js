// Keeps the address bar equal to the share link, with one step of history for a burst of edits.

import { writeLink } from "./link.js";

const BURST_MS = 1200;
// Browsers ignore a page that rewrites its address many times a second.
const THROTTLE_MS = 120;

/** @typedef {{tool: string, params?: import("./link.js").Params, push: boolean}} Change */

export class Address {
  /** False while the state is too large for a link, and the address names only the tool. */
  holdsState = true;
  /** @type {Change | undefined} */
  #waiting;
  /** @type {Promise<unknown>} */
  #written = Promise.resolve();
  #navigations = 0;
  #editedAt = -BURST_MS;
  #writtenAt = -THROTTLE_MS;
  #onWritten;

  /** @param {() => void} onWritten */
  constructor(onWritten) {
    this.#onWritten = onWritten;
  }

  /**
   * @param {string} tool
   * @param {import("./link.js").Params | undefined} params
   * @param {import("./tools.js").SaveOptions} [options]
   */
  save(tool, params, { history = "burst" } = {}) {
    const paused = performance.now() - this.#editedAt > BURST_MS;
    if (history !== "replace") this.#editedAt = history === "burst" ? performance.now() : -BURST_MS;
    const push = history === "push" || (history === "burst" && paused);
    if (!this.#waiting) this.#written = this.#written.then(() => this.#write());
    this.#waiting = { tool, params, push: push || (this.#waiting?.push ?? false) };
  }

  /** The user went elsewhere, so what is still unwritten must not follow them. */
  navigated() {
    this.#navigations += 1;
    this.#waiting = undefined;
    this.#editedAt = -BURST_MS;
    this.holdsState = true;
  }

  /** @returns {Promise<string | undefined>} the share link, if the state fits in one */
  async link() {
    await this.#written;
    return this.holdsState ? location.href : undefined;
  }

  async #write() {
    const wait = this.#writtenAt + THROTTLE_MS - performance.now();
    if (wait > 0) await new Promise((resume) => setTimeout(resume, wait));
    const [change, navigations] = [this.#waiting, this.#navigations];
    this.#waiting = undefined;
    if (!change) return;
    const fragment = change.params && (await writeLink(change.tool, change.params));
    if (navigations !== this.#navigations) return;
    this.holdsState = fragment !== undefined;
    const next = fragment ?? `#/${change.tool}`;
    if (next !== location.hash) history[change.push ? "pushState" : "replaceState"](null, "", next);
    this.#writtenAt = performance.now();
    this.#onWritten();
  }
}
