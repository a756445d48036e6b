// Describes the code's own cards to the chooser, and numbers them in each trial.

import { isMissing, textOfMissing } from "./missing.mjs";

/** @typedef {[value: unknown, fields: Record<string, string>, isObject: boolean]} Card */

export const LONGEST_LIST = 10_001;
const MOST_FIELDS = 24;
const LONGEST_NAME = 40;

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/**
 * @param {any} value
 * @returns {value is any[]}
 */
export const isList = (value) =>
  Array.isArray(value) || (!isMissing(value) && ArrayBuffer.isView(value) && "length" in value);

/**
 * A result's items, if it has any. Holes become `undefined`.
 * @param {any} result
 * @returns {any[] | undefined}
 */
export function itemsOf(result) {
  if (!isObject(result) || !result[Symbol.iterator]) return undefined;
  if (Array.isArray(result) && result.length <= LONGEST_LIST) return [...result];
  const items = [];
  for (const item of result) if (items.push(item) >= LONGEST_LIST) break;
  return items;
}

/** @type {(list: any[], items: any[]) => void} */
export function refill(list, items) {
  if (Object.isFrozen(list)) return;
  if (Array.isArray(list)) list.length = items.length;
  for (let at = 0; at < items.length; at++) list[at] = items[at];
}

/**
 * `Card` in Python.
 * @param {any} item
 * @returns {Card}
 */
export function described(item) {
  if (!isObject(item)) return [plain(item), {}, false];
  const parts = Object.entries(item).filter(([, part]) => isData(part));
  const fields = parts.slice(0, MOST_FIELDS).map(([name, part]) => [name, labelOf(part)]);
  return [null, Object.fromEntries(fields), true];
}

/** @param {unknown} value */
const isData = (value) => typeof value !== "function" || isMissing(value);

/** @param {any} value what JSON can carry of it, if it is no object */
function plain(value) {
  if (isMissing(value)) return textOfMissing(value);
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  const isPlain = /string|boolean/.test(typeof value) || Number.isFinite(value);
  return isPlain ? value : value === undefined || value === null ? null : String(value);
}

/**
 * @param {any} value
 * @returns {string}
 */
function labelOf(value) {
  if (!isObject(value)) return String(plain(value) ?? "nothing");
  const parts = Object.values(value).filter((part) => !isObject(part) && isData(part));
  return parts.map(labelOf).join(" ");
}

/** Every card that has been described. The chooser knows one by its place in `objects`. */
export class Catalogue {
  /** @type {any[]} */
  objects = [];
  /** @type {Card[]} those that the chooser has not been sent */
  unsent = [];
  /** @type {Map<unknown, number>} */
  #indices = new Map();

  /** @param {any} item */
  card = (item) => {
    const key = isObject(item) ? item : plain(item);
    if (!this.#indices.has(key)) {
      this.#indices.set(key, this.objects.push(item) - 1);
      this.unsent.push(described(item));
    }
    return Number(this.#indices.get(key));
  };
}

/** Gives each card its place in the starting order. */
export class Numbering {
  /** @type {Map<unknown, number[]>} the numbers of the cards that look alike */
  #copies = new Map();
  #places;
  #fields;
  #isPlain;

  /**
   * @param {any[]} start
   * @param {string[] | null} fields those by which an object is known, if not by its identity
   */
  constructor(start, fields) {
    this.#fields = fields;
    this.#places = new Map(start.map((card, at) => [card, at]));
    this.#isPlain = start.every((card, at) => card === at);
    start.forEach((card, number) => {
      const key = this.#key(card);
      this.#copies.set(key, [...(this.#copies.get(key) ?? []), number]);
    });
    if (this.#places.size < start.length) this.#places.clear();
  }

  /**
   * @param {any[]} order
   * @returns {any[]} numbers; whatever is no card of the deck is described instead
   */
  numbers(order) {
    if (this.#isPlain && order.every(Number.isInteger)) return order;
    const places = order.map((card) => this.#places.get(card));
    if (!places.includes(undefined)) return places;
    /** @type {Map<unknown, number>} */
    const used = new Map();
    return order.map((card) => {
      const key = this.#key(card);
      const copies = this.#copies.get(key);
      if (!copies) return this.#isPlain && Number.isFinite(card) ? card : stranger(card);
      if (copies.length === 1) return copies[0];
      const count = used.get(key) ?? 0;
      used.set(key, count + 1);
      return copies[count] ?? copies[0];
    });
  }

  /** @param {any[]} cards objects that every trial uses, which are quicker to know by identity */
  remember(cards) {
    const numbers = cards.every(isObject) ? this.numbers(cards) : [];
    const isDeck = numbers.every(Number.isInteger) && new Set(cards).size === numbers.length;
    if (isDeck) for (const [at, card] of cards.entries()) this.#places.set(card, numbers[at]);
  }

  /** @param {any} card */
  #key(card) {
    if (!isObject(card)) return plain(card);
    return this.#fields?.map((field) => labelOf(card[field])).join("\0") ?? card;
  }
}

/** @param {unknown} item */
function stranger(item) {
  if (typeof item === "string") return JSON.stringify(item.slice(0, 30));
  return isObject(item) ? "<object>" : String(plain(item) ?? item).slice(0, LONGEST_NAME);
}
