// The user's code, loaded once, with the globals that it is given.

import { Catalogue, itemsOf, refill } from "./cards.mjs";
import { loadModule } from "./module.mjs";
import { seededDraws, WORD } from "./random.mjs";
import { snapshot } from "./state.mjs";

/**
 * @typedef {object} Call `Call` in Python, with its statements as code: see ../trials.py.
 * @property {string} code
 * @property {{values: any[], origin: string | null, as_objects: boolean}} deck
 */
/** @typedef {() => any[] | Promise<any[]>} Trial */

const PRINTERS = ["log", "info", "warn", "error", "debug", "table", "dir", "trace"];
const ASIDE = 3; // the stream of the draws that are not the run's

export class Program {
  /** @type {any[]} the list that is being dealt, on which `swap` acts */
  deck = [];
  /** @type {import("./module.mjs").Module} */
  // @ts-expect-error: set by `load`
  module;
  catalogue = new Catalogue();
  /** Puts the code's state back as it was after loading. */
  reset = () => {};
  wordsDrawnByLoading = 0;
  /** @type {Map<string, any[]>} */
  #origins = new Map();

  /**
   * @param {import("./syntax.mjs").Host} host
   * @param {import("./random.mjs").Generators} generators
   * @param {number} seed
   */
  constructor(host, generators, seed) {
    this.host = host;
    this.generators = generators;
    this.seed = seed;
  }

  /** @type {(source: string, cards: number) => Promise<Program>} */
  load = async (source, cards) => {
    const draws = seededDraws(this.seed);
    this.install(draws);
    this.#deal(Array.from({ length: cards }, (_, card) => card));
    this.module = await loadModule(source, this.host);
    this.wordsDrawnByLoading = draws.wordsDrawn();
    this.reset = snapshot(this.module);
    return this;
  };

  /**
   * Sets the globals, which another program in the same engine may have taken.
   * @param {import("./random.mjs").Draws} draws
   */
  install(draws) {
    Object.assign(globalThis, { rand: this.generators.rand, swap: this.#swap });
    Object.assign(this.generators, { draws, used: false });
  }

  /**
   * Does a job from the state after loading, on draws that are not the run's. It leaves no trace.
   * @template T
   * @param {() => Promise<T>} job
   * @param {boolean} [aloud] whether it may print
   */
  async aside(job, aloud = false) {
    const undo = snapshot(this.module);
    const unmute = aloud ? () => {} : muted();
    this.reset();
    this.install(seededDraws(0, ASIDE));
    try {
      return await job();
    } finally {
      unmute();
      undo();
    }
  }

  /**
   * Ask in the state after loading, which this leaves as it is.
   * @param {Call["deck"]} deck
   */
  async cardsOf({ values, origin, as_objects }) {
    if (origin === null) return as_objects ? values.map((card) => ({ card })) : values;
    if (!this.#origins.has(origin)) {
      const build = async () => {
        const [result] = await (await this.setUp(origin, [], () => 0))();
        return itemsOf(result) ?? [];
      };
      const { draws } = this.generators;
      this.#origins.set(origin, await this.aside(build).finally(() => this.install(draws)));
    }
    return this.#origins.get(origin) ?? [];
  }

  /**
   * Runs a call's setup.
   * @param {string} code
   * @param {any[]} cards
   * @param {() => number} seed
   * @param {object} [hooks] `__look` and `__keep`
   * @returns {Promise<Trial>}
   */
  setUp(code, cards, seed, hooks) {
    return this.module.evaluate(code)({
      __deal: (/** @type {any[]} */ own) => this.#deal(cards, own),
      __refill: refill,
      __random: this.generators.random,
      __seed: seed,
      __look: () => {},
      __keep: (/** @type {any[]} */ list) => [...list],
      ...hooks,
    });
  }

  /** A seed for a trial, from the draws that are in use. */
  drawSeed = () => this.generators.draws.below(WORD);

  /** @type {(cards: any[], own?: any[]) => any[]} */
  #deal = (cards, own) => {
    if (own) refill(own, cards);
    this.deck = own ?? cards.slice();
    Object(globalThis).deck = this.deck;
    return this.deck;
  };

  /** @type {(x: number, y: number) => void} */
  #swap = (x, y) => {
    const { deck } = this;
    if (x !== x >>> 0 || y !== y >>> 0 || x >= deck.length || y >= deck.length) {
      throw new RangeError(
        `swap(${x}, ${y}): positions are whole numbers from 0 to ${deck.length - 1}`,
      );
    }
    [deck[x], deck[y]] = [deck[y], deck[x]];
  };
}

/** Drops what is printed, until the function that this gives is called. */
function muted() {
  const printers = PRINTERS.map((name) => [name, Object(console)[name]]);
  for (const name of PRINTERS) Object(console)[name] = () => {};
  return () => Object.assign(console, Object.fromEntries(printers));
}
