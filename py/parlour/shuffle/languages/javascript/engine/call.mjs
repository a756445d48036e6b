// A call made ready to run: a line, given `deck`, `rng` and `seed`, whose result is the order.

import { InputError } from "./errors.mjs";
import { isMissing } from "./missing.mjs";
import { edited, parse, privateNamesOpened } from "./syntax.mjs";
import { nodesIn, pathOf, variablesIn } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */

const LONGEST_CALL = 2000;
const LONGEST_LIST = 2048;

export class Call {
  /**
   * @param {string} text
   * @param {import("./module.mjs").Module} module
   * @param {import("./syntax.mjs").Host} host
   * @param {boolean} [sharesDeck] if the text does not show it
   */
  constructor(text, module, host, sharesDeck) {
    this.text = text;
    this.tree = treeOf(text, host);
    /** @type {Node[]} */
    const body = this.tree.body;
    const nodes = nodesIn(this.tree);
    const last = body.at(-1).expression;
    const names = variablesIn(this.tree);
    const assigned = nodes.flatMap((node) =>
      node.operator === "=" && node.left.name ? [node.left] : [],
    );
    const own = module.names.includes("deck") && module.peek("deck");
    const reads = names.filter(({ name }) => name === "deck");
    const objects = nodes.filter((node) => node.object?.name === "deck");
    const isOwn = (/** @type {Node} */ name) =>
      name === last ||
      assigned.includes(name) ||
      (own && !isList(own) && objects.some((o) => o.object === name));

    /** Whether `deck` is the module's own variable, and not the list that is dealt to the call. */
    this.sharesDeck =
      sharesDeck ?? (module.names.includes("deck") && reads.length > 0 && reads.every(isOwn));
    /** Whether it passes on the dealt cards, and not just their number. */
    this.takesDeck =
      !this.sharesDeck &&
      reads.some((name) => !objects.some((o) => o.object === name && o.property.name === "length"));
    this.takesSeed = names.some(({ name }) => name === "seed");
    /** The path at its end, where the cards lie before the shuffle and after it. */
    this.place = body.length > 1 ? pathOf(last) : undefined;
    /** The names that it assigns and the module has not. */
    this.locals = [...new Set(assigned.map(({ name }) => name))].filter(
      (name) => !/^(deck|rng|seed)$/.test(name) && !isFree(name, module) && !declares(body, name),
    );

    const locals = this.locals.length > 0 ? `var ${this.locals};` : "";
    const parameters = `${this.sharesDeck ? "__deck" : "deck"}, rng, seed, __start`;
    /** @type {[number, number, string][]} */
    const returning = last ? [[body.at(-1).start, body.at(-1).start, "return "]] : [];
    const wrapped = (/** @type {typeof returning} */ edits) =>
      `function (${parameters}) { ${locals} { ${edited(text, [...returning, ...edits])}\n} }`;
    /** The call as a function, for the prover. */
    this.code = wrapped([]);

    const edits = privateNamesOpened(this.tree, text);
    if (this.place) {
      const look = `;try { __start(${this.place.replace(/\.(#\w+)/g, '["$1"]')}); } catch {}`;
      edits.push([body.at(-2).start, body.at(-2).start, look]);
    }
    const awaits = nodes.some(({ type }) => type === "AwaitExpression") ? "async " : "";
    /** @type {(deck: any[], rng: () => number, seed: number, onStart: (cards: any) => void) => any} */
    this.run = module.evaluate(awaits + wrapped(edits));
  }
}

/** @type {(name: string, module: import("./module.mjs").Module) => boolean} */
const isFree = (name, module) =>
  module.names.includes(name) ||
  (name.length > 1 && nodesIn(module.syntax.tree).some((node) => node.name === name));

/** @type {(body: Node[], name: string) => boolean} */
const declares = (body, name) =>
  body.some((node) => node.declarations?.some((/** @type {Node} */ { id }) => id.name === name));

/**
 * @param {string} text
 * @param {import("./syntax.mjs").Host} host
 */
function treeOf(text, host) {
  if (text.length > LONGEST_CALL)
    throw new InputError(`the call is longer than ${LONGEST_CALL} characters`);
  try {
    const tree = parse(text, host);
    tree.body = tree.body.filter((/** @type {Node} */ { type }) => type !== "EmptyStatement");
    if (tree.body.length > 0) return tree;
  } catch (/** @type {any} */ error) {
    throw new InputError(
      `the call is not JavaScript: ${error.message.replace(/ \(\d+:\d+\)$/, "")}`,
    );
  }
  throw new InputError("the call is empty");
}

/**
 * @param {any} value
 * @returns {value is any[]}
 */
export const isList = (value) =>
  Array.isArray(value) || (!isMissing(value) && ArrayBuffer.isView(value) && "length" in value);

/**
 * A result's items, unless it is no list, or a list of nothing such as `deck.map(() => { … })`.
 * @param {any} result
 * @returns {any[] | undefined} holes become `undefined`
 */
export function itemsOf(result) {
  if (typeof result !== "object" || !result?.[Symbol.iterator]) return undefined;
  const isShort = Array.isArray(result) && result.length < LONGEST_LIST;
  const items = isShort ? [...result] : [];
  if (!isShort) for (const item of result) if (items.push(item) >= LONGEST_LIST) break;
  return items.length > 0 && items.every((item) => item === undefined) ? undefined : items;
}

/**
 * The longest lists inside a result such as `{ cards }` or `[cards, seed]`.
 * @param {any} result
 * @returns {[path: string, list: any[]][]}
 */
export function listsInside(result, depth = 2) {
  if (typeof result !== "object" || !result || depth === 0) return [];
  const isPair = isList(result) && result.length <= 3 && !result.every(isList);
  if (isList(result) && !isPair) return [];
  /** @type {[string, any[]][]} */
  const found = Object.entries(result).flatMap(([key, value]) => {
    const step = /^#?[A-Za-z_$][\w$]*$/.test(key)
      ? `.${key}`
      : `[${isPair ? key : JSON.stringify(key)}]`;
    if (isList(value)) return value.length > 1 ? [[step, value]] : [];
    return listsInside(value, depth - 1).map(
      ([path, list]) => /** @type {[string, any[]]} */ ([step + path, list]),
    );
  });
  const longest = Math.max(...found.map(([, list]) => list.length));
  return found.filter(([, list]) => list.length === longest);
}
