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
import { withSucrase } from "./typescript.mjs";

const process = Reflect.get(globalThis, "process");
const [mark, entry] = process.argv.splice(2);
const ENDINGS = ["", ".ts", ".js", ".tsx", ".jsx", ".mjs", ".cjs", "/index.ts", "/index.js"];
const ours = Module.createRequire(import.meta.url);
const acorn = ours("../vendor/acorn.cjs");
const typeStripper = () => withSucrase(ours("../vendor/sucrase.cjs"));
const MOST_PRINTED = 100_000;
const NEVER_SETTLES = "the code waits for a promise that never settles";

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
  const { parse } = acorn;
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

const input = process.stdin;
const requests = readline.createInterface({ input });
const write = process.stdout.write.bind(process.stdout);
const exit = process.exit.bind(process);
Object.defineProperty(process, "stdin", { value: new Readable({ read() {} }) });
process.exit = () => {
  throw new Error("the code called process.exit() instead of finishing the shuffle");
};
// What fails in the background, such as a connection, is no part of the shuffle.
process.on("uncaughtException", (/** @type {unknown} */ error) => print(`${error}\n`));
process.stdout.write = process.stderr.write = print;

let printed = 0;
/**
 * @param {string | Uint8Array} text
 * @param {unknown[]} rest
 */
function print(text, ...rest) {
  if (printed < MOST_PRINTED) write(text.slice(0, MOST_PRINTED - printed));
  printed += text.length;
  for (const done of rest) if (typeof done === "function") queueMicrotask(() => done());
  return true;
}

/**
 * Node is about to exit when nothing is left that could settle a promise.
 * @param {ReturnType<Engine["answer"]>} reply
 * @returns {Promise<Awaited<typeof reply>>}
 */
async function settled(reply) {
  /** @type {() => void} */
  let giveUp = () => {};
  const stuck = new Promise((resolve) => {
    giveUp = () => resolve({ problems: [new InputError(NEVER_SETTLES).toJSON()] });
  });
  process.once("beforeExit", giveUp);
  input.unref();
  const first = await Promise.race([reply, stuck]);
  input.ref();
  process.off("beforeExit", giveUp);
  return first;
}

for await (const line of requests) {
  const { name, request } = JSON.parse(line);
  const reply = await settled(engine.answer(name, request));
  const packed = "result" in reply && reply.result instanceof Uint8Array;
  const bytes = packed && Reflect.get(globalThis, "Buffer").from(reply.result).toString("base64");
  write(`${mark}${JSON.stringify(packed ? { bytes } : reply)}\n`);
}
exit();
