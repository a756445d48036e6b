// Brings within a call's reach a shuffle that has no name at the top level: one that is written
// inside another function, or a script's own loop. Copies of its parts are added after the code.

import {
  boundBy,
  isFunction,
  keyOf,
  localsOf,
  namesShuffle,
  nodesIn,
  pathOf,
  rootOf,
  variablesIn,
} from "./tree.mjs";
import { isNamespace } from "./typescript.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {[text: string, from: number]} Piece `from` is where it stands in the code */

const DRAWS = /rand|rng|rnd|shuffle/i;
const REARRANGES = /^(sort|toSorted|splice|swap|push|pop|shift|unshift|add|set|reverse)$/;

/**
 * @param {Node} tree
 * @param {string} code
 * @returns {{pieces: Piece[], unsettled: Node[]}} nothing, if the code has a shuffle that can be
 *   called as it is. `unsettled` are the places where other code changes a copied variable.
 */
export function liftedFrom(tree, code) {
  const outside = nodesIn(tree, (node) => !isFunction(node) || isNamespace(node));
  const named = [...functionsByName(tree)].filter(([name]) => namesShuffle(name));
  if (named.length === 0) return { pieces: asFunction(tree, code), unsettled: [] };
  const isInReach = named.some(([, nodes]) => nodes.some((node) => outside.includes(node)));
  /** @type {Map<string, Piece[]>} */
  let lifted = new Map();
  for (const [name, [node, ...namesakes]] of isInReach ? [] : named) {
    const more = new Map(lifted);
    if (namesakes.length === 0 && lift(name, node, more, tree, code)) lifted = more;
  }
  const pieces = [...lifted.values()].flat();
  const isCopied = (/** @type {Node} */ { start }) =>
    pieces.some(
      ([text, from]) => from <= start && start < from + text.length && code.startsWith(text, from),
    );
  const unsettled = nodesIn(tree).flatMap((node) => {
    const name = rootOf(changedBy(node) ?? "");
    const isSetter = /^set[A-Z]/.test(name) || !node.callee?.name;
    return lifted.has(name) && isSetter && !isCopied(node) ? [{ name, start: node.start }] : [];
  });
  return { pieces, unsettled };
}

/**
 * The path of what a node assigns to, rearranges or calls.
 * @param {Node} node
 */
function changedBy(node) {
  if (node.callee)
    return (
      node.callee.name ??
      (REARRANGES.test(keyOf(node.callee) ?? "") ? pathOf(node.callee.object) : undefined)
    );
  const target = /^(Assignment|Update)Expression$/.test(node.type) && (node.left ?? node.argument);
  return target ? (pathOf(target) ?? pathOf(target.object)) : undefined;
}

/**
 * The tree's functions, by each name under which one may be called.
 * @param {Node} tree
 */
function functionsByName(tree) {
  /** @type {Map<string, Node[]>} */
  const functions = new Map();
  for (const node of nodesIn(tree)) {
    const value = [node, node.init, node.value, node.right].find(isFunction);
    const name =
      value && (node.id?.name ?? keyOf(node) ?? node.left?.name ?? keyOf(node.left ?? {}));
    if (name) functions.set(name, [...(functions.get(name) ?? []), value]);
  }
  return functions;
}

/**
 * Adds a value, after all that it needs from the functions around it.
 * @param {string} name
 * @param {Node} value
 * @param {Map<string, Piece[]>} lifted
 * @param {Node} tree
 * @param {string} code
 * @returns {boolean} false if it needs what only running those functions would give
 */
