// A link holds only strategies and names. This remembers the list as its owner typed or dropped
// it, so that Back and a reload bring that back, and so that a list too large for a link lasts.

import { keep, recall } from "../ui/storage.js";
import { sourceInLink } from "./source.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./source.js").Params} Params */

const KEY = "tournament";
const MOST_REMEMBERED = 30;

/** @param {Params} params */
const signature = (params) => JSON.stringify(sourceInLink(params) ?? null);

export class Memory {
  /** @type {Map<string, Source>} */
  #sources = new Map();

  /**
   * @param {Params} params the state's link, without its list if that is too large
   * @param {Source} source
   */
  remember(params, source) {
    const key = signature(params);
    this.#sources.delete(key);
    this.#sources.set(key, source);
    if (this.#sources.size > MOST_REMEMBERED) this.#sources.delete([...this.#sources.keys()][0]);
    return keep(KEY, { params, source });
  }

  /** @param {Params} params */
  sourceFor(params) {
    const linked = sourceInLink(params);
    return linked && (this.#sources.get(signature(params)) ?? linked);
  }

  /**
   * What the last visit kept, if this address is bare or is the link to it.
   * @param {Params} params
   * @returns {Promise<{params: Params, source: Source} | undefined>}
   */
  async keptFor(params) {
    const kept = await recall(KEY);
    if (!kept?.source || !kept.params) return undefined;
    if (Object.keys(params).length === 0) return kept.source.text === "" ? undefined : kept;
    const same = sourceInLink(params) && signature(params) === signature(kept.params);
    return same ? { params, source: kept.source } : undefined;
  }
}
