// A record of the code's own state, so that trying a call leaves no trace.

import { isList, refill } from "./cards.mjs";
import { isMissing } from "./missing.mjs";

const MOST_OBJECTS = 50_000;
const GLOBALS = new Set([...Object.keys(globalThis), "rand", "swap", "deck"]);

/**
 * Whether it is plain data, or was made by a class of the module.
 * @param {any} value
 * @param {import("./module.mjs").Module} module
 */
export function isOwn(value, module) {
  if (Object(value) !== value || isMissing(value) || module.stage.imported.has(value)) return false;
  if (typeof value === "function") return module.markOf(value) !== undefined;
  const parent = Object.getPrototypeOf(value);
  const isPlain = parent === Object.prototype || parent === null || isList(value);
  const isCollection = value instanceof Map || value instanceof Set;
  // `Deck.prototype = { … }` leaves no `constructor`.
  const isMade = (/** @type {string} */ name) => module.peek(name)?.prototype === parent;
  if (isPlain || isCollection || module.markOf(parent.constructor) !== undefined) return true;
  return parent.constructor === Object && module.names.some(isMade);
}

/**
 * What can be reached from a module's variables. A closure's own are out of reach.
 * @param {import("./module.mjs").Module} module
 * @returns {() => void} puts it all back
 */
export function snapshot(module) {
  const values = module.names.map(module.peek);
  const added = () => Object.keys(globalThis).filter((name) => !GLOBALS.has(name));
  const globals = Object.fromEntries(added().map((name) => [name, Object(globalThis)[name]]));
  const undos = [properties(Array.prototype)];
  const seen = new Set([...values, ...Object.values(globals), module.peek("module")]);
  for (const value of seen) {
    if (!isOwn(value, module) || undos.length > MOST_OBJECTS) continue;
    const [undo, parts] = recorded(value);
    undos.push(undo);
    for (const part of parts) if (Object(part) === part) seen.add(part);
  }
  return () => {
    for (const name of added()) if (!(name in globals)) delete Object(globalThis)[name];
    Object.assign(globalThis, globals);
    for (const [at, name] of module.names.entries()) module.set(name, values[at]);
    for (const undo of undos) undo();
  };
}

/**
 * @param {any} value
 * @returns {[undo: () => void, parts: Iterable<any>]}
 */
function recorded(value) {
  if (isList(value)) {
    const items = Array.from(value);
    return [() => refill(value, items), items];
  }
  if (value instanceof Map || value instanceof Set) {
    const entries = [...value.entries()];
    const undo = () => {
      value.clear();
      for (const [key, item] of entries)
        value instanceof Map ? value.set(key, item) : value.add(key);
    };
    return [undo, entries.flat()];
  }
  const parts = Object.values(Object.getOwnPropertyDescriptors(value)).map((part) => part.value);
  return [properties(value), parts];
}

/** @param {any} object */
function properties(object) {
  const saved = Object.getOwnPropertyDescriptors(object);
  return () => {
    for (const key of Object.keys(object)) {
      if (!Object.hasOwn(saved, key)) Reflect.deleteProperty(object, key);
    }
    for (const [key, old] of Object.entries(saved)) {
      if ("value" in old && object[key] !== old.value) Reflect.defineProperty(object, key, old);
    }
  };
}
