// Small questions about an ESTree syntax tree.

/** @typedef {any} Node */

/**
 * A node and all below it, in the order of the text.
 * @param {Node} root
 * @param {(node: Node) => boolean} [enters] whether to look inside a node below the root
 * @returns {Node[]}
 */
export function nodesIn(root, enters = () => true) {
  const found = [];
  const waiting = [root];
  while (waiting.length > 0) {
    const node = waiting.pop();
    found.push(node);
    if (node !== root && !enters(node)) continue;
    const children = Object.values(node).flat();
    for (const child of children.reverse()) if (child?.type) waiting.push(child);
  }
  return found;
}

/** @param {Node} node */
export const isFunction = (node) => /Function/.test(node?.type ?? "");

/** The functions and classes, each of which is known by its place here. @param {Node} root */
export const definitionsIn = (root) =>
  nodesIn(root).filter((node) => isFunction(node) || /^Class(Decl|Expr)/.test(node.type));

/**
 * The name after a dot, or before the colon or brackets of a property.
 * @param {Node} node
 * @returns {string | undefined}
 */
export function keyOf(node) {
  const key = node.property ?? node.key;
  if (key?.type === "PrivateIdentifier") return `#${key.name}`;
  if (node.computed && key) return /^#\w+$/.test(key.value) ? key.value : undefined;
  return key?.name ?? key?.value;
}

/**
 * `this.state.cards` as text, or nothing if the node is more than names and dots.
 * @param {Node} node
 * @returns {string | undefined}
 */
export function pathOf(node) {
  if (node?.type === "ThisExpression") return "this";
  if (node?.type === "ChainExpression") return pathOf(node.expression);
  if (node?.type !== "MemberExpression") return node?.type === "Identifier" ? node.name : undefined;
  const [object, key] = [pathOf(node.object), keyOf(node)];
  return object && key && `${object}.${key}`;
}

/** @param {string} path */
export const rootOf = (path) => path.split(".")[0];

/**
 * The names that a pattern or a declaration binds.
 * @param {Node} node
 * @returns {string[]}
 */
export function boundBy(node) {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return /Declaration$/.test(node.declaration?.type) ? boundBy(node.declaration) : [];
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "VariableDeclarator":
      return boundBy(node.id);
    case "VariableDeclaration":
    case "ObjectPattern":
    case "ArrayPattern":
      return (node.declarations ?? node.properties ?? node.elements).flatMap(boundBy);
    case "Property":
    case "AssignmentPattern":
    case "RestElement":
      return boundBy(node.value ?? node.left ?? node.argument);
    default:
      return [];
  }
}

/**
 * Every name that is declared somewhere inside a function.
 * @param {Node} node
 */
export function localsOf(node) {
  const inner = nodesIn(node).flatMap((child) => [
    ...(child.params ?? []),
    ...(child.type === "VariableDeclarator" ? [child] : []),
  ]);
  return new Set(inner.flatMap(boundBy));
}

/**
 * The identifiers that are variables, and not the names of properties.
 * @param {Node} root
 * @returns {Node[]}
 */
export function variablesIn(root) {
  const nodes = nodesIn(root);
  const keys = new Set(
    nodes.flatMap((n) => (n.computed || n.shorthand ? [] : [n.property, n.key])),
  );
  return nodes.filter((node) => node.type === "Identifier" && !keys.has(node));
}

const SHUFFLE =
  /shuffl|^(mix|scramble|randomi[sz]e|permute|fisher|knuth|mischen|melang|baraj|embaralh)/i;
const ABOUT_A_SHUFFLE =
  /^(test|check|verify|assert|is|can|should|on|handle|animate|render|use|set|toggle|un)[A-Z_s]/;

/** @param {string} name */
export const namesShuffle = (name) => SHUFFLE.test(name) && !ABOUT_A_SHUFFLE.test(name);
