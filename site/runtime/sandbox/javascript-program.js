// Finds the shuffle in a visitor's JavaScript, and says at which line an error arose.

import { parse } from "acorn";
import { Problem } from "../problem.js";

const FILE = "visitor-shuffle.js";
const LINE_IN_STACK = /visitor-shuffle\.js:(\d+)/;
const DEFAULT = "defaultExport";
const LONGEST_MESSAGE = 300;

/**
 * Runs the top level of a script or a module.
 * @param {string} source
 * @returns {Function} `shuffle`, or failing that the one function that can be meant
 */
export function loadShuffle(source) {
  const { body } = syntaxTree(source);
  const names = body.flatMap(declaredNames).join();
  // All on the source's first line, so that line numbers stay true.
  const opening = `(function (module, exports) { let ${DEFAULT}; return (function () { `;
  const closing = `\n;return {${DEFAULT}, ${names}}; })(); })\n//# sourceURL=${FILE}`;
  const module = { exports: {} };
  // biome-ignore lint/security/noGlobalEval: running the visitor's code is this sandbox's job
  const run = globalThis.eval(opening + withoutExports(source, body) + closing);
  const declared = run(module, module.exports);
  const exported =
    typeof module.exports === "function" ? { [DEFAULT]: module.exports } : module.exports;
  // Golfers assign to `shuffle` without declaring it.
  return theShuffle({ shuffle: Reflect.get(globalThis, "shuffle"), ...declared, ...exported });
}

/**
 * @param {unknown} error whatever the code threw
 * @returns {Problem}
 */
export function explained(error) {
  if (error instanceof Problem) return error;
  const stack = error instanceof Error ? String(error.stack) : "";
  return atLine(describe(error), Number(LINE_IN_STACK.exec(stack)?.[1]) || null);
}

/** @param {unknown} error */
function describe(error) {
  if (!(error instanceof Error) && typeof error === "object") return "the code threw an object";
  const text = String(error);
  const tooDeep = /call stack size|too much recursion/.test(text);
  return tooDeep ? "the calls go too deep; does the recursion stop?" : text;
}

/**
 * @param {string} message
 * @param {number | null} line
 */
function atLine(message, line) {
  const text = (line ? `line ${line}: ` : "") + message.slice(0, LONGEST_MESSAGE);
  return new Problem([{ text, line }]);
}

/** @param {string} source */
function syntaxTree(source) {
  const options = /** @type {const} */ ({ allowImportExportEverywhere: true, locations: true });
  try {
    return parse(source, { ecmaVersion: "latest", ...options });
  } catch (/** @type {any} */ error) {
    const message = error.message.replace(/ \(\d+:\d+\)$/, "");
    throw atLine(`SyntaxError: ${message}`, error.loc?.line ?? null);
  }
}

/**
 * @param {import("acorn").AnyNode | null | undefined} node
 * @returns {string[]}
 */
function declaredNames(node) {
  switch (node?.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return declaredNames(node.declaration);
    case "FunctionDeclaration":
      return node.id ? [node.id.name] : [];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => (id.type === "Identifier" ? [id.name] : []));
    default:
      return [];
  }
}

/**
 * A module as a script, with every line where it was.
 * @param {string} source
 * @param {import("acorn").Program["body"]} body
 */
function withoutExports(source, body) {
  let script = source;
  for (const node of body.toReversed()) {
    if (node.type === "ImportDeclaration" || node.type === "ExportAllDeclaration") {
      throw atLine(
        "nothing can be imported here: paste in what it needs",
        node.loc?.start.line ?? null,
      );
    }
    if (node.type !== "ExportNamedDeclaration" && node.type !== "ExportDefaultDeclaration")
      continue;
    const end = node.declaration?.start ?? node.end;
    const unnamed = node.type === "ExportDefaultDeclaration" && declaredNames(node).length === 0;
    const lineBreaks = source.slice(node.start, end).replace(/[^\n]/g, "");
    script = `${script.slice(0, node.start)};${unnamed ? `${DEFAULT} =` : ""}${lineBreaks}${script.slice(end)}`;
  }
  return script;
}

/** @param {Record<string, unknown>} found */
function theShuffle(found) {
  const functions = Object.keys(found).filter((name) => typeof found[name] === "function");
  const guesses = [/^shuffle$/, new RegExp(`^${DEFAULT}$`), /shuffle/i, /^(?!rand$|swap$)/];
  const names = guesses.map((guess) => functions.filter((name) => guess.test(name)));
  const candidates = names.find((list) => list.length > 0) ?? [];
  if (candidates.length === 1) return /** @type {Function} */ (found[candidates[0]]);
  const seen = candidates.length > 0 ? `; found ${candidates.slice(0, 5).join(", ")}` : "";
  throw new Problem(`the code must define a function shuffle(deck)${seen}`);
}
