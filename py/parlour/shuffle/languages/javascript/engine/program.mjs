// The user's code, loaded once, with the globals that it is given and the lists that it keeps.

import { DECK_NAME } from "./arguments.mjs";
import { Call, isList } from "./call.mjs";
import { MOST_CARDS } from "./decks.mjs";
import { loadModule } from "./module.mjs";
import { seededDraws, WORD } from "./random.mjs";

/** @typedef {import("./syntax.mjs").Host} Host */
/** @typedef {import("./random.mjs").Generators} Generators */

const SMALLEST_OWN_DECK = 11; // a shorter list beside a function is only an example

export class Program {
  /** @type {any[]} the list that is being dealt, on which `swap` acts */
  deck = [];
  /** @type {any[]} */
  cards;
  /** @type {import("./module.mjs").Module} */
  // @ts-expect-error: set by `load`
  module;
  /** @type {Map<any[], any[]>} the module's lists, with what each held after loading */
  lists = new Map();
  /** @type {{path: string, list: any[]}[]} */
  places = [];
  drewWhileLoading = false;
  /** The expression that the cards to deal came from, if they are the code's own. */
  origin = "";
  /** @type {any} */
  emptyDeck;

  /**
   * @param {Host} host
   * @param {Generators} generators
   * @param {any[]} cards
   */
  constructor(host, generators, cards) {
    this.host = host;
    this.generators = generators;
    this.cards = this.firstCards = cards;
  }

  /**
   * @param {string} source
   * @param {boolean} [replacesDeck] whether the cards go in the place of the module's own `deck`
   */
  async load(source, replacesDeck) {
    this.install();
    this.freshDeck();
    this.generators.used = false;
    this.module = await loadModule(source, this.host);
    this.drewWhileLoading = this.generators.used;
    const own = this.module.names.includes("deck") && this.module.peek("deck");
    if (replacesDeck && Array.isArray(own) && !Object.isFrozen(own)) own.length = 0;
    this.emptyDeck = this.hasEmptyDeck ? this.module.peek("deck") : undefined;
    for (const name of this.module.names) this.#findLists(name, this.module.peek(name), 3);
    return this;
  }

