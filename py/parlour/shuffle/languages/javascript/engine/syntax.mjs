// Reads JavaScript or TypeScript as it was pasted: a script, a module, or methods with no class.

import { InputError } from "./errors.mjs";
import { liftedFrom } from "./lifting.mjs";
import { countUpTo, lineFinder } from "./places.mjs";
import { boundBy, definitionsIn, nodesIn } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {{code: string, origin: (offset: number) => number}} Stripped */
/** @typedef {(text: string, parse: (code: string) => Node) => Stripped} StripTypes */
/**
 * @typedef {object} Host What differs between the page and node.
 * @property {(text: string, options: any) => Node} parse acorn's
 * @property {() => StripTypes} typeStripper throws if there is none
 * @property {(name: string) => any} require
 * @property {(name: string) => Promise<any>} import
 * @property {string} [file] the source's path
 * @property {string} [url] the same, as a URL
 */
/**
 * @typedef {object} Syntax
 * @property {string} code JavaScript
 * @property {Node} tree of `code`
 * @property {(offset: number) => number} origin from a place in `code` to one in the source
 * @property {(offset: number) => number} lineAt from a place in `code` to the source's line
 * @property {string[]} lifted the names of the copies at the end of `code`: see lifting.mjs
 * @property {number} ownStatements how many come before those
 * @property {[kind: string, name: string, line: number][]} standIns `StandIn` in Python
 */

/** @typedef {Pick<Syntax, "code" | "tree" | "origin">} Read */

