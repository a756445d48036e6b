// What the prover needs from the real engine: syntax as JSON, one trial as code, and replays.

import { InputError } from "./errors.mjs";
import { DEFAULT } from "./module.mjs";
import { countUpTo } from "./places.mjs";
import { parse, readSource } from "./syntax.mjs";
import { nodesIn } from "./tree.mjs";

/** @typedef {import("./runner.mjs").Runner} Runner */

const DEEPEST = 150; // Python in a browser cannot read JSON that is nested much deeper

/**
 * ESTree with `start`, `end` and `line` in the source, counted in characters as Python does.
 * @param {string} source
 * @param {boolean} own whether it is Parlour's own code, whose lines are all 0
 * @param {import("./syntax.mjs").Host} host
 */
export function treeOf(source, own, host) {
  const tree = own ? parse(source, host) : undefined;
  const syntax = tree ? { tree, origin: () => 0, lineAt: () => 0 } : readSource(source, host);
  const pairs = [...source.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((at) => at.index + 1);
  const inCharacters = (/** @type {number} */ offset) => offset - countUpTo(pairs, offset);
  const depths = new Map([[syntax.tree, 0]]);
  // A shorthand property has one node as both its key and its value.
  for (const node of new Set(nodesIn(syntax.tree))) {
    const depth = depths.get(node) ?? 0;
    node.line = syntax.lineAt(node.start);
    if (depth > DEEPEST) throw new InputError("the code is nested too deeply", node.line);
    for (const child of Object.values(node).flat()) depths.set(child, depth + 1);
    const [start, end] = [syntax.origin(node.start), syntax.origin(node.end - 1) + 1];
    Object.assign(node, { start: inCharacters(start), end: inCharacters(end) });
    if (node.regex || node.bigint) node.value = null;
  }
  return syntax.tree;
}

/**
 * What `Runner.trial` does, as code. `before` declares what the user's code is given. `after`
 * runs in the module's scope, and gives a function that makes one trial and gives its order.
 * @param {Runner} runner
 */
export function trialOf({ program, call, restored, fillsDeck }) {
  const { module } = program;
  /** @type {(path: string, items: any[]) => string} */
  const copyOf = (path, items) => literalOf(items, program.drewWhileLoading) ?? `[...${path}]`;
  const before = `
    let __cards = ${JSON.stringify(program.firstCards)}, __dealt, deck, ${DEFAULT};
    const __deal = () => { deck = __dealt = __cards.slice(); };
    const __order = (result) => $order(result, __dealt), __refill = $refill, __seed = $seed;
    const __random = Math.random;
    let swap = (x, y) => $swap(__dealt, x, y), module = { exports: {} }, exports = module.exports;
    ${module.owners.map((name) => `function ${name}() {}`).join(" ")}
    __deal();`;
  const kept = restored.map(({ path, list }, at) => {
    const items = copyOf(path, program.lists.get(list) ?? []);
    return `const __list${at} = ${path}, __items${at} = ${items};`;
  });
  const restore = restored.map(({ path }, at) => {
    const rebind = program.canSet(path) ? `${path} = __list${at};` : "";
    return `__refill(__list${at}, __items${at}); ${rebind}`;
  });
  const ownList = fillsDeck && program.lists.has(program.emptyDeck);
  const fill = ownList ? "__refill(__own, __dealt);" : "";
  const bind =
    fillsDeck && program.canSet("deck") ? `deck = ${ownList ? "__own" : "__dealt"};` : "";
  const after = `async function __after() {
    ${program.origin ? `__cards = ${copyOf(program.origin, program.cards)};` : ""}
    ${kept.join("\n")}
    ${ownList ? "const __own = deck;" : ""}
    return async () => {
      __deal(); ${restore.join("\n")} ${fill} ${bind}
      return __order(await (async ${call.code})(__dealt, __random, ${call.takesSeed ? "__seed()" : 0}));
    };
  }`;
  return {
    resizes: call.takesDeck && !program.origin,
    before,
    after,
    stand_ins: module.standIns,
    missing: module.missing,
  };
}

/**
 * Cards written out, so that the prover knows them even if the top level has shuffled them.
 * @param {any[]} cards
 * @param {boolean} objectsToo
 */
function literalOf(cards, objectsToo) {
  const isPlain = (/** @type {any} */ value) =>
    typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  const isFlat = (/** @type {any} */ card) =>
    card?.constructor === Object && Object.values(card).every(isPlain);
  const fits = cards.every(isPlain) || (objectsToo && cards.every(isFlat));
  return fits ? JSON.stringify(cards) : undefined;
}

/**
 * @param {Runner} runner
 * @param {[count: string | null, value: string][]} script
 * @returns {Promise<number[] | null | "mismatch">} null if the code fails or loses a card
 */
export async function replay(runner, script) {
  let [used, agrees] = [0, true];
  /** @param {number | bigint | null} size */
  const next = (size) => {
    if (String(size) === "1") return "0";
    const [count, value] = script[used++] ?? [];
    agrees &&= String(count) === String(size);
    if (!agrees) throw new Error("the code asks for other draws than the script has");
    return value;
  };
  const draws = {
    random: () => Number(next(null)),
    below: (/** @type {number} */ size) => Number(next(size)),
    bigBelow: (/** @type {bigint} */ size) => BigInt(next(size)),
  };
  const order = await runner.orderFrom(draws).catch(() => null);
  return agrees && used === script.length ? order : "mismatch";
}
