// The one door to the user's JavaScript, for the page's sandbox and for node alike. It makes no
// choices: ../source.py says what to run.

import { seededCrypto } from "./crypto.mjs";
import { Dealer } from "./dealer.mjs";
import { explained } from "./errors.mjs";
import { listing } from "./listing.mjs";
import { attempt } from "./observing.mjs";
import { Program } from "./program.mjs";
import { Generators } from "./random.mjs";
import { treeOf } from "./syntax.mjs";

const GIVEN = ["rand", "require", "window", "self", "global", "__filename", "__dirname"];
const MOST_PROGRAMS = 8;

/** Takes over the randomness of the realm in which it is made. */
export class Engine {
  generators = new Generators();
  /** The random functions of Node's `crypto`, which the host puts where imports find them. */
  crypto = seededCrypto(this.generators);
  /** @type {{program: Program, dealer?: Dealer}[]} */
  #loaded = [];
  #present = [...GIVEN, ...namesOf(globalThis), ...namesOf([]).map((name) => `.${name}`)];

  /** @param {import("./syntax.mjs").Host} host */
  constructor(host) {
    this.host = host;
    Math.random = this.generators.random;
  }

  /**
   * Runs the top level, and says what it defines. Later requests name it by its `id`.
   * @param {{source: string, cards: number, seed: number}} request
   */
  async load({ source, cards, seed }) {
    const program = await new Program(this.host, this.generators, seed).load(source, cards);
    const id = this.#loaded.push({ program }) - 1;
    delete this.#loaded[id - MOST_PROGRAMS];
    return { id, present: this.#present, ...listing(program.module) };
  }

  /** @param {{id: number} & import("./observing.mjs").Request} request */
  attempt({ id, ...request }) {
    return attempt(this.#loaded[id].program, request);
  }

  /** @param {{id: number} & import("./dealer.mjs").Plan} request */
  async adopt({ id, ...plan }) {
    const dealer = new Dealer(this.#loaded[id].program, plan);
    this.#loaded[id].dealer = dealer;
    return dealer.begin();
  }

  /** @param {{id: number, count: number}} request */
  deal({ id, count }) {
    return this.#loaded[id].dealer?.deal(count);
  }

  /** @param {{id: number, source: string, scripts: any[]} & import("./dealer.mjs").Plan} request */
  replay({ id, source, scripts, ...plan }) {
    return new Dealer(this.#loaded[id].program, plan).replay(source, scripts);
  }

  /** @param {{source: string, own?: boolean}} request */
  parse({ source, own = false }) {
    return treeOf(source, own, this.host);
  }

  /**
   * Calls one of the methods above. The reply is a promise only if the method gives one.
   * @param {string} name
   * @param {object} [request]
   * @returns {Reply | Promise<Reply>}
   */
  answer(name, request) {
    const done = (/** @type {unknown} */ result) => ({ result });
    const failed = (/** @type {unknown} */ error) => ({ problems: [explained(error).toJSON()] });
    try {
      const result = Object(this)[name](request);
      return result instanceof Promise ? result.then(done, failed) : done(result);
    } catch (error) {
      return failed(error);
    }
  }
}

/** @typedef {{result: any} | {problems: object[]}} Reply */

/**
 * @param {object | null} object
 * @returns {string[]}
 */
const namesOf = (object) =>
  object ? [...Object.getOwnPropertyNames(object), ...namesOf(Object.getPrototypeOf(object))] : [];
