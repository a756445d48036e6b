// Deals orders from the user's code. It only numbers and packs them: whether they are
// permutations, and how fair, is judged by Python.

import { Call, isList, itemsOf, listsInside } from "./call.mjs";
import { Numbering } from "./cards.mjs";
import { InputError, Question } from "./errors.mjs";
import { Program, refill } from "./program.mjs";
import { proposeCall, same } from "./proposal.mjs";
import { seededDraws, WORD } from "./random.mjs";

/**
 * @typedef {object} Settings
 * @property {string} source
 * @property {number} cards
 * @property {number} seed
 * @property {string | null} [call]
 * @property {string[] | null} [deck] the names of the cards to deal
 */
/** @typedef {{order: any[], start?: any[], result: any}} Trial */

const USUAL_CARDS = 52;
const MOST_CARDS = 512;
const STEP_MS = 60;
// Tallying is slower than dealing here, so a batch is sized for the tally's step.
const MOST_CARDS_IN_A_BATCH = 100_000;
const PATIENCE = 200; // trials that may leave the deck as it was

export class Runner {
  /** @type {Trial[]} those that were run to read the cards, and are still to be handed over */
  #waiting = [];
  /** @type {{stray: unknown[]} | InputError | undefined} */
  #end;
  /** @type {(() => void)[]} */
  #preparations = [];
  /** @type {any[] | undefined} */
  #start;
  /** @type {Numbering} */
  // @ts-expect-error: set by `#read`
  numbering;
  /** Whether the cards come in by `deck`, and are not the code's own. */
  dealt = false;
  /** @type {Program["places"]} the module's lists that are put back before each trial */
  restored = [];
  fillsDeck = false;

  /**
   * @param {Settings} settings
   * @param {import("./syntax.mjs").Host} host
   * @param {import("./random.mjs").Generators} generators
   */
  static async of({ source, cards, seed, call, deck }, host, generators) {
    if (deck && (deck.length < 2 || deck.length > MOST_CARDS)) {
      throw new InputError(`a deck has 2 to ${MOST_CARDS} cards, not ${deck.length}`);
    }
    generators.draws = seededDraws(seed);
    const numbers = Array.from({ length: deck?.length ?? cards }, (_, card) => card);
    const named = deck?.every((name) => /^-?\d{1,15}$/.test(name)) ? deck.map(Number) : deck;
    const program = await new Program(host, generators, named ?? numbers).load(source);
    const chosen = Boolean(deck) || cards !== USUAL_CARDS;
    try {
      const proposal = call?.trim() ? { call: call.trim() } : await proposeCall(program, chosen);
      const runner = new Runner(program, proposal.call, seed);
      const own = program.ownDeck?.list && program.lists.get(program.ownDeck.list);
      if (own && !deck && runner.call.takesDeck && (!chosen || own.length === cards))
        program.cards = own;
      await runner.#read("usage" in proposal ? proposal.usage : undefined);
      runner.#describe(numbers.length, chosen, program.cards === named);
      return runner;
    } catch (error) {
      throw program.module.explain(error);
    }
  }

  /**
   * @param {Program} program
   * @param {string} call
   * @param {number} seed
   */
  constructor(program, call, seed) {
    this.program = program;
    this.call = new Call(call, program.module, program.host);
    this.draws = program.generators.draws;
    this.seeds = seededDraws(seed, 1);
    /** @type {object} `Reading` in Python */
    this.reading = {};
  }

