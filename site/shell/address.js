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

  /** @param {Mounted | undefined} tool now on show; what is unwritten must not follow the user */
  follow(tool) {
    this.#tool = tool;
    clearTimeout(this.#timer);
  }

  /**
   * @param {Mounted} tool
   * @param {boolean} [moved] to another place, which Back leaves again
   */
  changed(tool, moved = false) {
    if (tool !== this.#tool) return;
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

  /** @returns {{link: string} | {lack: string}} the share link, or why there is none */
  write() {
    if (!this.#tool) return { lack: "This page has no link of its own." };
    const { name, page, store } = this.#tool;
    const params = page.link();
    const fragment = typeof params === "string" ? undefined : writeLink(name, params);
    const next = (!store.isExample && fragment) || `#/${name}`;
    if (next !== location.hash) {
      history.replaceState(history.state, "", next);
      this.#writes.push(performance.now());
    }
    if (fragment && store.work.origin === "own") store.label(store.work.id, { link: fragment });
    if (fragment) return { link: new URL(fragment, location.href).href };
    const tooLarge = "This is too large for a link. Export it as a file instead.";
    return { lack: typeof params === "string" ? params : tooLarge };
  }
}
