// The one door to the user's JavaScript, for the page's sandbox and for node alike.

import { seededCrypto } from "./crypto.mjs";
import { explained } from "./errors.mjs";
import { Generators } from "./random.mjs";
import { Runner } from "./runner.mjs";

/** Takes over the randomness of the realm in which it is made. */
export class Engine {
  generators = new Generators();
  /** The random functions of Node's `crypto`, which the host puts where imports find them. */
  crypto = seededCrypto(this.generators);
  /** @type {Promise<Runner> | undefined} */
  #runner;

  /** @param {import("./syntax.mjs").Host} host */
  constructor(host) {
    this.host = host;
    Math.random = this.generators.random;
  }

  /**
   * Never fails: an error waits for `reading`, so that what was printed can still be had.
   * @param {import("./runner.mjs").Settings} settings
   */
  async load(settings) {
    this.#runner = Runner.of(settings, this.host, this.generators);
    await this.#runner.catch(() => {});
    return null;
  }

  async reading() {
    return (await this.#runner)?.reading;
  }

  /** @param {{count: number}} request */
  async orders({ count }) {
    return (await this.#runner)?.orders(count);
  }

  /**
   * Calls one of the methods above.
   * @param {string} name
   * @param {object} request
   * @returns {Promise<{result: any} | {problems: object[]}>}
   */
  async answer(name, request) {
    try {
      return { result: await Object(this)[name](request) };
    } catch (error) {
      return { problems: [explained(error).toJSON()] };
    }
  }
}