  /**
   * A stray result or an error waits until the orders before it have been handed over.
   * @param {number} count
   */
  async orders(count) {
    const cards = this.numbering.start.length;
    const most = Math.min(count, Math.floor(MOST_CARDS_IN_A_BATCH / cards));
    const batch = new (cards > 256 ? Uint16Array : Uint8Array)(most * cards);
    const deadline = performance.now() + STEP_MS;
    const isCard = (/** @type {any} */ card) => card === card >>> 0 && card < cards;
    let dealt = 0;
    this.#takeOver(this.draws);
    try {
      while (!this.#end && dealt < most && (dealt === 0 || performance.now() < deadline)) {
        const trial = this.#waiting.shift() ?? this.trial();
        const order = this.numbers(trial instanceof Promise ? await trial : trial);
        if (order.length === cards && order.every(isCard)) batch.set(order, cards * dealt++);
        else this.#end = { stray: order };
      }
    } catch (error) {
      this.#end = this.program.module.explain(error);
    }
    if (dealt > 0) return new Uint8Array(batch.slice(0, dealt * cards).buffer);
    if (this.#end instanceof Error) throw this.#end;
    return this.#end;
  }

  /**
   * @param {number} [seed]
   * @returns {Trial | Promise<Trial>}
   */
  trial(seed = this.call.takesSeed ? this.seeds.below(WORD) : 0) {
    const { program } = this;
    const deck = program.freshDeck();
    for (const prepare of this.#preparations) prepare();
    this.#start = undefined;
    const finish = (/** @type {any} */ result) => ({
      order: itemsOf(result) ?? itemsOf(deck) ?? Array.from(deck),
      start: this.#start,
      result,
    });
    const result = this.call.run(deck, program.generators.random, seed, this.#onStart);
    return typeof result?.then === "function"
      ? Promise.resolve(result).then(finish)
      : finish(result);
  }

  /**
   * One trial on given draws, of which the first is the seed if the call takes one.
   * @param {import("./random.mjs").Draws} draws
   * @returns {Promise<number[] | null>} null if it is no order of the cards
   */
  async orderFrom(draws) {
    this.#takeOver(draws);
    const order = this.numbers(await this.trial(this.call.takesSeed ? draws.below(WORD) : 0));
    const cards = this.numbering.start.length;
    const held = new Set(order.filter((card) => card === card >>> 0 && card < cards));
    return order.length === cards && held.size === cards ? order : null;
  }

  /** @param {import("./random.mjs").Draws} draws */
  #takeOver(draws) {
    this.program.install();
    this.program.generators.draws = draws;
  }

  /** @param {Trial} trial */
  numbers({ order, start }) {
    const { numbering } = this;
    return numbering.numbers(
      order,
      start?.length === numbering.start.length ? start : numbering.start,
    );
  }

  /** @param {any} cards */
  #onStart = (cards) => {
    if (isList(cards)) this.#start = Array.from(cards);
  };

  /**
   * Runs the first trials, to learn where the cards come from and which they are.
   * @param {import("./usage.mjs").Usage} [usage] of the proposed function
   */
  async #read(usage) {
    const { program } = this;
    this.fillsDeck =
      this.call.sharesDeck && program.hasEmptyDeck && this.call.tree.body.length <= 2;
    if (this.fillsDeck) this.#preparations.push(program.deckFiller());
    program.generators.used = false;
    const first = await this.#refined(await this.trial(), Boolean(usage));
    const returned = itemsOf(first.result);
    const isDealt = new Set(program.cards);
    const touchedDeck = !same(program.deck, program.cards);
    const readsDeck = !program.module.names.includes("deck") && usage?.places.includes("deck");
    this.dealt = this.call.takesDeck || touchedDeck || !returned || Boolean(readsDeck);

    const ours = new Set([...first.order, ...(first.start ?? [])]);
    const holdsCards = (/** @type {any[]} */ list) =>
      list.length > 1 && list.filter((card) => ours.has(card)).length > first.order.length / 2;
    const changed = program.places.filter(({ path, list }) => {
      const [before, now] = [program.lists.get(list) ?? [], program.module.peek(path)];
      if (this.call.takesDeck && this.call.tree.body.length === 1) return false;
      if (this.fillsDeck && path === "deck") return false;
      return holdsCards(before) || (isList(now) && holdsCards(Array.from(now)));
    });
    this.restored = changed;
    if (changed.length > 0) this.#preparations.unshift(program.restorer(changed));

    const kept = changed.map(({ list }) => program.lists.get(list) ?? []).find(holdsCards);
    const given = this.dealt || this.fillsDeck ? program.cards : undefined;
    const known = [first.start?.length ? first.start : undefined, given, kept].find(Boolean);
    this.#waiting.push(first);
    if (!known) this.#waiting.push(await this.trial());
    if (!known && isList(first.result) && this.#waiting[1].result === first.result) {
      // The list lives in a closure. Each trial must start from one order, and the first will do.
      this.#preparations.push(() => refill(first.result, first.order));
      this.#waiting.shift();
    }
    const start = known ?? first.order;
    const isShuffled = !known && this.#waiting[0] === first;
    const later = this.#waiting[this.#waiting.length - 1].order;
    if (start.length < 2 || start.length > MOST_CARDS) {
      throw new Question(
        `${this.call.text} gave ${start.length} cards, and a deck has 2 to ${MOST_CARDS}; where are the cards?`,
      );
    }
    this.numbering = new Numbering(start, later, isShuffled);
    const numbers = this.numbering.numbers(later, start);
    const strangers = numbers.filter((number) => typeof number !== "number").length;
    const allStrange = strangers === later.length && later.some((card) => card !== undefined);
    if (
      known
        ? returned && !touchedDeck && allStrange && !later.some((c) => isDealt.has(c))
        : strangers > 2
    ) {
      throw new Question(
        `${this.call.text} does not give back the same cards; what is the call whose result is the deck?`,
      );
    }
    if (!known && start.some((card) => card === undefined || card === null)) {
      throw new InputError(`${this.call.text} gave a deck with a gap where a card should be`);
    }
    await this.#checkThatItShuffles(usage);
  }

