// A module as the body of a function, with every line where it was.
//
// Each function gets a comment, by which its syntax is found again from its value. A list that a
// function holds goes through `__see`, so that a tried call can be watched. A statement of the top
// level that fails goes to `__skip`.

import { edited, privateNamesOpened } from "./syntax.mjs";
import { boundBy, definitionsIn, isFunction, keyOf, nodesIn, pathOf } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {[start: number, end: number, text: string]} Edit */

export const DEFAULT = "defaultExport";

/**
 * @param {string} code
 * @param {Node} tree
 * @param {string} tag tells this module's functions from another's
 * @param {Node} [only] one statement
 */
export function asScript(code, tree, tag, only) {
  const root = only ?? tree;
  const wrappings = [...(root === tree ? tree.body.flatMap(guards) : []), ...watches(root)];
  const [openings, closings] = editsFor(wrappings);
  /** @type {Edit[]} */
  const marks = definitionsIn(root).map(({ body }, at) => [
    body.start,
    body.start,
    `/*${tag}${at}*/`,
  ]);
  const edits = [...closings, ...marks, ...openings, ...withoutModules(code, root)];
  edits.push(...privateNamesOpened(root, code));
  const text = edited(code.slice(0, root.end), edits);
  return only ? text.slice(only.start) : text + code.slice(root.end);
}

/**
 * A call's code, in which a list that is written out can be watched too.
 * @param {string} code
 * @param {Node} tree
 */
export function asCall(code, tree) {
  const lists = watches(tree).filter(([node]) => /^(Array|Object)Expression/.test(node.type));
  const [openings, closings] = editsFor(lists);
  return edited(code, [...closings, ...openings, ...privateNamesOpened(tree, code)]);
}

/**
 * @param {[Node, string, string][]} wrappings from the outside in
 * @returns {Edit[][]} what opens them, and what closes them
 */
const editsFor = (wrappings) => [
  wrappings.map(([node, before]) => [node.start, node.start, before]),
  [...wrappings].reverse().map(([node, , after]) => [node.end, node.end, after]),
];

/**
 * @param {Node} statement of the top level
 * @returns {[Node, string, string][]}
 */
function guards(statement) {
  const { declarations } = statement.declaration ?? statement;
  if (/Statement$/.test(statement.type) && !statement.directive) {
    return [[statement, ";try {", `} catch (error) { __skip(error, ${statement.start}); }`]];
  }
  const runsCode = (/** @type {Node} */ init) => {
    const types = nodesIn(init, (node) => !isFunction(node)).map(({ type }) => type);
    return (
      !isFunction(init) && /Call|New|Member/.test(`${types}`) && !/Await|Class/.test(`${types}`)
    );
  };
  return (declarations ?? [])
    .filter((/** @type {Node} */ { init }) => init && runsCode(init))
    .map((/** @type {Node} */ { init }) => [init, "__try(() => (", `), ${statement.start})`]);
}

/**
 * @param {Node} root
 * @returns {[Node, string, string][]}
 */
function watches(root) {
  const isWritten = (/** @type {Node} */ node) => /^(Array|Object)Expression/.test(node?.type);
  const mayBeList = (/** @type {Node} */ node) =>
    /^(Array|Object|Call|New|Member)Expression|Identifier/.test(node?.type) &&
    !(node.computed || /^Math\.|^eval$/.test(pathOf(node.callee) ?? ""));
  return nodesIn(root).flatMap((node) => {
    const isListed = /^Object\.(keys|values|entries)$/.test(pathOf(node.callee) ?? "");
    const held = [
      node.type === "VariableDeclarator" && node.init,
      /^(For(In|Of)Statement|AssignmentPattern)$/.test(node.type) && node.right,
      node.operator === "=" && pathOf(node.left) && node.right,
      ...[node.object, ...(node.arguments ?? [])].filter((part) => isListed || isWritten(part)),
    ];
    return held.filter(mayBeList).map((value) => {
      const name =
        node.id?.name ??
        value.name ??
        keyOf(value) ??
        node.left?.name ??
        keyOf(node.left ?? {}) ??
        "";
      return /** @type {[Node, string, string]} */ ([value, " __see(", `, "${name}")`]);
    });
  });
}

/**
 * Takes out `import` and `export`. A constant that holds a function can be set, for an edit.
 * @param {string} code
 * @param {Node} root
 */
function withoutModules(code, root) {
  /** @type {Edit[]} */
  const edits = [];
  for (const statement of root.type === "Program" ? root.body : []) {
    const { kind, start, declarations } = statement.declaration ?? statement;
    const isCode = (/** @type {Node} */ { init }) =>
      definitionsIn(init).length > 0 && !init.callee?.object;
    if (kind === "const" && declarations.some(isCode))
      edits.push([start, start + kind.length, "let"]);
  }
  for (const node of nodesIn(root)) {
    const { type, start, end, declaration } = node;
    if (type === "ImportExpression") edits.push([start, start, "__"]);
    if (type === "MetaProperty" && node.meta.name === "import") edits.push([start, end, "__meta"]);
    if (!/^(Import|Export\w+)Declaration$/.test(type)) continue;
    if (type === "ExportDefaultDeclaration" && boundBy(node).length === 0) {
      const keywords = /^export\s+default/.exec(code.slice(start, end))?.[0] ?? "";
      edits.push([start, start + keywords.length, `;${DEFAULT} =`], [end, end, ";"]);
    } else {
      const hoisted = type === "ExportDefaultDeclaration" && isHoisted(declaration);
      edits.push([start, declaration?.start ?? end, hoisted ? `;${DEFAULT} = ${hoisted};` : ";"]);
    }
  }
  return edits;
}

/** @param {Node} node */
const isHoisted = (node) => node.type === "FunctionDeclaration" && node.id.name;
