// Stands in for an import that is not there, or for a browser's `document`.

import { Missing } from "./errors.mjs";

/** @type {WeakMap<object, string>} */
const TEXTS = new WeakMap();
const MOST_USES = 20_000; // at a stretch by the top level, which may be a game's endless loop
// `SHOWS` in Python: such a call changes nothing.
const SHOWS =
  /log|print|debug|warn|console|emit|sound|audio|tween|render|show|display|draw[A-Z]|ui\b|document|alert/i;

/** @param {any} value */
export const isMissing = (value) => TEXTS.has(value);

/** @param {any} standIn */
export const textOfMissing = (standIn) => TEXTS.get(standIn);

/**
 * It absorbs calls and properties, since a game does much that its shuffle never needs. It fails
 * where it is used as a value, or is handed a list to work on. What a call gives is known by its
 * arguments, so that `new Card(rank, suit)` makes cards.
 * @param {string} text
 * @param {string} message
 * @param {{loading: boolean, uses: number, used?: string}} stage
 * @returns {any}
 */
export function missing(text, message, stage) {
  const fail = () => {
    throw new Missing(message);
  };
  const further = (/** @type {string} */ more) => {
    if (stage.loading && ++stage.uses % MOST_USES === 0) fail();
    if (!SHOWS.test(more)) stage.used = message;
    return missing(more, message, stage);
  };
  const called = (/** @type {any[]} */ given) => {
    const hasList = given.some((value) => Array.isArray(value) && value.length > 1);
    if (hasList && !stage.loading && !SHOWS.test(text)) fail();
    const shown = given.flatMap(
      (value) => TEXTS.get(value) ?? (Object(value) === value ? [] : String(value)),
    );
    return further(SHOWS.test(text) ? text : shown.join(" ") || text);
  };
  // biome-ignore lint/complexity/useArrowFunction: a class cannot extend an arrow function
  const target = function () {};
  /** @type {ProxyHandler<object>["get"]} */
  const inherited = (empty, key) =>
    SHOWS.test(String(key)) ? further(`${text}.${String(key)}`) : Reflect.get(empty, key);
  Object.setPrototypeOf(target.prototype, new Proxy({}, { get: inherited }));
  /** @type {any} */
  const standIn = new Proxy(target, {
    get(_, key) {
      if (key === "prototype") return target.prototype;
      if (key === Symbol.iterator || key === Symbol.toPrimitive) return fail;
      return key === "then" ? undefined : further(`${text}.${String(key)}`);
    },
    set: () => true,
    apply: (_, __, given) => called(given),
    // A subclass gets a plain object, so a deck may extend a framework's class.
    construct: (_, given, made) =>
      made === standIn ? called(given) : Object.create(made.prototype),
  });
  TEXTS.set(standIn, text);
  return standIn;
}