  /** Sets the globals, which another program in the same engine may have taken. */
  install() {
    Object.assign(globalThis, { rand: this.generators.rand, swap: this.#swap });
  }

  /** @param {string} path */
  canSet(path) {
    return this.module.peek(`(${path} = ${path}, true)`) === true;
  }

  /**
   * Takes as the cards to deal a list of the module that is plainly its deck, or else what a
   * function such as `createDeck()` gives.
   * @param {string[]} builders their calls
   * @param {number} [size] the only one that will do
   */
  adoptOwnDeck(builders, size) {
    const decks = this.places.filter(
      ({ path, list }) => DECK_NAME.test(path) && list.length >= SMALLEST_OWN_DECK,
    );
    const sizes = new Set(decks.map(({ list }) => list.length));
    const found = sizes.size === 1 ? [[decks[0].path, this.lists.get(decks[0].list)]] : [];
    if (found.length === 0 && builders.length > 0) {
      const wasEmpty = this.hasEmptyDeck;
      const built = this.module.peek(builders[0]);
      found.push([builders[0], Array.isArray(built) ? [...built] : []]);
      if (wasEmpty) this.#setter("deck")(this.emptyDeck);
      this.restorer(this.places)();
    }
    const [path, cards] = /** @type {[string, any[]]} */ (found[0] ?? ["", []]);
    const fits = size
      ? cards.length === size
      : SMALLEST_OWN_DECK <= cards.length && cards.length <= MOST_CARDS;
    if (fits && !cards.every((card) => card === cards[0]))
      Object.assign(this, { cards, origin: path });
  }

  freshDeck() {
    this.deck = this.cards.slice();
    Object(globalThis).deck = this.deck;
    return this.deck;
  }

  /** Whether the module has a `deck` of its own that holds no cards yet. */
  get hasEmptyDeck() {
    const own = this.module.peek("deck");
    return this.module.names.includes("deck") && (!own || (isList(own) && own.length === 0));
  }

  /**
   * A function that puts these lists of the module back as they were after loading.
   * @param {Program["places"]} places
   */
  restorer(places) {
    const setters = places.map(({ path }) => this.#setter(path));
    return () => {
      places.forEach(({ list }, at) => {
        refill(list, this.lists.get(list) ?? []);
        setters[at](list);
      });
    };
  }

  /** A function that deals the cards into the module's own `deck`. */
  deckFiller() {
    const own = this.emptyDeck;
    const set = this.#setter("deck");
    return () => {
      if (own) refill(own, this.deck);
      set(own ?? this.deck);
    };
  }

  /**
   * Runs a draft with draws of its own, and puts the module's lists back.
   * @param {import("./proposal.mjs").Draft} draft
   * @param {(before: any[], drew: boolean) => void} onStart
   * @returns {Promise<{before: any[], after: any[], result: any}>} the lists at the draft's places
   */
  async rehearse({ setup, action, places }, onStart) {
    const copy = (/** @type {string} */ place) => `(() => { try { return ${place}; } catch {} })()`;
    const look = `__start([${places.map(copy)}])`;
    const { generators } = this;
    const { draws } = generators;
    const ownDeck = this.module.names.includes("deck");
    // Inside a draft, `deck` as a place is the module's own.
    const inScope = places.map(
      (place) => ownDeck && /^deck\b/.test(place) && this.module.peek.bind(null, place),
    );
    /** @type {any[][]} */
    const seen = [];
    const onLook = (/** @type {any[]} */ lists) => {
      const values = lists.map((list, at) => (inScope[at] ? inScope[at]() : list));
      seen.push(values.map((list) => (isList(list) ? Array.from(list) : undefined)));
      if (seen.length === 1) onStart(seen[0], generators.used);
    };
    const wasEmpty = this.hasEmptyDeck;
    const { sharesDeck } = new Call(
      [...setup, action, ...(ownDeck ? ["deck"] : [])].join("; "),
      this.module,
      this.host,
    );
    const text = [...setup, look, `const __result = ${action}`, look, "[__result]"].join("; ");
    const call = new Call(text, this.module, this.host, sharesDeck);
    Object.assign(generators, { draws: this.#rehearsalDraws, used: false });
    try {
      const deck = this.freshDeck();
      if (wasEmpty && sharesDeck && setup.length === 0) this.deckFiller()();
      const [result] = await call.run(
        deck,
        generators.random,
        this.#rehearsalDraws.below(WORD),
        onLook,
      );
      const awaited = await result;
      return {
        before: seen[0],
        after: seen[1],
        result: isList(awaited) ? Array.from(awaited) : awaited,
      };
    } finally {
      generators.draws = draws;
      if (wasEmpty) this.#setter("deck")(this.emptyDeck);
      this.restorer(this.places)();
    }
  }

  #rehearsalDraws = seededDraws(0, 3);

  /**
   * @param {string} path
   * @returns {(value: unknown) => void} does nothing to a constant
   */
  #setter(path) {
    const place = path.replace(/\.(#\w+)/g, '["$1"]');
    return this.module.evaluate(
      `(__list) => { if (${place} !== __list) try { ${place} = __list; } catch {} }`,
    );
  }

  /** @type {(path: string, value: any, depth: number) => void} */
  #findLists(path, value, depth) {
    if (isList(value)) {
      if (Object.isFrozen(value) || this.places.length > 1000) return;
      this.places.push({ path, list: value });
      this.lists.set(value, Array.from(value));
    } else if (typeof value === "object" && value && value !== globalThis && depth > 1) {
      for (const [key, inner] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
        if (/^#?[A-Za-z_$][\w$]*$/.test(key))
          this.#findLists(`${path}.${key}`, inner.value, depth - 1);
      }
    }
  }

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

/** @type {(list: any[], items: any[]) => void} */
export function refill(list, items) {
  if (Array.isArray(list)) list.length = items.length;
  for (let at = 0; at < items.length; at++) list[at] = items[at];
}
