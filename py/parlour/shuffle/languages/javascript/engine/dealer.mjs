// Deals the trials of one call. It only numbers and packs them: whether they are sound, and how
// fair, is judged by Python.

import { described, itemsOf, Numbering } from "./cards.mjs";
import { withEdit } from "./editing.mjs";
import { scriptedDraws, seededDraws, WORD } from "./random.mjs";

/**
 * @typedef {object} Numbered `Plan` in Python.
 * @property {"order" | "selection" | "outcome"} gives
 * @property {number} drawn
 * @property {number[]} start none, if they are the cards that are dealt
 * @property {string[] | null} fields
 * @property {boolean} blank_is_deck
 */
/** @typedef {import("./program.mjs").Call & Numbered} Plan */

const STEP_MS = 60;
// Tallying is slower than dealing here, so a batch is sized for the tally's step.
const MOST_CARDS_IN_A_BATCH = 100_000;
const SEEDS = 1; // their stream

export class Dealer {
  /** @type {{misdeal: unknown[]} | Error | undefined} */
  #end;
  /** @type {import("./program.mjs").Trial} */
  #trial = () => [undefined, []];
  #numbering = new Numbering([], null);
  #cards = 0;

  /**
   * @param {import("./program.mjs").Program} program
   * @param {Plan} plan
   */
  constructor(program, plan) {
    this.program = program;
    this.plan = plan;
    this.draws = seededDraws(program.seed, 0, program.wordsDrawnByLoading);
  }

  /** Runs the setup. Gives the dealt cards and the restored lists as code, where that can be done. */
  async begin() {
    const { program } = this;
    const seeds = seededDraws(program.seed, SEEDS);
    program.reset();
    program.install(this.draws);
    const lists = await this.#setUp(() => seeds.below(WORD)).catch((error) => {
      throw program.module.explain(error);
    });
    return lists.map((list) => literalOf(list, program.wordsDrawnByLoading > 0));
  }

  /** @param {() => number} seed */
  async #setUp(seed) {
    const { program, plan } = this;
    const lists = [await program.cardsOf(plan.deck)];
    const __keep = (/** @type {any[]} */ list) => lists[lists.push([...list]) - 1];
    this.#trial = await program.setUp(plan.code, lists[0], seed, { __keep });
    const own = plan.start.map((index) => program.catalogue.objects[index]);
    const start = own.length > 0 && !plan.deck.as_objects ? own : lists[0];
    this.#numbering = new Numbering(start, plan.fields);
    this.#cards = start.length;
    for (const list of lists.slice(1)) this.#numbering.remember(list);
    return lists;
  }

  /**
   * A misdeal or an error waits until the trials before it have been handed over.
   * @param {number} count
   */
  async deal(count) {
    const { drawn, gives } = this.plan;
    const most = Math.min(count, Math.floor(MOST_CARDS_IN_A_BATCH / drawn));
    const batch = new (this.#cards > 256 ? Uint16Array : Uint8Array)(most * drawn);
    const outcomes = [];
    const deadline = performance.now() + STEP_MS;
    let dealt = 0;
    this.program.install(this.draws);
    try {
      while (!this.#end && dealt < most && (dealt === 0 || performance.now() < deadline)) {
        const ran = this.#trial();
        const [given, deck] = ran instanceof Promise ? await ran : ran;
        const result = typeof given?.then === "function" ? await given : given;
        if (gives === "outcome") {
          dealt = outcomes.push(described(result));
          continue;
        }
        const order = this.#numbers(result, deck);
        if (order.length === drawn && order.every(this.#isCard)) batch.set(order, drawn * dealt++);
        else this.#end = { misdeal: order.slice(0, 2048) };
      }
    } catch (error) {
      this.#end = this.program.module.explain(error);
    }
    if (outcomes.length > 0) return { outcomes };
    if (dealt > 0) return new Uint8Array(batch.slice(0, dealt * drawn).buffer);
    if (this.#end instanceof Error) throw this.#end;
    return this.#end;
  }

  /**
   * @param {string} source which may be an edit of the one that was loaded
   * @param {[count: string | null, value: string][][]} scripts
   * @returns {Promise<unknown[]>} null where the code fails or loses a card
   */
  replay(source, scripts) {
    const { program, plan } = this;
    return program.aside(async () => {
      await program.cardsOf(plan.deck);
      await withEdit(program.module, source, plan.code, program.host);
      await this.#setUp(program.drawSeed);
      const found = [];
      for (const script of scripts) {
        const draws = scriptedDraws(script);
        program.install(draws);
        const given = await this.#checked().catch(() => null);
        found.push(draws.isFollowed() ? given : "mismatch");
      }
      return found;
    });
  }

  async #checked() {
    const [given, deck] = await this.#trial();
    if (this.plan.gives === "outcome") return { outcome: described(await given) };
    const order = this.#numbers(await given, deck);
    const held = new Set(order.filter(this.#isCard));
    return order.length === this.plan.drawn && held.size === order.length ? order : null;
  }

  /** @param {any} card */
  #isCard = (card) => card === card >>> 0 && card < this.#cards;

  /** @type {(result: any, deck: any) => any[]} */
  #numbers = (result, deck) => {
    const items = itemsOf(result);
    const isBlank = items?.length && items[0] === undefined && items.every((x) => x === undefined);
    const hasNone = !items || (isBlank && this.plan.blank_is_deck);
    const instead = () => (this.plan.gives === "order" ? (itemsOf(deck) ?? []) : [result]);
    return this.#numbering.numbers(hasNone ? instead() : items);
  };
}

/**
 * Cards written out, so that the prover knows them even if the top level has shuffled them.
 * @param {any[]} cards
 * @param {boolean} objectsToo
 */
function literalOf(cards, objectsToo) {
  const isPlain = (/** @type {any} */ value) =>
    typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  const isFlat = (/** @type {any} */ card) =>
    card?.constructor === Object && Object.values(card).every(isPlain);
  const fits = cards.every(isPlain) || (objectsToo && cards.every(isFlat));
  return fits ? JSON.stringify(cards) : null;
}
