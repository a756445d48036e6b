// What a function does, as far as its syntax shows: whether it draws, and how it uses its names.

import { isFunction, keyOf, localsOf, nodesIn, pathOf, rootOf } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */

const RANDOM = /rand|rng|rnd|shuffle|seed|chance|sample/i;
const REARRANGING = /^(sort|toSorted|sortBy|splice|toSpliced|swap|reverse)$|shuffle/i;
const COPYING = /^(slice|concat|from|map|toSorted|filter|structuredClone|parse)$/;
const OF_A_LIST =
  /^(length|sort|toSorted|splice|slice|concat|map|forEach|reduce|reduceRight|push|pop|shift|unshift|reverse|filter|entries|keys|at)$/;

/**
 * The tree's functions, by each name under which one may be called.
 * @param {Node} tree
 */
export function functionsByName(tree) {
  /** @type {Map<string, Node[]>} */
  const functions = new Map();
  for (const node of nodesIn(tree)) {
    const value = [node, node.init, node.value, node.right].find(isFunction);
    const name = value && (node.id?.name ?? keyOf(node) ?? (node.left && lastName(node.left)));
    if (name) functions.set(name, [...(functions.get(name) ?? []), value]);
  }
  return functions;
}

/** @param {Node} node */
const lastName = (node) => (node.type === "MemberExpression" ? keyOf(node) : node.name);

/** A function, with all the functions that it mentions by name, and those that they mention. */
export class Usage {
  /** @type {Set<string>} */
  mentions = new Set();

  /**
   * @param {Node} node
   * @param {Map<string, Node[]>} functions
   */
  constructor(node, functions) {
    this.node = node;
    this.own = nodesIn(node);
    this.reached = new Set([node]);
    this.functions = functions;
    for (const reached of this.reached) {
      for (const child of nodesIn(reached)) {
        if (!child.name || child === reached.id || this.mentions.has(child.name)) continue;
        this.mentions.add(child.name);
        const name = child.type === "PrivateIdentifier" ? `#${child.name}` : child.name;
        for (const next of functions.get(name) ?? []) this.reached.add(next);
      }
    }
  }

  get draws() {
    const parameters = this.node.params.map((/** @type {Node} */ { name }) => name);
    const callsParameter = this.own.some((node) => parameters.includes(node.callee?.name ?? ""));
    return callsParameter || [...this.mentions].some((name) => RANDOM.test(name));
  }

  /** Whether it moves items itself, and does not only call something that does. */
  get rearranges() {
    return this.own.some(
      (node) =>
        (node.callee && REARRANGING.test(lastName(node.callee) ?? "") && !this.#isOurs(node)) ||
        (node.operator === "=" && (node.left.computed || node.left.elements?.[0]?.computed)),
    );
  }

  /** @param {Node} call */
  #isOurs(call) {
    const name = lastName(call.callee);
    return name !== "swap" && this.functions.has(name);
  }

  get copies() {
    return [...this.reached].some((reached) =>
      nodesIn(reached).some(
        (node) =>
          node.type === "SpreadElement" ||
          node.elements?.length === 0 ||
          (node.callee && COPYING.test(lastName(node.callee) ?? "")),
      ),
    );
  }

  /** Paths outside it that may hold its cards, such as `this.cards` or `pile`. */
  get places() {
    const paths = [...this.reached].flatMap((reached) => {
      const locals = localsOf(reached);
      return listsIn(reached).filter((path) => !locals.has(rootOf(path)));
    });
    return [...new Set(paths)].filter((path) => !this.functions.has(path));
  }

  /**
   * The calls of a parameter, or of its methods.
   * @param {string} name
   */
  callsOf(name) {
    return this.own.filter((node) => rootOf(pathOf(node.callee) ?? "") === name);
  }

  /**
   * Whether the function tests if the parameter was given, or never reads it.
   * @param {string} name
   */
  canOmit(name) {
    const isIt = (/** @type {Node} */ node) => node?.name === name;
    const tests = (/** @type {Node} */ node) =>
      isIt(node.test) ||
      (node.type === "LogicalExpression" && isIt(node.left)) ||
      (/^(\|\||\?\?)=$/.test(node.operator) && isIt(node.left)) ||
      (/^(!|typeof)$/.test(node.operator) && isIt(node.argument)) ||
      (node.optional && isIt(node.object ?? node.callee)) ||
      (/^[!=]==?$/.test(node.operator) && isIt(node.left) && isNothing(node.right));
    return this.own.filter(isIt).length === 1 || this.own.some(tests);
  }
}

/** @param {Node} node */
const isNothing = (node) =>
  node.name === "undefined" || node.raw === "null" || node.operator === "void";

/**
 * The paths that a function uses as lists. Unless `surely`, also those that it only passes on.
 * @param {Node} root
 * @param {boolean} [surely]
 * @returns {string[]}
 */
export function listsIn(root, surely = false) {
  const nodes = nodesIn(root);
  const sure = nodes.flatMap((node) => {
    if (node.type === "MemberExpression") {
      const key = keyOf(node);
      return key === undefined || OF_A_LIST.test(key) ? [node.object] : [];
    }
    if (node.type === "ForOfStatement") return [node.right];
    const items = node.elements ?? node.arguments ?? [];
    return items.flatMap((/** @type {Node} */ item) =>
      item?.type === "SpreadElement" ? [item.argument] : [],
    );
  });
  const passed = nodes.flatMap((node) => [
    ...(node.arguments ?? []),
    node.init,
    ...(node.operator === "=" ? [node.left, node.right] : []),
    node.type === "ReturnStatement" && node.argument,
  ]);
  const unpacked = nodes.flatMap(({ id, init }) =>
    id?.properties && pathOf(init)
      ? id.properties.map((/** @type {Node} */ p) => `${pathOf(init)}.${keyOf(p)}`)
      : [],
  );
  const paths = [...sure, ...(surely ? [] : passed)].flatMap((node) => pathOf(node) ?? []);
  return [...new Set(surely ? paths : [...paths, ...unpacked])];
}
