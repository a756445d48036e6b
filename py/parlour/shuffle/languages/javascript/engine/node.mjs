// Runs in the user's node, started by ../node.py. A request is a line of JSON on standard input.
// A reply is a line that follows a mark; any other output is what the code printed.

import crypto from "node:crypto";
import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import readline from "node:readline";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { Engine } from "./engine.mjs";
import { InputError } from "./errors.mjs";
import { loadModule, namespaceOf } from "./module.mjs";
import { withEsbuild, withNode, withSucrase, withTypeScript } from "./typescript.mjs";

const process = Reflect.get(globalThis, "process");
const [mark, entry] = process.argv.splice(2);
const ENDINGS = ["", ".ts", ".js", ".tsx", ".jsx", ".mjs", ".cjs", "/index.ts", "/index.js"];
const ours = Module.createRequire(import.meta.url);
const theirs = Module.createRequire(entry);

/**
 * @template T
 * @param {(() => T)[]} ways
 * @param {string} otherwise
 * @returns {T} from the first way that gives something
 */
function firstOf(ways, otherwise) {
  for (const way of ways) {
    try {
      const found = way();
      if (found) return found;
    } catch {
      // It is not installed.
    }
  }
  throw new InputError(otherwise);
}

// Node carries acorn for its own use, so the wheel needs no copy.
const acorn = () =>
  firstOf(
    [
      () => ours("internal/deps/acorn/acorn/dist/acorn"),
      () => theirs("acorn"),
      () => ours("acorn"),
    ],
    "this node has no parser that Parlour can use; run `npm install --save-dev acorn`",
  );

const typeStripper = () =>
  firstOf(
    [
      () => withSucrase(theirs("sucrase")),
      () => theirs("typescript").transpileModule && withTypeScript(theirs("typescript")),
      () => Module.stripTypeScriptTypes && withNode(Module.stripTypeScriptTypes),
      () => withEsbuild(theirs("esbuild")),
      () => withSucrase(ours("sucrase")),
    ],
    `node ${process.version} cannot read TypeScript: use node 22.13 or later, ` +
      "or run `npm install --save-dev sucrase` in the file's project",
  );

/** @type {Map<string, Promise<any>>} */
const bundled = new Map();
/** @type {Set<string>} */
const loading = new Set([entry]);

/**
 * @param {string} file
 * @returns {import("./syntax.mjs").Host}
 */
function hostFor(file) {
  const require = Module.createRequire(file);
  // An `import()` that is compiled as part of the file finds the packages that the file finds.
  const importer = new Module(file);
  importer._compile("module.exports = (name) => import(name);", file);

  /** @param {string} name */
  async function load(name) {
    const found = name.startsWith(".") && neighbour(file, name);
    try {
      return await importer.exports(found ? pathToFileURL(found).href : name);
    } catch (error) {
      if (!found || found.endsWith(".json")) return namespaceOf(require(name));
      if (loading.has(found)) throw error;
      return asABundlerWould(found);
    }
  }
  const parse = (/** @type {string} */ text, /** @type {object} */ options) =>
    acorn().parse(text, options);
  return { file, url: pathToFileURL(file).href, parse, typeStripper, require, import: load };
}

/**
 * The file that a relative import means, which may lack its ending or give `.js` for `.ts`.
 * @param {string} file
 * @param {string} name
 * @returns {string | undefined}
 */
function neighbour(file, name) {
  const stem = path.resolve(path.dirname(file), name);
  const files = [...ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, "ts")];
  return files.find((found) => fs.statSync(found, { throwIfNoEntry: false })?.isFile());
}

/** @param {string} file one that node cannot import by itself */
async function asABundlerWould(file) {
  if (!bundled.has(file)) {
    loading.add(file);
    const module = loadModule(fs.readFileSync(file, "utf8"), hostFor(file));
    bundled.set(
      file,
      module.then((loaded) => loaded.exports()).finally(() => loading.delete(file)),
    );
  }
  return bundled.get(file);
}

Object(globalThis).addEventListener ??= () => {}; // as in the page, for `window.addEventListener`
const engine = new Engine(hostFor(entry));
Object.assign(crypto, engine.crypto);
Object.assign(crypto.webcrypto, { getRandomValues: globalThis.crypto.getRandomValues });
Module.syncBuiltinESMExports();

const requests = readline.createInterface({ input: process.stdin });
const write = process.stdout.write.bind(process.stdout);
const exit = process.exit.bind(process);
Object.defineProperty(process, "stdin", { value: new Readable({ read() {} }) });
process.exit = () => {
  throw new Error("the code called process.exit() instead of finishing the shuffle");
};
// What fails in the background, such as a connection, is no part of the shuffle.
process.on("uncaughtException", (/** @type {unknown} */ error) => write(`${error}\n`));

for await (const line of requests) {
  const { name, request } = JSON.parse(line);
  const reply = await engine.answer(name, request);
  const packed = "result" in reply && reply.result instanceof Uint8Array;
  const bytes = packed && Reflect.get(globalThis, "Buffer").from(reply.result).toString("base64");
  write(`${mark}${JSON.stringify(packed ? { bytes } : reply)}\n`);
}
exit();
