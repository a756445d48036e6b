// Keeps the address equal to the share link of the work on show. Each step of history also holds
// that work's id, which is how Back and a reload find what a link leaves out.

import { writeLink } from "./link.js";

/** @typedef {import("./mount.js").Mounted} Mounted */

// Safari refuses a page that rewrites its address over 100 times in 30 seconds.
const WINDOW_MS = 30_000;
const MOST_PROMPT_WRITES = 30;
const SLOW_PACE_MS = 500;

export class Address {
  /** @type {Mounted | undefined} */
  #tool;
  #timer = 0;
  /** @type {number[]} when the address was lately rewritten */
  #writes = [];
  #changes = 0;

  /** @param {Mounted | undefined} tool now on show; what is unwritten must not follow the user */
  follow(tool) {
    this.#tool = tool;
    this.#changes += 1;
  }

  /**
   * @param {Mounted} tool
   * @param {boolean} [moved] to another place, which Back leaves again
   */
  changed(tool, moved = false) {
    if (tool !== this.#tool) return;
    this.#changes += 1;
    const entry = { work: tool.store.work.id };
    if (moved) history.pushState(entry, "", `#/${tool.name}`);
    else if (history.state?.work !== entry.work) history.replaceState(entry, "");
    clearTimeout(this.#timer);
    const now = performance.now();
    this.#writes = this.#writes.filter((time) => now - time < WINDOW_MS);
    const isBusy = this.#writes.length >= MOST_PROMPT_WRITES;
    const wait = isBusy ? Math.max(...this.#writes) + SLOW_PACE_MS - now : 0;
    this.#timer = setTimeout(() => this.write(), wait);
  }

  /** @returns {Promise<{link: string} | {lack: string}>} the share link, or why there is none */
  async write() {
    const [tool, changes] = [this.#tool, this.#changes];
    if (!tool) return { lack: "This page has no link of its own." };
    const params = tool.page.link();
    const fragment = typeof params === "string" ? undefined : await writeLink(tool.name, params);
    if (changes === this.#changes) {
      const { store } = tool;
      const next = (!store.isExample && fragment) || `#/${tool.name}`;
      if (next !== location.hash) {
        history.replaceState(history.state, "", next);
        this.#writes.push(performance.now());
      }
      if (fragment && store.work.origin === "own") store.label(store.work.id, { link: fragment });
    }
    if (fragment) return { link: new URL(fragment, location.href).href };
    const tooLarge = "This is too large for a link. Export it as a file instead.";
    return { lack: typeof params === "string" ? params : tooLarge };
  }
}