const MAX_SOURCE = 100_000;
const DEEPEST = 150; // Python in a browser cannot read JSON that is nested much deeper
const OPTIONS = {
  ecmaVersion: "latest",
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  checkPrivateFields: false,
};
// Each opens on the source's first line, so that line numbers stay true.
const SURROUNDINGS = [
  ["", ""],
  ["class Pasted { ", "\n}"],
  ["const pasted = { ", "\n}"],
];
const SIGNS_OF_TYPES =
  /[\w)\]?]\s*:\s*[\w{[(]|\w<\w|\b(interface|type|enum|as|private|public|implements)\s|[\])]!|<\/|\/>|^\s*@\w/m;

/**
 * @param {string} source
 * @param {Host} host
 * @returns {Syntax}
 */
export function readSource(source, host) {
  if (source.length > MAX_SOURCE) {
    const limit = MAX_SOURCE.toLocaleString("en");
    throw new InputError(`the code is longer than the limit of ${limit} characters`);
  }
  const text = source.replace(/^#!/, "//");
  const lineOf = lineFinder(text);
  /** @type {{message: string, offset: number}[]} */
  const failures = [];

  /** @type {(strip: StripTypes, text: string) => Read | undefined} */
  function attempt(strip, text) {
    for (const [opening, closing] of SURROUNDINGS) {
      const whole = opening + text + closing;
      let inWhole = (/** @type {number} */ offset) => offset;
      const origin = (/** @type {number} */ offset) =>
        Math.max(0, Math.min(text.length, inWhole(offset) - opening.length));
      try {
        const { code, origin: inText } = strip(whole, (code) => parse(code, host));
        inWhole = inText;
        const tree = parse(code, host);
        if (!isMisread(tree)) return { code, tree, origin };
      } catch (/** @type {any} */ error) {
        failures.push({ message: String(error.message), offset: origin(error.pos ?? 0) });
      }
    }
    return undefined;
  }

  /** @type {Syntax["standIns"]} */
  const standIns = [];
  let syntax = attempt((code) => ({ code, origin: (offset) => offset }), text);
  const isTyped = /\.([cm]?ts|[jt]sx)$/i.test(host.file ?? "");
  if (!syntax && (isTyped || SIGNS_OF_TYPES.test(text))) {
    try {
      syntax = attempt(host.typeStripper(), withoutDecorators(text, standIns));
    } catch (error) {
      // A file that says it is JavaScript more likely has a slip than types.
      if (isTyped || !host.file) throw error;
    }
  }
  if (syntax) {
    const { pieces, unsettled } = liftedFrom(syntax.tree, syntax.code);
    const whole = withLifted(syntax, pieces, host);
    const lineAt = (/** @type {number} */ offset) => lineOf(whole.origin(offset));
    for (const { name, start } of unsettled) standIns.push(["closure", name, lineAt(start)]);
    return { ...whole, lineAt, standIns, ownStatements: syntax.tree.body.length };
  }
  // The reading that got furthest is the one that was meant.
  const [furthest = { message: "these types cannot be read", offset: 0 }] = failures.sort(
    (a, b) => b.offset - a.offset,
  );
  const message = furthest.message
    .split("\n")[0]
    .replace(/^.*transforming \S+ | \(\d+:\d+\)$/g, "");
  const python = /^\s*def \w+\(.*:\s*$/m.test(text) ? "; this looks like Python" : "";
  throw new InputError(`SyntaxError: ${message}${python}`, lineOf(furthest.offset));
}

/**
 * ESTree with `start`, `end` and `line` in the source, counted in characters as Python does.
 * @param {string} source
 * @param {boolean} own whether it is Parlour's own code, whose lines are all 0
 * @param {Host} host
 */
export function treeOf(source, own, host) {
  const tree = own ? parse(source, host) : undefined;
  const origin = (/** @type {number} */ offset) => offset;
  const syntax = tree ? { tree, origin, lineAt: () => 0 } : readSource(source, host);
  for (const [mark, node] of definitionsIn(syntax.tree).entries()) node.mark = mark;
  const pairs = [...source.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((at) => at.index + 1);
  const inCharacters = (/** @type {number} */ offset) => offset - countUpTo(pairs, offset);
  const depths = new Map([[syntax.tree, 0]]);
  // A shorthand property has one node as both its key and its value.
  for (const node of new Set(nodesIn(syntax.tree))) {
    const depth = depths.get(node) ?? 0;
    node.line = syntax.lineAt(node.start);
    if (depth > DEEPEST) throw new InputError("the code is nested too deeply", node.line);
    for (const child of Object.values(node).flat()) depths.set(child, depth + 1);
    const [start, end] = [syntax.origin(node.start), syntax.origin(node.end - 1) + 1];
    Object.assign(node, { start: inCharacters(start), end: inCharacters(end) });
    if (node.regex || node.bigint) node.value = null;
  }
  return syntax.tree;
}

/**
 * @param {Read} syntax
 * @param {import("./lifting.mjs").Piece[]} pieces
 * @param {Host} host
 * @returns {Read & {lifted: string[]}}
 */
function withLifted(syntax, pieces, host) {
  if (pieces.length === 0) return { ...syntax, lifted: [] };
  let code = syntax.code;
  const [starts, origins] = [[0], [0]];
  for (const [text, from] of [["\n;", code.length], ...pieces]) {
    starts.push(code.length);
    origins.push(Number(from));
    code += `\n${text}`;
  }
  const origin = (/** @type {number} */ offset) => {
    const piece = countUpTo(starts, offset) - 1;
    return syntax.origin(origins[piece] + Math.max(0, offset - starts[piece] - Math.sign(piece)));
  };
  const tree = parse(code, host);
  return { code, tree, origin, lifted: tree.body.slice(syntax.tree.body.length).flatMap(boundBy) };
}

/**
 * Blanks out `@Component({ … })`, which tells a framework about a class.
 * @param {string} text
 * @param {Syntax["standIns"]} dropped
 */
function withoutDecorators(text, dropped) {
  const lineOf = lineFinder(text);
  const tokens = /(["'`])(?:\\.|(?!\1)[^\\])*\1|\/\/.*|[()]/g;
  for (const { 0: name, index } of text.matchAll(/(?<=^[ \t]*|[(,] ?|\) )@[\w$.]+/gm)) {
    let end = index + name.length;
    tokens.lastIndex = end;
    for (let depth = 0; depth > 0 || text[end] === "("; end = tokens.lastIndex) {
      const token = tokens.exec(text)?.[0];
      if (!token) return text;
      depth += Number(token === "(") - Number(token === ")");
    }
    dropped.push(["decorator", name.slice(1), lineOf(index)]);
    text = text.slice(0, index) + text.slice(index, end).replace(/./g, " ") + text.slice(end);
  }
  return text;
}

/**
 * @param {string} code
 * @param {Pick<Host, "parse">} host
 * @returns {Node}
 */
export const parse = (code, host) => host.parse(code, OPTIONS);

/**
 * `f<T>(x)` parses as two comparisons, and a method with its brace on the next line as a call.
 * @param {Node} tree
 */
function isMisread(tree) {
  const typeArgument = (/** @type {Node} */ node) =>
    node.operator === ">" && node.left.operator === "<" && node.left.right.type === "Identifier";
  const methodBody = (/** @type {Node} */ node, /** @type {number} */ index) => {
    const before = tree.body[index - 1];
    const isCall = before?.expression?.callee?.type === "Identifier";
    return node.type === "BlockStatement" && isCall && before.end === before.expression.end;
  };
  return tree.body.some(methodBody) || nodesIn(tree).some(typeArgument);
}

/**
 * Text with parts replaced, and every line where it was.
 * @param {string} text
 * @param {[start: number, end: number, replacement: string][]} edits
 */
export function edited(text, edits) {
  let result = "";
  let done = 0;
  for (const [start, end, replacement] of [...edits].sort((a, b) => a[0] - b[0])) {
    result += text.slice(done, start) + replacement + text.slice(start, end).replace(/[^\n]/g, "");
    done = end;
  }
  return result + text.slice(done);
}

/**
 * Turns `#cards` into an ordinary property of that name, so that a call can reach it.
 * @param {Node} tree
 * @param {string} code
 * @returns {[number, number, string][]}
 */
export function privateNamesOpened(tree, code) {
  return nodesIn(tree).flatMap((node) => {
    const name = node.property ?? node.key ?? node.left;
    if (name?.type !== "PrivateIdentifier") return [];
    if (!node.property) return [[name.start, name.end, `"#${name.name}"`]];
    const start = node.optional ? name.start : code.lastIndexOf(".", name.start);
    return [[start, name.end, `["#${name.name}"]`]];
  });
}
