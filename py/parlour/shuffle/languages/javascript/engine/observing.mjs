// Tries a call, and notes every list that it leaves or holds. See `Attempt` in Python.

import { isList, itemsOf, LONGEST_LIST } from "./cards.mjs";
import { InputError } from "./errors.mjs";
import { isOwn } from "./state.mjs";

/** @typedef {import("./program.mjs").Program} Program */
/**
 * @typedef {import("./program.mjs").Call & {runs: number, detail: number, afresh: boolean,
 *   aloud: boolean}} Request
 */

const [PLACES, INSIDE] = [1, 2];
const DEEPEST = 3;
const MOST_PARTS = 12;
const MOST_PLACES = 60;
const MOST_SIGHTINGS = 400;
const MOST_LOOKS = 2000;
const PATIENCE_MS = 1000;

/** @type {(program: Program, request: Request) => Promise<object>} */
export const attempt = (program, { code, deck, runs: count, detail, afresh, aloud }) =>
  program.aside(async () => {
    const { catalogue, module } = program;
    const found = { dealt: /** @type {number[]} */ ([]), runs: /** @type {object[]} */ ([]) };
    const observer = new Observer(program, detail);
    let failure;
    module.stage.used = undefined;
    try {
      const cards = await program.cardsOf(deck);
      found.dealt = cards.map(catalogue.card);
      const setUp = () => program.setUp(code, cards, program.drawSeed, { __look: observer.look });
      let trial = await inTime(setUp());
      while (found.runs.push(await observer.run(trial)) < count) {
        if (afresh) program.reset();
        if (afresh) trial = await setUp();
      }
    } catch (error) {
      failure = { ...module.explain(error).toJSON(), isMisfit: error instanceof TypeError };
    }
    const drew = program.generators.used;
    return {
      ...found,
      failure,
      drew,
      lacked: module.stage.used,
      cards: catalogue.unsent.splice(0),
    };
  }, aloud);

/** @param {any} value or a promise of one */
async function inTime(value) {
  if (typeof value?.then !== "function") return value;
  let timer;
  const late = new Promise((_, fail) => {
    const stuck = new InputError("the code waits for a promise that has not settled in a second");
    timer = setTimeout(fail, PATIENCE_MS, stuck);
  });
  return Promise.race([value, late]).finally(clearTimeout.bind(null, timer));
}

class Observer {
  /** @type {[string, any[]][][]} */
  #stages = [];
  /** @type {[name: string, items: any[]][]} */
  #sightings = [];
  /** @type {Map<any, {name: string, at?: number}>} */
  #inView = new Map();
  #looks = 0;
  #program;
  #detail;

  /**
   * @param {Program} program
   * @param {number} detail
   */
  constructor(program, detail) {
    this.#program = program;
    this.#detail = detail;
  }

  /** @param {Record<string, unknown>} variables the call's own */
  look = (variables) => {
    if (this.#detail >= PLACES) this.#stages.push(this.#places(variables));
  };

  /** @param {import("./program.mjs").Trial} trial */
  async run(trial) {
    const { module, generators, catalogue } = this.#program;
    [this.#stages, this.#sightings, this.#looks] = [[], [], 0];
    this.#inView.clear();
    if (this.#detail === INSIDE) generators.onDraw = module.stage.see = this.#see;
    try {
      const [given, deck, variables] = await inTime(trial());
      const result = await inTime(given);
      const items = itemsOf(result);
      const inside = this.#detail ? [...this.#lists(result, "@")] : [];
      if (
        this.#detail &&
        Array.isArray(result) &&
        result.length > 0 &&
        result.every(Array.isArray)
      ) {
        inside.push(["@*", result.flat()]);
      }
      const usual = { ...(items && { "@": this.#pile(items) }), deck: this.#pile(itemsOf(deck)) };
      const after = {
        ...usual,
        ...(this.#detail && this.#described(this.#places(variables, inside))),
        ...usual,
      };
      const sightings = this.#sightings.map(([name, seen]) => [name, this.#pile(seen)]);
      return {
        value: catalogue.card(result),
        after,
        stages: this.#stages.map(this.#described),
        sightings,
      };
    } finally {
      generators.onDraw = module.stage.see = undefined;
    }
  }

  /** @param {any[]} [items] */
  #pile = (items = []) => Array.from(items, this.#program.catalogue.card);

  /**
   * @param {Record<string, unknown>} variables
   * @param {[string, any[]][]} [found]
   */
  #places(variables, found = []) {
    const { module } = this.#program;
    const globals = module.names.map((name) => [name, module.peek(name)]);
    const all = [...Object.entries(variables), ...globals].flatMap(([name, value]) => [
      ...this.#lists(value, name),
    ]);
    const lists = [...found, ...all].sort(([, a], [, b]) => +(a.length < 2) - +(b.length < 2));
    return lists
      .slice(0, MOST_PLACES)
      .map(([at, list]) => /** @type {[string, any[]]} */ ([at, Array.from(list)]));
  }

  /**
   * Only after the run, which shows the fields that do not last.
   * @param {[string, any[]][]} places
   */
  #described = (places) => Object.fromEntries(places.map(([at, list]) => [at, this.#pile(list)]));

  /**
   * The lists in a value, each with the path that reaches it.
   * @param {any} value
   * @param {string} path
   * @returns {Generator<[string, any[]]>}
   */
  *#lists(value, path, depth = DEEPEST) {
    if (!isOwn(value, this.#program.module)) return;
    if (isList(value) && value.length < LONGEST_LIST) yield [path, value];
    if (depth === 0 || (isList(value) && value.length > MOST_PARTS)) return;
    for (const key of Object.keys(value)) {
      const step = isList(value) ? `[${key}]` : `.${key}`;
      const part = Object.getOwnPropertyDescriptor(value, key)?.value;
      if (/^(\.#?[\p{L}_$][\p{L}\d_$]*|\[\d+\])$/u.test(step)) {
        yield* this.#lists(part, path + step, depth - 1);
      }
    }
  }

  /**
   * Notes each list in view once it has been built, and whenever it changes after that.
   * @type {(value?: any, name?: string) => void}
   */
  #see = (value, name = "") => {
    if (this.#looks++ > MOST_LOOKS || this.#sightings.length > MOST_SIGHTINGS) return;
    const isNew = typeof value === "object" && !this.#inView.has(value);
    if (isNew && isOwn(value, this.#program.module)) {
      if (isList(value) || value instanceof Set) this.#inView.set(value, { name });
      else if (value instanceof Map || Object.getPrototypeOf(value) === Object.prototype) {
        const entries = value instanceof Map ? [...value] : Object.entries(value);
        const parts = [0, 1].map((part) => entries.map((entry) => entry[part]));
        const isTable = this.#looks < MOST_PLACES && entries.length < LONGEST_LIST;
        for (const items of isTable ? parts : []) this.#sightings.push([name, items]);
      }
    }
    for (const [list, seen] of [...this.#inView].slice(0, MOST_PLACES)) {
      const before = seen.at === undefined ? [] : this.#sightings[seen.at][1];
      const items = itemsOf(list) ?? [];
      const isGrowing = before.length <= items.length && before.every((x, at) => x === items[at]);
      if (seen.at === undefined || !isGrowing) seen.at = this.#sightings.length;
      this.#sightings[seen.at] = [seen.name, items];
    }
  };
}