  /**
   * Extends a proposed call to the list inside its result: `shuffle(deck).cards`.
   * @param {Trial} trial
   * @param {boolean} proposed
   */
  async #refined(trial, proposed) {
    const lists = listsInside(trial.result);
    if (lists.length === 0) return trial;
    const { text, tree } = this.call;
    const { start, end, expression } = tree.body.at(-1);
    const last = text.slice(start, expression?.end ?? end);
    const stem =
      text.slice(0, start) + (expression?.type === "AwaitExpression" ? `(${last})` : last);
    const moved = lists.filter(([, list]) => !same(this.program.cards, Array.from(list)));
    const [[path, list], ...others] = moved.length > 0 ? moved : lists;
    const inPlace = !same(this.program.deck, this.program.cards);
    if (inPlace && !isList(trial.result) && !same(this.program.deck, Array.from(list)))
      return trial;
    if (
      others.some(([, other]) => !same(list, Array.from(other))) ||
      list.length < this.program.cards.length * Number(this.call.takesDeck) - 2
    ) {
      throw new Question(
        `which part of the result of ${text} is the deck?`,
        lists.map(([path]) => stem + path),
      );
    }
    if (!proposed && inPlace) return trial;
    this.call = new Call(stem + path, this.program.module, this.program.host);
    return { ...trial, order: Array.from(list), result: list };
  }

  /**
   * A deck that never changes says more about the call than about the shuffle.
   * @param {import("./usage.mjs").Usage} [usage]
   */
  async #checkThatItShuffles(usage) {
    const { numbering, program } = this;
    if (numbering.kinds < 2)
      throw new Question(`the cards of ${this.call.text} all look alike; where are the cards?`);
    const reference = (/** @type {Trial} */ trial) => trial.start ?? numbering.start;
    const [first] = this.#waiting;
    const isStill = (/** @type {Trial} */ trial) =>
      same(reference(trial), trial.order) ||
      (!this.dealt && trial !== first && !trial.start && same(first.order, trial.order));
    while (this.#waiting.every(isStill) && this.#waiting.length < PATIENCE) {
      try {
        this.#waiting.push(await this.trial());
      } catch (error) {
        if (!program.generators.used) throw error;
        return;
      }
    }
    if (!this.#waiting.every(isStill)) return;
    const elsewhere = program.places.filter(
      ({ list }) => !same(program.lists.get(list), Array.from(list)),
    );
    if (program.generators.used && usage && !usage.copies && usage.places.length === 0) return;
    const why = program.generators.used ? "shuffled some other list" : "drew nothing";
    throw new Question(
      `${this.call.text} left the deck as it was, and ${why}; what is the call whose result is the shuffled deck?`,
      elsewhere.map(({ path }) => `${this.call.text}; ${path}`),
    );
  }

  /**
   * @param {number} asked how many cards
   * @param {boolean} chosen whether the user chose that number
   * @param {boolean} named whether the user named the cards
   */
  #describe(asked, chosen, named) {
    const { names, start } = this.numbering;
    const isOwn = !(this.dealt || this.fillsDeck) || (names !== null && !named);
    const cards = start.length;
    this.reading = {
      call: this.call.text,
      cards,
      names,
      sentence: `Ran \`${this.call.text}\` on ${isOwn ? "its own " : ""}${cards} cards.`,
      notes:
        chosen && cards !== asked
          ? [`The code has ${cards} cards of its own, so those were used.`]
          : [],
    };
  }
}
