// Deals orders from a visitor's JavaScript: the twin of `HeldRunner` in parlour.bridge.sandbox.
// It only packs results. Whether they are permutations is judged outside, by Python.

import { explained, loadShuffle } from "./javascript-program.js";
import { seededRandom } from "./javascript-random.js";

const STEP_MS = 60;
// Tallying is slower than dealing here, so a batch is sized for the tally's step.
const MOST_CARDS_IN_A_BATCH = 100_000;
const KEPT_OUTPUT = 4000;
const MOST_OUTPUT = 1_000_000;
const LONGEST_STRAY = 2048;

export class Runner {
  #cards;
  #shuffle;
  /** @type {number[]} */
  #deck = [];
  /** @type {{stray: unknown[]} | Error | undefined} */
  #end;
  #kept = "";
  #written = 0;

  /** @param {{source: string, cards: number, seed: number}} settings */
  constructor({ source, cards, seed }) {
    const { rand, random } = seededRandom(seed);
    Math.random = random;
    Object.assign(globalThis, { rand, swap: this.#swap });
    for (const level of ["log", "info", "warn", "error", "debug", "table", "dir", "trace"]) {
      Object.assign(console, { [level]: this.#print });
    }
    this.#cards = cards;
    this.#sortDeck();
    this.#shuffle = loadShuffle(source);
  }

  /**
   * A stray result or an error waits until the orders before it have been handed over.
   * @param {{count: number}} request
   */
  orders({ count }) {
    const cards = this.#cards;
    const most = Math.min(count, Math.floor(MOST_CARDS_IN_A_BATCH / cards));
    const batch = new (cards > 256 ? Uint16Array : Uint8Array)(most * cards);
    const deadline = performance.now() + STEP_MS;
    let dealt = 0;
    while (!this.#end && dealt < most && (dealt === 0 || performance.now() < deadline)) {
      const order = this.#deal();
      if (order) batch.set(order, cards * dealt++);
    }
    if (dealt > 0) return new Uint8Array(batch.slice(0, dealt * cards).buffer);
    if (this.#end instanceof Error) throw this.#end;
    return this.#end;
  }

  printed() {
    return this.#kept;
  }

  /** @returns {number[] | undefined} */
  #deal() {
    try {
      const deck = this.#sortDeck();
      const order = orderFrom(this.#shuffle(deck), deck);
      const isCard = (/** @type {any} */ card) => card === card >>> 0 && card < this.#cards;
      if (order.length === this.#cards && order.every(isCard)) return order;
      this.#end = { stray: order.map(plain) };
    } catch (error) {
      this.#end = explained(error);
    }
    return undefined;
  }

  #sortDeck() {
    this.#deck = [];
    for (let card = 0; card < this.#cards; card++) this.#deck.push(card);
    return Object.assign(globalThis, { deck: this.#deck }).deck;
  }

  /** @type {(x: number, y: number) => void} */
  #swap = (x, y) => {
    const deck = this.#deck;
    if (x !== x >>> 0 || y !== y >>> 0 || x >= deck.length || y >= deck.length) {
      throw new RangeError(
        `swap(${x}, ${y}): positions are whole numbers from 0 to ${deck.length - 1}`,
      );
    }
    [deck[x], deck[y]] = [deck[y], deck[x]];
  };

  /** @type {(...values: unknown[]) => void} */
  #print = (...values) => {
    const text = `${values.map(String).join(" ")}\n`;
    this.#kept += text.slice(0, KEPT_OUTPUT - this.#kept.length);
    this.#written += text.length;
    if (this.#written > MOST_OUTPUT) {
      const limit = MOST_OUTPUT.toLocaleString("en");
      throw new Error(
        `the code printed more than ${limit} characters; print less, or run fewer trials`,
      );
    }
  };
}

/**
 * What was returned, if that is a list of anything; else the deck. Holes become `undefined`.
 * @param {any} result
 * @param {number[]} deck
 * @returns {any[]}
 */
function orderFrom(result, deck) {
  if (result instanceof Promise) throw new Error("the shuffle must finish at once, not be async");
  const listed = typeof result === "object" && result?.[Symbol.iterator];
  const order = [];
  for (const item of listed ? result : deck) if (order.push(item) >= LONGEST_STRAY) break;
  // `deck.map(() => { swap(…) })` returns a list of nothing.
  const empty = listed && order.length > 0 && order.every((item) => item === undefined);
  return empty ? orderFrom(undefined, deck) : order;
}

/** @param {unknown} item */
function plain(item) {
  if (Number.isFinite(item)) return item;
  if (typeof item === "string") return JSON.stringify(item.slice(0, 30));
  return typeof item === "object" && item ? "<object>" : String(item).slice(0, 40);
}
