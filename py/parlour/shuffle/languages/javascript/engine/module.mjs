// Runs the top level of a script or a module, and keeps a way into its scope.

import { explained, FILE, Missing } from "./errors.mjs";
import { missing } from "./missing.mjs";
import { lineStarts } from "./places.mjs";
import { asCall, asScript, DEFAULT } from "./script.mjs";
import { parse, readSource } from "./syntax.mjs";
import { boundBy, isFunction, localsOf, nodesIn, pathOf, rootOf } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {import("./syntax.mjs").Host} Host */
/**
 * @typedef {object} Stage
 * @property {boolean} loading
 * @property {number} uses of stand-ins, while loading
 * @property {string[]} missing the modules that could not be imported
 * @property {[line: number, reason: string][]} skipped statements of the top level
 * @property {WeakSet<object>} imported
 * @property {string} [used] why the stand-in that was used last is missing
 * @property {(value: unknown, name: string) => void} [see] watches the lists that functions hold
 */
/** @typedef {Awaited<ReturnType<typeof loadModule>>} Module */

const PAGE_NAMES = ["document", "localStorage", "alert", "addEventListener", "$", "React"];
const MADE_UP = 1e9; // the mark of a function that has no syntax
let modulesLoaded = 0;

/**
 * A statement of the top level is skipped if it lacks something, or fails once one has.
 * @param {string} source
 * @param {Host} host
 */
export async function loadModule(source, host) {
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
  const stage = { loading: true, uses: 0, missing: [], skipped: [], imported: new WeakSet() };
  /** @type {(error: any, offset: number) => unknown} */
  const __skip = (error, offset) => {
    const lacks = error instanceof Missing || /not defined|find variable/.test(error?.message);
    if (!lacks && !error?.syscall && !stage.used && stage.skipped.length === 0) throw error;
    const { message } = explain(error);
    stage.skipped.push([syntax.lineAt(offset), message]);
    return missing("skipped", message, stage);
  };
  const hooks = {
    __skip,
    __try(/** @type {() => unknown} */ value, /** @type {number} */ offset) {
      try {
        return value();
      } catch (error) {
        return __skip(error, offset);
      }
    },
    __see(/** @type {unknown} */ value, /** @type {string} */ name) {
      stage.see?.(value, name);
      return value;
    },
  };
  const module = { exports: {} };
  const declared = tree.body.flatMap(boundBy);
  /** @type {Record<string, unknown>} */
  const given = { ...surroundings(host, module, stage), ...(await importsOf(tree, host, stage)) };
  const owners = undeclaredOwners(tree, [...declared, ...Object.keys(given)]);
  const assigned = assignedPaths(tree).filter((path) => !path.includes("."));
  const names = [...new Set([...declared, ...owners, ...assigned, DEFAULT])];
  const absent = absentGlobals(tree, [...names, ...Object.keys(given)]);
  for (const name of absent) given[name] = missing(name, `${name} is not defined`, stage);
  const tag = `@${++modulesLoaded}:`;
  const script = [
    `(function (${Object.keys({ ...given, ...hooks })}) { let ${DEFAULT};`,
    ...owners.map((name) => `function ${name}() { /*${tag}${MADE_UP}*/ }`),
    `return (async function () { ${asScript(code, tree, tag)}`,
    `\n;return function () { return eval(arguments[0]); }; }).call(exports); })`,
    `\n//# sourceURL=${FILE}`,
  ];
  /** @type {(text: string) => any} */
  let inScope;
  try {
    // biome-ignore lint/security/noGlobalEval: running the user's code is the job
    inScope = await globalThis.eval(script.join(""))(...Object.values({ ...given, ...hooks }));
  } catch (error) {
    throw explain(error);
  } finally {
    stage.loading = false;
  }
  // Below the source's last line, so that an error in it is not blamed on the source.
  const evaluateAsIs = (/** @type {string} */ text) =>
    inScope(`${"\n".repeat(starts.length)}(${text})`);
  const evaluate = (/** @type {string} */ text) => evaluateAsIs(asCall(text, parse(text, host)));
  /** @type {Map<string, (value?: unknown) => any>} */
  const accessors = new Map();
  /** @type {(text: string, value?: unknown) => any} undefined if it fails */
  const access = (text, value) => {
    try {
      if (!accessors.has(text)) accessors.set(text, inScope(`(__value) => ${text}`));
      return accessors.get(text)?.(value);
    } catch {
      return undefined;
    }
  };
  const peek = (/** @type {string} */ path) => access(path);
  const marks = new RegExp(`(?<=/\\*${tag})\\d+`, "g");
  /** @type {Map<unknown, number | undefined>} */
  const marked = new Map();
  return {
    source,
    syntax,
    stage,
    /** What its top level declares or assigns. */
    names,
    /** Classes that it adds methods to, and that had to be made up. */
    owners,
    /** The globals of a web page or of other scripts, which it is given stand-ins for. */
    absent,
    evaluate,
    evaluateAsIs,
    explain,
    peek,
    /** @type {(name: string, value: unknown) => boolean} false for a constant */
    set: (name, value) => access(`(${name} = __value, true)`, value) === true,
    /** @type {(value: any) => any} where a function is among the tree's `definitionsIn`, if at all */
    markOf(value) {
      if (typeof value === "function" && !marked.has(value)) {
        const found = Function.prototype.toString.call(value).match(marks)?.map(Number);
        marked.set(value, found && Math.min(...found));
      }
      return marked.get(value);
    },
    exports() {
      const names = tree.body.flatMap(exportedNames);
      const entries = names.map((/** @type {string[]} */ [name, local]) => [name, peek(local)]);
      return names.length > 0 ? Object.fromEntries(entries) : namespaceOf(module.exports);
    },
  };
}

