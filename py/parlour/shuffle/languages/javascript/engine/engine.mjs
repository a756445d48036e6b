// The one door to the user's JavaScript, for the page's sandboxes and for node alike.

import { seededCrypto } from "./crypto.mjs";
import { explained } from "./errors.mjs";
import { Generators } from "./random.mjs";
import { Runner } from "./runner.mjs";
import { replay, treeOf, trialOf } from "./trial.mjs";

/** @typedef {import("./runner.mjs").Settings} Settings */

const GIVEN = ["rand", "require", "window", "self", "global", "__filename", "__dirname"];

/** Takes over the randomness of the realm in which it is made. */
export class Engine {
  generators = new Generators();
  /** The random functions of Node's `crypto`, which the host puts where imports find them. */
  crypto = seededCrypto(this.generators);
  /** @type {Promise<Runner> | undefined} the one that deals orders */
  #dealer;
  /** @type {Map<string, Promise<Runner>>} */
  #runners = new Map();
  #present = [...GIVEN, ...namesOf(globalThis), ...namesOf([]).map((name) => `.${name}`)];

  /** @param {import("./syntax.mjs").Host} host */
  constructor(host) {
    this.host = host;
    Math.random = this.generators.random;
  }

  /**
   * Never fails: an error waits for `reading`, so that what was printed can still be had.
   * @param {Settings} settings
   */
  async load(settings) {
    this.#dealer = Runner.of(settings, this.host, this.generators);
    await this.#dealer.catch(() => {});
    return null;
  }

  async reading() {
    return (await this.#dealer)?.reading;
  }

  /** @param {{count: number}} request */
  async orders({ count }) {
    return (await this.#dealer)?.orders(count);
  }

  /**
   * The reading, with one trial as code for the prover. The first code described deals the orders.
   * @param {Settings} settings
   */
  async describe(settings) {
    this.#dealer ??= this.#runner(settings);
    const runner = await this.#runner(settings);
    return { ...runner.reading, trial: { ...trialOf(runner), present: this.#present } };
  }

  /** @param {{source: string, own?: boolean}} request */
  parse({ source, own = false }) {
    return treeOf(source, own, this.host);
  }

  /** @param {Settings & {runs: [string | null, string][][]}} request */
  async replay({ runs, ...settings }) {
    const orders = [];
    for (const script of runs) orders.push(await replay(await this.#runner(settings), script));
    return orders;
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

  /** @param {Settings} settings */
  #runner(settings) {
    const { source, cards, seed, call, deck } = settings;
    const key = JSON.stringify([source, cards, seed, call, deck]);
    const runner = this.#runners.get(key) ?? Runner.of(settings, this.host, this.generators);
    this.#runners.set(key, runner);
    runner.catch(() => this.#runners.delete(key));
    return runner;
  }
}

/** @typedef {{result: any} | {problems: object[]}} Reply */

/**
 * @param {object | null} object
 * @returns {string[]}
 */
const namesOf = (object) =>
  object ? [...Object.getOwnPropertyNames(object), ...namesOf(Object.getPrototypeOf(object))] : [];
