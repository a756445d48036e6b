// Runs the top level of a script or a module, and keeps a way into its scope.

import { explained, FILE } from "./errors.mjs";
import { missing } from "./missing.mjs";
import { lineStarts } from "./places.mjs";
import { edited, privateNamesOpened, readSource } from "./syntax.mjs";
import { boundBy, nodesIn, pathOf, rootOf } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {import("./syntax.mjs").Host} Host */
/** @typedef {{loading: boolean, missing: string[]}} Stage */
/**
 * @typedef {object} Module
 * @property {import("./syntax.mjs").Syntax} syntax
 * @property {string[]} names what its top level declares or assigns
 * @property {string[]} owners classes that it adds methods to, and that had to be made up
 * @property {string[]} standIns the names of a web page that it is given stand-ins for
 * @property {string[]} missing the modules that could not be imported
 * @property {(code: string) => any} evaluate an expression, in its scope
 * @property {(path: string) => any} peek the same, but undefined if that fails
 * @property {() => any} exports
 * @property {(error: unknown) => import("./errors.mjs").InputError} explain
 */

export const DEFAULT = "defaultExport";
const DISPLAY = ["document", "localStorage", "alert"]; // a shuffle may well draw its cards
const PAGE_NAMES = [...DISPLAY, "addEventListener", "$", "React"];
const MOST_ABSENT = 20;

/**
 * @param {string} source
 * @param {Host} host
 * @param {string[]} [absent] globals of other scripts, which the top level has been found to use
 * @returns {Promise<Module>}
 */
