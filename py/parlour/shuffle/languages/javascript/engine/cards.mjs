// Numbers the cards of a result by their places in the starting deck.

const LONGEST_NAME = 40;

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {any[]} cards */
const placesOf = (cards) => new Map(cards.map((card, at) => [card, at]));

export class Numbering {
  /** @type {Map<unknown, number[]>} the numbers of the cards that look alike */
  #copies = new Map();
  /** @type {string[] | undefined} */
  #fields;
  #places;

  /**
   * @param {any[]} start
   * @param {any[]} later the same cards after a shuffle, which shows the fields that do not last
   * @param {boolean} [sorted] whether to number in natural order, since `start` is itself shuffled
   */
  constructor(start, later, sorted = false) {
    if (start.every(isObject) && later.every(isObject)) this.#fields = lastingFields(start, later);
    const { compare } = new Intl.Collator("en", { numeric: true });
    const order = sorted ? start.map((card) => [this.#name(card), card]) : undefined;
    this.start = order?.sort((a, b) => compare(a[0], b[0])).map(([, card]) => card) ?? start;
    this.start.forEach((card, number) => {
      const key = this.#key(card);
      this.#copies.set(key, [...(this.#copies.get(key) ?? []), number]);
    });
    this.#places = placesOf(this.start);
    this.kinds = this.#copies.size;
    this.names = this.start.every((card, at) => card === at) ? null : this.#names();
  }

  /**
   * @param {any[]} order
   * @param {any[]} start this trial's, which may be new objects
   * @returns {any[]} numbers; whatever is no card of the deck is described instead
   */
  numbers(order, start) {
    if (!this.names && start === this.start && order.every(Number.isInteger)) return order;
    const places = start === this.start ? this.#places : placesOf(start);
    if (places.size === start.length && order.every((card) => places.has(card))) {
      return order.map((card) => places.get(card));
    }
    /** @type {Map<unknown, number[]>} */
    const left = new Map();
    return order.map((card) => {
      const key = this.#key(card);
      const copies = this.#copies.get(key);
      if (!copies) return this.names || !Number.isFinite(card) ? described(card) : card;
      if (copies.length === 1) return copies[0];
      const unused = left.get(key) ?? [...copies];
      left.set(key, unused);
      return unused.shift() ?? copies[0];
    });
  }

  /** The tally takes cards of one name to be equal, so cards that differ get different names. */
  #names() {
    /** @type {string[]} */
    const names = [];
    for (const copies of this.#copies.values()) {
      const name = this.#name(this.start[copies[0]]);
      const unique = names.includes(name) ? `${name} (${copies[0] + 1})` : name;
      for (const number of copies) names[number] = unique;
    }
    return names;
  }

  /** @param {any} card */
  #key(card) {
    if (!isObject(card)) return card;
    return (this.#fields ?? Object.keys(card)).map((field) => textOf(card[field])).join("\0");
  }

  /** @param {any} card */
  #name(card) {
    if (!isObject(card)) return String(card).slice(0, LONGEST_NAME);
    const shown = (this.#fields ?? Object.keys(card)).filter(
      (field) => !/boolean|function/.test(typeof card[field]),
    );
    return (
      shown
        .map((field) => textOf(card[field]))
        .join(" ")
        .slice(0, LONGEST_NAME) || "card"
    );
  }
}

/**
 * The fields that say which card this is. Left out are a fresh id, whose values never return,
 * and a field that holds the position, whose values never move.
 * @param {any[]} start
 * @param {any[]} later
 */
function lastingFields(start, later) {
  const fields = [...new Set(start.flatMap(Object.keys))];
  const lasting = fields.filter((field) => {
    const [before, after] = [start, later].map((cards) => cards.map((c) => textOf(c[field])));
    const returns = after.some((value) => before.includes(value));
    return returns && (start.length < 10 || before.some((value, at) => value !== after[at]));
  });
  return lasting.length > 0 ? lasting : fields;
}

/** @param {any} value */
function textOf(value) {
  if (!isObject(value)) return typeof value === "function" ? "" : String(value);
  return Object.values(value)
    .filter((inner) => !isObject(inner) && typeof inner !== "function")
    .map(String)
    .join(" ");
}

/** @param {unknown} item */
function described(item) {
  if (typeof item === "string") return JSON.stringify(item.slice(0, 30));
  return isObject(item) ? "<object>" : String(item).slice(0, LONGEST_NAME);
}
