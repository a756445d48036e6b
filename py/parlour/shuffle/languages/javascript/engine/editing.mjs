// Puts an edit in force, without running the rest of the top level again.

import { importsOf } from "./module.mjs";
import { asScript } from "./script.mjs";
import { readSource } from "./syntax.mjs";
import { boundBy } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */

/**
 * Runs just the statements that differ, and gives the module what they define. To undo it, put
 * the module's state back.
 * @param {import("./module.mjs").Module} module
 * @param {string} source
 * @param {string} call as code
 * @param {import("./syntax.mjs").Host} host
 */
export async function withEdit(module, source, call, host) {
  if (source === module.source) return;
  const { code, tree, lifted, ownStatements } = readSource(source, host);
  const old = module.syntax;
  const known = new Set(
    old.tree.body.map((/** @type {Node} */ n) => old.code.slice(n.start, n.end)),
  );
  const usesCopies = lifted.some((name) => call.match(/(?<![.\w$])[\w$]+(?=\()/g)?.includes(name));
  const isNeeded = (/** @type {Node} */ node, /** @type {number} */ at) =>
    !known.has(code.slice(node.start, node.end)) &&
    (usesCopies === at >= ownStatements || /^(Function|Import)Declaration/.test(node.type));
  const body = tree.body.filter(isNeeded);
  const imported = await importsOf({ body }, host, module.stage);
  const names = body.flatMap(boundBy);
  const statements = body.map((/** @type {Node} */ node) => asScript(code, tree, "", node));
  const run = `async function (${Object.keys(imported)}) { ${statements.join(";")}\n;return [${names}]; }`;
  const values = await module
    .evaluateAsIs(run)
    .apply(module.peek("exports"), Object.values(imported));
  for (const [at, name] of names.entries()) {
    const [before, after] = [module.peek(name)?.prototype, values[at]?.prototype];
    if (before && after) {
      // Objects that the top level made get the new methods too.
      const { constructor: _, ...methods } = Object.getOwnPropertyDescriptors(after);
      const inherited = Object.getOwnPropertyDescriptors(before);
      Object.defineProperties(after, { ...inherited, ...Object.getOwnPropertyDescriptors(after) });
      Object.defineProperties(before, methods);
    }
    module.set(name, values[at]);
  }
}