export async function loadModule(source, host, absent = []) {
  const syntax = readSource(source, host);
  const { code, tree } = syntax;
  const starts = lineStarts(code);
  const explain = (/** @type {unknown} */ error) =>
    explained(error, (line) => {
      if (line > starts.length) return null;
      return syntax.lineAt(
        starts[line - 1] + Math.max(0, code.slice(starts[line - 1]).search(/\S/)),
      );
    });
  /** @type {Stage} */
  const stage = { loading: true, missing: [] };
  const imported = await importsOf(tree, host, stage);
  const module = { exports: {} };
  const declared = tree.body.flatMap(boundBy);
  const given = { ...surroundings(host, module, stage), ...imported };
  for (const name of absent) given[name] = missing(`ReferenceError: ${name} is not defined`, stage);
  const owners = undeclaredOwners(tree, [...declared, ...Object.keys(given)]);
  const script = [
    `(function (${Object.keys(given)}) { let ${DEFAULT};`,
    ...owners.map((name) => `function ${name}() {}`),
    `return (async function () { ${asScript(code, tree)}`,
    `\n;return function () { return eval(arguments[0]); }; }).call(exports); })`,
    `\n//# sourceURL=${FILE}`,
  ];
  let inScope;
  try {
    // biome-ignore lint/security/noGlobalEval: running the user's code is the job
    inScope = await globalThis.eval(script.join(""))(...Object.values(given));
  } catch (error) {
    const name = absent.length < MOST_ABSENT && absentGlobal(error, tree);
    if (name) return loadModule(source, host, [...absent, name]);
    throw explain(error);
  } finally {
    stage.loading = false;
  }
  // Below the source's last line, so that an error in it is not blamed on the source.
  const evaluate = (/** @type {string} */ text) =>
    inScope(`${"\n".repeat(starts.length)}(${text})`);
  const peek = (/** @type {string} */ path) => {
    try {
      return evaluate(path.replace(/\.(#\w+)/g, '["$1"]'));
    } catch {
      return undefined;
    }
  };
  const exports = () => {
    const names = tree.body.flatMap(exportedNames);
    const entries = names.map((/** @type {string[]} */ [name, local]) => [name, peek(local)]);
    return names.length > 0 ? Object.fromEntries(entries) : namespaceOf(module.exports);
  };
  const assigned = assignedPaths(tree).filter((path) => !path.includes("."));
  const names = [...new Set([...declared, ...owners, ...assigned, DEFAULT])];
  const standIns = [...PAGE_NAMES.filter((name) => name in given), ...absent];
  return {
    syntax,
    names,
    owners,
    standIns,
    missing: stage.missing,
    evaluate,
    peek,
    exports,
    explain,
  };
}

/**
 * The undefined name that this error is about, if it is used as a library is: `io()`, `PIXI.Text`.
 * @param {unknown} error
 * @param {Node} tree
 */
function absentGlobal(error, tree) {
  const words = error instanceof ReferenceError ? error.message : "";
  const name = /^[\w$]+(?= is not defined)|(?<=find variable: ).+/.exec(words)?.[0];
  const isUsed = (/** @type {Node} */ node) =>
    [node.callee, node.object, node.superClass, ...(node.arguments ?? [])].some(
      (part) => part?.name === name,
    );
  return name && nodesIn(tree).some(isUsed) && name;
}

/**
 * What `import` sees of a CommonJS module.
 * @param {any} exports
 */
export const namespaceOf = (exports) =>
  exports?.__esModule ? exports : { ...exports, default: exports };

/**
 * @param {Host} host
 * @param {{exports: object}} module
 * @param {Stage} stage
 * @returns {Record<string, unknown>}
 */
function surroundings(host, module, stage) {
  const absent = PAGE_NAMES.filter((name) => !(name in globalThis)).map((name) => [
    name,
    missing(
      `${name} is not there, since the shuffle runs outside any web page`,
      stage,
      DISPLAY.includes(name),
    ),
  ]);
  const require = (/** @type {string} */ name) => {
    try {
      return host.require(name);
    } catch (error) {
      stage.missing.push(name);
      return notImported(name, error, stage);
    }
  };
  const __filename = host.file ?? FILE;
  return {
    ...Object.fromEntries(absent),
    // Not globals, since libraries test for them to learn where they run.
    window: globalThis,
    self: globalThis,
    global: globalThis,
    setTimeout: withoutPauses,
    module,
    exports: module.exports,
    require: Object.assign(require, host.require),
    __filename,
    __dirname: __filename.replace(/[\\/]?[^\\/]*$/, ""),
    __import: host.import,
    __meta: { url: host.url, env: {} },
  };
}

/**
 * A timer that only resolves a promise is a pause for the players' sake.
 * @type {(then: Function, delay?: number, ...rest: unknown[]) => unknown}
 */
const withoutPauses = (then, delay, ...rest) =>
  setTimeout(then, !then?.name && /native code/.test(String(then)) ? 0 : delay, ...rest);

/**
 * @param {string} name
 * @param {any} error
 * @param {Stage} stage
 */
const notImported = (name, error, stage) =>
  missing(`"${name}" could not be imported: ${String(error?.message).split("\n")[0]}`, stage);

/**
 * @param {Node} tree
 * @param {Host} host
 * @param {Stage} stage
 */
async function importsOf(tree, host, stage) {
  /** @type {Record<string, unknown>} */
  const values = {};
  for (const { type, source, specifiers } of tree.body) {
    if (type !== "ImportDeclaration") continue;
    const from = await host.import(source.value).catch((error) => {
      stage.missing.push(source.value);
      return notImported(source.value, error, stage);
    });
    for (const { type, local, imported } of specifiers) {
      const name = imported?.name ?? imported?.value ?? "default";
      const value =
        type === "ImportNamespaceSpecifier" ? from : (from[name] ?? from.default?.[name]);
      const lacking = new Error(`${name} is not among its exports here`);
      values[local.name] = value ?? notImported(source.value, lacking, stage);
    }
  }
  return values;
}

/**
 * A module as the body of a function, with every line where it was.
 * @param {string} code
 * @param {Node} tree
 */
function asScript(code, tree) {
  const edits = privateNamesOpened(tree, code);
  for (const node of nodesIn(tree)) {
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
  return edited(code, edits);
}

/** @param {Node} node */
const isHoisted = (node) => node.type === "FunctionDeclaration" && node.id.name;

/**
 * @param {Node} node
 * @returns {string[][]} each exported name, with its name inside the module
 */
function exportedNames(node) {
  if (node.type === "ExportDefaultDeclaration") return [["default", boundBy(node)[0] ?? DEFAULT]];
  if (node.type !== "ExportNamedDeclaration" || node.source) return [];
  const listed = node.specifiers.map((/** @type {Node} */ s) => [s.exported.name, s.local.name]);
  return [...listed, ...boundBy(node).map((name) => [name, name])];
}

/**
 * What the top level assigns to: golfers declare nothing, and old code adds to prototypes.
 * @param {Node} tree
 * @returns {string[]}
 */
export const assignedPaths = (tree) =>
  tree.body.flatMap((/** @type {Node} */ { expression }) =>
    expression?.operator === "=" ? (pathOf(expression.left) ?? []) : [],
  );

/**
 * The `Deck` of a `Deck.prototype.shuffle = …` that was pasted alone.
 * @param {Node} tree
 * @param {string[]} declared
 */
export function undeclaredOwners(tree, declared) {
  const paths = assignedPaths(tree);
  const known = [...declared, ...paths, "this"];
  const roots = new Set(paths.map(rootOf));
  return [...roots].filter((name) => !known.includes(name) && !(name in globalThis));
}
