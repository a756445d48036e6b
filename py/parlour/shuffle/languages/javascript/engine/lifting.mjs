// Brings within a call's reach a shuffle that has no name at the top level: one that is written
// inside another function, or a script's own loop. Copies of its parts are added after the code.

import {
  boundBy,
  isFunction,
  keyOf,
  localsOf,
  namesShuffle,
  nodesIn,
  variablesIn,
} from "./tree.mjs";
import { functionsByName, listsIn, Usage } from "./usage.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {[text: string, from: number]} Piece `from` is where it stands in the code */

/**
 * @param {Node} tree
 * @param {string} code
 * @returns {Piece[]} nothing, if the code has a shuffle that can be called as it is
 */
export function liftedFrom(tree, code) {
  const outside = nodesIn(tree, (node) => !isFunction(node));
  const named = [...functionsByName(tree)].filter(([name]) => namesShuffle(name));
  if (named.length === 0) return asFunction(tree, code);
  if (named.some(([, nodes]) => nodes.some((node) => outside.includes(node)))) return [];
  /** @type {Map<string, Piece[]>} */
  let lifted = new Map();
  for (const [name, [node, ...namesakes]] of named) {
    const more = new Map(lifted);
    if (namesakes.length === 0 && lift(name, node, more, tree, code)) lifted = more;
  }
  return [...lifted.values()].flat();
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
  const functions = functionsByName(tree);
  const shuffles = (/** @type {Node} */ node) => {
    const usage = new Usage({ params: [], ...node }, functions);
    return usage.draws && usage.rearranges;
  };
  const isModule = body.some(({ type }) => /^(Import|Export)/.test(type));
  const isPlain = !nodesIn(tree).some(({ type }) => type === "AwaitExpression");
  const outside = nodesIn(tree, (node) => !isFunction(node));
  const draws = outside.some((node) => node.callee && shuffles({ ...node, type: "Call" }));
  const loops = outside.some((node) => /^(For|While)/.test(node.type) && shuffles(node));
  if (isModule || !isPlain || !(draws || loops) || [...functions.values()].flat().some(shuffles))
    return [];
  const lists = body.flatMap(boundBy).filter((name) => listsIn(tree).includes(name));
  return [
    ["function rerun() {", 0],
    [code, 0],
    [`\n;return { ${[...new Set(lists)]} }; }`, code.length],
  ];
}
