// Stands in for an import that is not there, or for a browser's `document`.

import { Missing } from "./errors.mjs";

const STAND_INS = new WeakSet();

/** @param {any} value */
export const isMissing = (value) => STAND_INS.has(value);

/**
 * While the top level runs it absorbs calls, since a game sets up much that its shuffle never
 * needs. After that a call fails, as does any use of it as a value.
 * @param {string} message
 * @param {{loading: boolean}} stage
 * @param {boolean} [isDisplay] then it absorbs later calls too
 * @returns {any}
 */
export function missing(message, stage, isDisplay = false) {
  const fail = () => {
    throw new Missing(message);
  };
  const absorb = () => (stage.loading || isDisplay ? standIn : fail());
  // biome-ignore lint/complexity/useArrowFunction: a class cannot extend an arrow function
  const target = function () {};
  /** @type {any} */
  const standIn = new Proxy(target, {
    get(_, key) {
      if (key === "prototype") return target.prototype;
      if (key === Symbol.iterator && stage.loading) return () => [standIn, standIn].values();
      if (key === Symbol.iterator || key === Symbol.toPrimitive) return fail;
      return key === "then" ? undefined : absorb();
    },
    set: () => Boolean(absorb()),
    apply: absorb,
    // A subclass gets a plain object, so a deck may extend a framework's class.
    construct: (_, __, made) => (made === standIn ? absorb() : Object.create(made.prototype)),
  });
  STAND_INS.add(standIn);
  return standIn;
}