/**
 * A web page's names, and undefined ones that the top level uses as a library: `io()`, `PIXI.Text`.
 * @param {Node} tree
 * @param {string[]} known
 * @returns {string[]}
 */
function absentGlobals(tree, known) {
  const locals = localsOf(tree);
  const outside = nodesIn(tree, (node) => !isFunction(node) && node.type !== "ClassBody");
  const tested = nodesIn(tree).flatMap((n) => (n.operator === "typeof" ? n.argument.name : []));
  const used = outside.flatMap(
    (node) => (node.callee ?? node.object ?? node.superClass)?.name ?? [],
  );
  const defined = nodesIn(tree).flatMap((node) => [
    node.id?.name,
    node.left?.name,
    node.param?.name,
  ]);
  const libraries = used.filter(
    (name) => ![...tested, ...defined].includes(name) && !locals.has(name),
  );
  const names = new Set([...PAGE_NAMES, ...libraries]);
  return [...names].filter((name) => !known.includes(name) && !(name in globalThis));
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
  const require = (/** @type {string} */ name) => {
    try {
      return noted(host.require(name), stage);
    } catch (error) {
      stage.missing.push(name);
      return notImported(name, error, stage);
    }
  };
  const __filename = host.file ?? FILE;
  return {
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

/** @type {(value: any, stage: Stage) => any} */
function noted(value, stage) {
  if (Object(value) === value && !Array.isArray(value)) stage.imported.add(value);
  return value;
}

/**
 * A timer that resolves a promise is a pause for the players' sake. Even one of 0 would last
 * 1 to 4 ms, at each swap of each trial.
 * @type {(then: Function, delay?: number, ...rest: unknown[]) => unknown}
 */
function withoutPauses(then, delay, ...rest) {
  const isPause = !then?.name && /native code|\bres(olve)?\(/.test(String(then));
  return isPause ? nextTask(() => then(...rest)) : setTimeout(then, delay, ...rest);
}

/** @type {(() => void)[]} */
const waiting = [];
/** @type {MessageChannel | undefined} */
let tasks;

/** @type {(run: () => void) => unknown} */
const nextTask =
  Reflect.get(globalThis, "setImmediate") ??
  ((run) => {
    tasks ??= new MessageChannel();
    tasks.port1.onmessage ??= () => waiting.shift()?.();
    tasks.port2.postMessage(waiting.push(run));
  });

/**
 * @param {string} name
 * @param {any} error
 * @param {Stage} stage
 */
const notImported = (name, error, stage) =>
  missing(name, `"${name}" could not be imported: ${String(error?.message).split("\n")[0]}`, stage);

/**
 * @param {Node} tree
 * @param {Host} host
 * @param {Stage} stage
 */
export async function importsOf(tree, host, stage) {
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
      values[local.name] = noted(value, stage) ?? notImported(source.value, lacking, stage);
    }
  }
  return values;
}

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
const assignedPaths = (tree) =>
  tree.body.flatMap((/** @type {Node} */ { expression }) =>
    expression?.operator === "=" ? (pathOf(expression.left) ?? []) : [],
  );

/**
 * The `Deck` of a `Deck.prototype.shuffle = …` that was pasted alone.
 * @param {Node} tree
 * @param {string[]} declared
 */
function undeclaredOwners(tree, declared) {
  const paths = assignedPaths(tree);
  const known = [...declared, ...paths, "this"];
  const roots = new Set(paths.map(rootOf));
  return [...roots].filter((name) => !known.includes(name) && !(name in globalThis));
}
