// What the engine needs from a browser: a parser, a TypeScript library, and Node's `crypto`.

import { parse } from "acorn";
import { Engine } from "../../../py/parlour/shuffle/languages/javascript/engine/engine.mjs";
import { InputError } from "../../../py/parlour/shuffle/languages/javascript/engine/errors.mjs";
import { namespaceOf } from "../../../py/parlour/shuffle/languages/javascript/engine/module.mjs";
import { withSucrase } from "../../../py/parlour/shuffle/languages/javascript/engine/typescript.mjs";
import { NEEDS_TYPESCRIPT } from "./javascript-messages.js";

export function browserEngine() {
  /** @param {string} name */
  function require(name) {
    const bare = name.replace(/^node:/, "");
    const { crypto } = globalThis;
    if (bare === "crypto") return { ...crypto, ...engine.crypto, webcrypto: crypto };
    if (bare === "util") return { promisify };
    throw new Error("paste in what the shuffle needs from it, or use parlour shuffle FILE.js");
  }

  function typeStripper() {
    const sucrase = Reflect.get(globalThis, "sucrase");
    if (!sucrase) throw new InputError(NEEDS_TYPESCRIPT);
    return withSucrase(sucrase);
  }

  const load = async (/** @type {string} */ name) => namespaceOf(require(name));
  const engine = new Engine({ parse, typeStripper, require, import: load });
  return engine;
}

/** @type {(draw: Function) => (...values: unknown[]) => Promise<unknown>} */
const promisify =
  (draw) =>
  async (...values) =>
    draw(...values);
