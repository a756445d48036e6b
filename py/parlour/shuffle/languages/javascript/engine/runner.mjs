// Deals orders from the user's code. It only numbers and packs them: whether they are
// permutations, and how fair, is judged by Python.

import { Call, isList, itemsOf, listsInside } from "./call.mjs";
import { Numbering } from "./cards.mjs";
import { asksLength, asObjects, MOST_CARDS, numbers, USUAL_CARDS, writtenSizes } from "./decks.mjs";
import { InputError, Question } from "./errors.mjs";
import { Program, refill } from "./program.mjs";
import { deckBuilders, proposeCall, same } from "./proposal.mjs";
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

const STEP_MS = 60;
// Tallying is slower than dealing here, so a batch is sized for the tally's step.
const MOST_CARDS_IN_A_BATCH = 100_000;
const PATIENCE = 200; // trials that may leave the deck as it was

export class Runner {
  /** @type {Trial[]} those that were run to read the cards, and are still to be handed over */
  #waiting = [];
  /** @type {{misdeal: unknown[]} | InputError | undefined} */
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
  /** Whether it drew, and yet never moved a card. */
  #isStill = false;

  /**
   * @param {Settings} settings
   * @param {import("./syntax.mjs").Host} host
   * @param {import("./random.mjs").Generators} generators
   */
  static async of(settings, host, generators) {
    const { source, cards, seed, call, deck } = settings;
    if (deck && (deck.length < 2 || deck.length > MOST_CARDS)) {
      throw new InputError(`a deck has 2 to ${MOST_CARDS} cards, not ${deck.length}`);
    }
    const named = deck?.every((name) => /^-?\d{1,15}$/.test(name)) ? deck.map(Number) : deck;
    const asked = named ?? numbers(cards);
    const chosen = Boolean(deck) || cards !== USUAL_CARDS;
    /** @type {(dealt: any[], instead?: boolean) => Promise<Program>} */
    const load = (dealt, instead) => {
      generators.draws = seededDraws(seed);
      return new Program(host, generators, dealt).load(source, instead);
    };
    /** @type {(program: Program, instead?: boolean) => Promise<Runner>} */
    const read = async (program, instead) => {
      const proposal = call?.trim()
        ? { call: call.trim() }
        : await proposeCall(program, chosen || Boolean(instead));
      const runner = new Runner(program, proposal.call, seed);
      if (runner.call.takesDeck && !deck && !instead) {
        program.adoptOwnDeck(deckBuilders(program), chosen ? cards : undefined);
      }
      await runner.#read("usage" in proposal ? proposal.usage : undefined);
      runner.#describe(asked.length, chosen);
      return runner;
    };

    const program = await load(asked);
    const first = await read(program).catch((error) => program.module.explain(error));
    const { tree } = program.module.syntax;
    const sizes = deck ? [] : writtenSizes(tree).filter((size) => !chosen || size > cards);
    const others =
      first instanceof Runner
        ? first.#otherDecks(sizes)
        : [asObjects(asked), ...sizes.map(numbers)];
    for (const other of others) {
      const runner = await quietly(async () => read(await load(other, true), true));
      if (!(runner instanceof Runner && runner.#isSound()) || runner.#isStill) continue;
      if (other.length > asked.length) {
        const why = first instanceof Runner ? "it runs off the end" : first.toJSON().text;
        runner.reading.notes = [
          `On ${asked.length} cards the code fails (${why}), so its own ${other.length} were used.`,
        ];
      }
      return runner;
    }
    if (first instanceof Runner) return first;
    throw first;
  }

  /**
   * The decks to try instead, if the first trial suggests that the code is meant for another.
   * @param {number[]} sizes those that are written in the code
   */
  #otherDecks(sizes) {
    const { start } = this.numbering;
    const { order } = this.#waiting[0];
    if (this.#isStill) return this.dealt && !this.program.origin ? [asObjects(start)] : [];
    if (order.includes(undefined)) return sizes.filter((size) => size > start.length).map(numbers);
    const stopsAt = (/** @type {number} */ size) =>
      size <= start.length - 4 && same(start.slice(size), order.slice(size));
    const isFixed =
      this.dealt && !this.program.origin && !asksLength(this.program.module.syntax.tree);
    return isFixed ? sizes.filter(stopsAt).map(numbers) : [];
  }

  #isSound() {
    const order = this.numbers(this.#waiting[0]);
    return order.every(Number.isInteger) && order.length === this.numbering.start.length;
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
    /** @type {Record<string, unknown>} `Reading` in Python */
    this.reading = {};
  }

  /**
   * A misdeal or an error waits until the orders before it have been handed over.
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
        else this.#end = { misdeal: order };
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
    if (
      !known &&
      changed.length === 0 &&
      isList(first.result) &&
      this.#waiting[1].result === first.result
    ) {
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
    const found = this.numbering.numbers(later, start);
    const strangers = found.filter((number) => typeof number !== "number").length;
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
    const hands = Array.isArray(trial.result) && trial.result.every(isList) && trial.result.flat();
    const areHands =
      hands && hands.length === this.program.cards.length && !this.program.cards.some(isList);
    /** @type {[string, any[]][]} */
    const lists =
      areHands && hands.length > trial.result.length
        ? [[".flat()", hands]]
        : listsInside(trial.result);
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
    this.#isStill = this.#waiting.every(isStill);
    if (!this.#isStill) return;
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
   */
  #describe(asked, chosen) {
    const { names, start } = this.numbering;
    const isOwn = !(this.dealt || this.fillsDeck) || Boolean(this.program.origin);
    const cards = start.length;
    this.reading = {
      call: this.call.text,
      cards,
      names,
      sentence: `Ran \`${this.call.text}\` on ${isOwn ? "its own " : ""}${cards} cards.`,
      notes:
        (chosen || !isOwn) && cards !== asked
          ? [`The code is written for ${cards} cards, so that many were used.`]
          : [],
    };
  }
}

/**
 * What a second try gives, if it works. The first has printed all that there is to see.
 * @param {() => Promise<Runner>} attempt
 */
async function quietly(attempt) {
  const { log } = console;
  console.log = () => {};
  try {
    return await attempt();
  } catch {
    return undefined;
  } finally {
    console.log = log;
  }
}