function lift(name, value, lifted, tree, code) {
  if (lifted.has(name)) return true;
  const taken = tree.body.flatMap((/** @type {Node} */ node) => [
    ...boundBy(node),
    ...imported(node),
  ]);
  const isMethod = isFunction(value) && code[value.start] === "(" && !/Arrow/.test(value.type);
  const inner = nodesIn(value);
  if (taken.includes(name) || inner.some(({ type }) => type === "ThisExpression")) return false;
  lifted.set(name, []);
  const around = nodesIn(tree).filter(
    (node) => isFunction(node) && node.start < value.start && value.end <= node.end,
  );
  const own = localsOf(value);
  for (const { name: needed } of variablesIn(value).filter(({ name }) => !own.has(name))) {
    const binding = around.flatMap(bindingsOf).findLast((node) => boundBy(node).includes(needed));
    if (!binding || lifted.has(needed)) continue;
    if (isState(binding)) {
      const [state, setter] = boundBy(binding);
      const [first] = binding.init.arguments;
      const isKnown = first && isInert(first) && lift(state, first, lifted, tree, code);
      if (taken.includes(state) || taken.includes(setter)) return false;
      if (!isKnown) lifted.set(state, [[`var ${state} = [];`, binding.start]]);
      const set = `${state} = typeof next === "function" ? next(${state}) : next`;
      lifted.set(setter, [[`function ${setter}(next) { ${set}; }`, binding.start]]);
    } else if (!binding.id?.name) return false;
    else if (binding.init === null && !taken.includes(needed)) {
      lifted.set(needed, [[`var ${needed};`, binding.start]]);
    } else {
      const given = binding.init ?? binding;
      if (!isInert(given) || !lift(needed, given, lifted, tree, code)) return false;
    }
  }
  lifted.delete(name); // so that it comes last
  lifted.set(name, [
    [`var ${name} = ${isMethod ? `${value.async ? "async " : ""}function` : ""}`, value.start],
    [code.slice(value.start, value.end), value.start],
    [";", value.end],
  ]);
  return true;
}

/** @type {(node: Node) => string[]} */
const imported = (node) =>
  node.type === "ImportDeclaration"
    ? node.specifiers.map((/** @type {Node} */ s) => s.local.name)
    : [];

/** @type {(scope: Node) => Node[]} */
const bindingsOf = (scope) => [
  ...scope.params,
  ...nodesIn(scope.body, (node) => !isFunction(node)).filter(({ type }) =>
    /^(VariableDeclarator|(Function|Class)Declaration)$/.test(type),
  ),
];

/** React's `[cards, setCards] = useState([])`. @param {Node} binding */
function isState(binding) {
  const callee = binding.init?.callee;
  return callee && (callee.name ?? keyOf(callee)) === "useState" && boundBy(binding).length === 2;
}

/** Whether working it out runs nothing. @param {Node} value */
const isInert = (value) =>
  isFunction(value) ||
  nodesIn(value, (node) => !isFunction(node)).every(
    ({ type }) => !/Call|New|Await|Member|Spread|Declarator/.test(type),
  );

/**
 * A script whose top level does the shuffling becomes `rerun()`, which gives its lists.
 * @param {Node} tree
 * @param {string} code
 * @returns {Piece[]}
 */
function asFunction(tree, code) {
  /** @type {Node[]} */
  const body = tree.body;
  const functions = [...functionsByName(tree)];
  const mentions = (/** @type {Node} */ root, /** @type {(name: string) => boolean} */ test) =>
    nodesIn(root).some(({ name }) => name && test(name));
  const helpers = functions.filter(([, nodes]) => mentions(nodes[0], (n) => DRAWS.test(n)));
  const draws = (/** @type {Node} */ node) =>
    mentions(node, (name) => DRAWS.test(name) || helpers.some(([helper]) => helper === name));
  const rearranges = (/** @type {Node} */ root) =>
    nodesIn(root).some(
      ({ callee, operator, left }) =>
        /^(sort|toSorted|splice|swap)$/.test(callee?.name ?? keyOf(callee ?? {}) ?? "") ||
        (operator === "=" && (left.computed || left.elements?.[0]?.computed)),
    );
  const shuffles = (/** @type {Node} */ node) => draws(node) && rearranges(node);
  const isModule = nodesIn(tree).some(({ type }) => /^(Import|Export|Await)/.test(type));
  const outside = nodesIn(tree, (node) => !isFunction(node));
  const isScript = outside.some((node) => /^(For|While|Call)/.test(node.type) && shuffles(node));
  if (isModule || !isScript || functions.some(([, nodes]) => nodes.some(shuffles))) return [];
  const lists = body.flatMap(boundBy);
  return [
    ["function rerun() {", 0],
    [code, 0],
    [`\n;return { ${[...new Set(lists)]} }; }`, code.length],
  ];
}
