/**
 * @template T
 * @typedef {{promise: Promise<T>, resolve: (value: T) => void, reject: (reason: unknown) => void}} Deferred
 */

/**
 * `Promise.withResolvers`, which Safari lacks before 17.4.
 * @template [T=void]
 * @returns {Deferred<T>}
 */
export function deferred() {
  const parts = /** @type {Deferred<T>} */ ({});
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
}
