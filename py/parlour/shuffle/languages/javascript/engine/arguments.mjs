// What to pass for each parameter, judged by how the function uses it and then by its name.

import { isFunction, keyOf, nodesIn, pathOf, rootOf } from "./tree.mjs";
import { listsIn } from "./usage.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {import("./usage.mjs").Usage} Usage */

export const DECK_NAME = /deck|cards|pack|pile|shoe|stock|library/i;
const LIST_NAME = /arr|list|items|elements|values|^xs$/i;
const GENERATOR_NAME = /rng|rand|rnd|generator/i;
const SIZE_NAME =
  /^(n|size|len|length|count|total|(num|n|number_?of)_?(cards|items)|(deck|array)_?(size|length)|card_?count)$/i;

/**
 * @typedef {object} Arguments
 * @property {string[]} texts
 * @property {string[]} unfilled the parameters that nothing fits
 * @property {string} [holder] the path to the cards inside the first argument, if that is a state
 */

/**
 * @param {Usage} usage
 * @param {boolean} needsDeck whether nothing else gives it cards, so that one parameter must
 * @returns {Arguments}
 */
export function argumentsFor(usage, needsDeck) {
  /** @type {Node[]} */
  const parameters = usage.node.params;
  const lists = listsIn(usage.node, true).filter((path) => !/seed/i.test(path));
  const names = parameters.map(
    (parameter) => (parameter.left ?? parameter.argument ?? parameter).name ?? "",
  );
  const isPlain = (/** @type {string} */ name) =>
    name && !SIZE_NAME.test(name) && !/seed/i.test(name) && !GENERATOR_NAME.test(name);
  const holders = listsIn(usage.node).filter(
    (path) =>
      path.includes(".") &&
      rootOf(path) === names[0] &&
      (lists.includes(path) || DECK_NAME.test(path.split(".").at(-1) ?? "")),
  );
  const holder = lists.includes(names[0])
    ? undefined
    : (holders.find((path) => DECK_NAME.test(path)) ?? holders[0]);
  const ways = [
    (/** @type {string} */ name) => lists.includes(name),
    (/** @type {string} */ name) =>
      isPlain(name) &&
      !/^n(um)?[A-Z_]|decks|packs|count/i.test(name) &&
      (DECK_NAME.test(name) || LIST_NAME.test(name)),
    (/** @type {string} */ name, /** @type {number} */ at) =>
      needsDeck && isPlain(name) && !parameters[at].left,
  ];
  const deckAt = holder ? 0 : (ways.map((way) => names.findIndex(way)).find((at) => at >= 0) ?? -1);
  /** @type {string[]} */
  const unfilled = [];
  const texts = parameters.map((parameter, at) => {
    if (at === deckAt)
      return holder ? nested(holder) : parameter.argument ? restOf(usage, names[at]) : "deck";
    const pattern = parameter.left ?? parameter;
    if (pattern.type === "ArrayPattern" && at === 0) return "deck";
    if (pattern.type === "ObjectPattern") return unpacked(pattern, usage, lists) ?? "undefined";
    if (parameter.type !== "Identifier" || usage.canOmit(parameter.name)) return "undefined";
    const text = valueFor(parameter.name, usage);
    if (!text) unfilled.push(parameter.name);
    return text ?? parameter.name;
  });
  if (parameters.length === 0 && usage.own.some(({ name }) => name === "arguments"))
    texts.push("deck");
  while (texts.at(-1) === "undefined") texts.pop();
  return { texts, unfilled, holder: holder?.slice(names[0].length) };
}

/**
 * `state.draw.cards` gives `{ draw: { cards: deck } }`.
 * @param {string} path
 */
const nested = (path) =>
  path
    .split(".")
    .slice(1)
    .reduceRight((inner, key) => (key === inner ? `{ ${key} }` : `{ ${key}: ${inner} }`), "deck");

/** @type {(usage: Usage, name: string) => string} */
const restOf = (usage, name) =>
  usage.own.some((node) => node.object?.name === name && node.property.value === 0)
    ? "deck"
    : "...deck";

/**
 * @param {Node} pattern
 * @param {Usage} usage
 * @param {string[]} lists
 */
function unpacked(pattern, usage, lists) {
  const fields = pattern.properties.flatMap((/** @type {Node} */ property) => {
    const name = property.value?.name;
    const text =
      name && (lists.includes(name) || DECK_NAME.test(name) ? "deck" : valueFor(name, usage));
    return text ? [text === keyOf(property) ? text : `${keyOf(property)}: ${text}`] : [];
  });
  return fields.length > 0 ? `{ ${fields.join(", ")} }` : undefined;
}

/**
 * @param {string} name
 * @param {Usage} usage
 */
function valueFor(name, usage) {
  const calls = usage.callsOf(name);
  if (/seed/i.test(name) && !calls.some(({ callee }) => callee.name)) {
    const isText = [...usage.mentions].some((word) =>
      /^(charCodeAt|codePointAt|createHash)$/.test(word),
    );
    return isText ? "String(seed)" : "seed";
  }
  if (SIZE_NAME.test(name)) return "deck.length";
  if (/^(opts|options|config|settings)$/i.test(name) && calls.length === 0) return "{}";
  if (calls.length === 0) return GENERATOR_NAME.test(name) ? "rng" : undefined;
  // With an argument, only its author knows whether the bound is included.
  const [path, ...others] = new Set(
    calls.map((call) => (call.arguments.length ? "" : pathOf(call.callee))),
  );
  if (!path || others.length > 0 || !calls.every((call) => isFraction(call, usage)))
    return undefined;
  return path === name ? "rng" : nested(path).replace("deck", "rng");
}

/**
 * A generator whose result is taken modulo something gives whole numbers, of unknown width.
 * @param {Node} call
 * @param {Usage} usage
 */
const isFraction = (call, usage) =>
  !usage.own.some((node) => node.left === call && /^(%|&|>>>?)$/.test(node.operator));

/**
 * The function that a factory such as `shuffler(random)` returns.
 * @param {Node} node
 */
export function returnedFunction(node) {
  const returns = nodesIn(node, (child) => !isFunction(child)).filter(
    ({ type }) => type === "ReturnStatement",
  );
  return [node.body, ...returns.map(({ argument }) => argument)].find(isFunction);
}
