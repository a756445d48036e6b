// Proposes the call. Syntax says which function and which arguments; when the cards lie in an
// object or in the module, a rehearsal shows which list they end up in.

import { argumentsFor, DECK_NAME, returnedFunction } from "./arguments.mjs";
import { isList, itemsOf, listsInside } from "./call.mjs";
import { functionsOf, shufflesAmong } from "./candidates.mjs";
import { InputError, Missing, Question } from "./errors.mjs";
import { isMissing } from "./missing.mjs";
import { rootOf } from "./tree.mjs";
import { listsIn, Usage } from "./usage.mjs";

/** @typedef {import("./candidates.mjs").Candidate} Candidate */
/** @typedef {import("./program.mjs").Program} Program */
/**
 * @typedef {object} Draft
 * @property {string[]} setup statements
 * @property {string} action
 * @property {string[]} places paths at which the cards may lie
 * @property {string[]} builders statements that may make the cards
 * @property {string[]} unfilled
 * @property {boolean} madeShuffled whether the constructor calls the shuffle
 * @property {boolean} dealt whether the action is passed the deck
 */

const BUILDER = /init|build|create|make|reset|populate|fill|generate|setup|new|fresh/i;
const REHEARSALS = 24; // two cards stay as they were half of the time

/**
 * @param {Program} program
 * @param {boolean} mustDeal whether the user has chosen the cards, so that the code's own give way
 * @returns {Promise<{call: string, usage: Usage}>}
 */
export async function proposeCall(program, mustDeal) {
  const functions = functionsOf(program.module, program.host);
  const shuffles = shufflesAmong(functions);
  if (shuffles.length === 0) {
    throw new InputError("the code must define a function that shuffles, such as shuffle(deck)");
  }
  const drafts = shuffles.slice(0, 8).map((shuffle) => draftFor(shuffle, functions, program));
  /** @param {Draft} draft */
  const settled = (draft) =>
    draft.unfilled.length > 0 ? textOf(draft) : rehearsed(draft, program, mustDeal);
  if (drafts.length > 1) {
    const calls = [];
    for (const draft of drafts)
      calls.push(await Promise.resolve(settled(draft)).catch(() => textOf(draft)));
    const names = shuffles.slice(0, 8).map(({ name }) => name);
    throw new Question(`which is the shuffle? The code has ${names.join(", ")}`, calls);
  }
  const [{ name, usage }] = shuffles;
  if (drafts[0].unfilled.length > 0) {
    const what = drafts[0].unfilled.join(" and ");
    throw new Question(`what should ${name} be given for ${what}?`, [textOf(drafts[0])]);
  }
  return { call: await settled(drafts[0]), usage };
}

/**
 * The calls of functions that seem to make a deck without shuffling it.
 * @param {Program} program
 */
export const deckBuilders = (program) =>
  functionsOf(program.module, program.host)
    .filter(({ name, owner, kind }) => kind === "function" && !owner && BUILDER.test(name))
    .filter(
      ({ name, value, usage }) =>
        DECK_NAME.test(name) && value.length === 0 && !usage.draws && !usage.node.async,
    )
    .map(({ name }) => `${name}()`);

/** @type {(draft: Draft, ...end: string[]) => string} */
const textOf = ({ setup, action }, ...end) => [...setup, action, ...end].join("; ");

/**
 * @param {Candidate} shuffle
 * @param {Candidate[]} functions
 * @param {Program} program
 * @returns {Draft}
 */
function draftFor({ name, owner, kind, usage }, functions, { module }) {
  const fresh = ["p", "q", "pack"].find((short) => !module.names.includes(short)) ?? "p_";
  const self =
    kind === "method" ||
    (kind === "function" && !owner && usage.places.some((p) => rootOf(p) === "this"))
      ? fresh
      : owner;
  const isCode = (/** @type {string} */ path) =>
    typeof module.peek(path) === "function" &&
    !(module.syntax.lifted.includes(path) && isMissing(module.peek(path)));
  const places = (kind === "constructor" ? [] : usage.places)
    .map((path) => path.replace(/^this\b/, self || "this"))
    .filter((path) => !/^(this|undefined|Math|arguments)\b/.test(path) && !isCode(path));
  const returned = returnedFunction(usage.node);
  const hasCards =
    owner === "deck" || places.some((path) => rootOf(path) === self || isList(module.peek(path)));
  const given = argumentsFor(usage, !returned && kind !== "constructor" && !(hasCards && owner));
  const inner = returned && argumentsFor(new Usage(returned, usage.functions), true);
  const unfilled = [...given.unfilled, ...(inner?.unfilled ?? [])];
  const setup = [];
  const texts = [...given.texts];
  if (given.holder) {
    const state = self === fresh ? "state" : fresh;
    setup.push(`${state} = ${texts[0]}`);
    places.unshift(state + given.holder);
    texts[0] = state;
  }
  const passes = (/** @type {string[]} */ list) =>
    list.some((text) => /\bdeck\b(?!\.length)/.test(text));
  const dealt =
    !given.holder &&
    (passes([...texts, ...(inner?.texts ?? [])]) ||
      (owner === "deck" && !module.names.includes("deck")) ||
      (owner === "deck" && isList(module.peek("deck"))));
  let callee = owner ? `${owner}.${name}` : name;
  if (kind === "constructor") callee = `new ${callee}`;
  let madeShuffled = false;
  if (kind === "method") {
    const maker = functions.find(
      (c) => c.kind !== "method" && (c.owner ? `${c.owner}.${c.name}` : c.name) === owner,
    );
    madeShuffled = Boolean(maker?.usage.mentions.has(name));
    const made = maker && argumentsFor(maker.usage, false);
    const known =
      made?.texts.map((text) => (made.unfilled.includes(text) ? "undefined" : text)) ?? [];
    while (known.at(-1) === "undefined") known.pop();
    if (made) unfilled.push(...made.unfilled.filter((text) => /deck|pack/i.test(text)));
    setup.unshift(
      `${fresh} = new ${owner}(${(unfilled.length > 0 && made ? made.texts : known).join(", ")})`,
    );
    callee = `${fresh}.${name}`;
  } else if (self === fresh) {
    setup.unshift(`${fresh} = ${listsIn(usage.node, true).includes("this") ? "deck" : "{}"}`);
    callee += ".call";
    texts.unshift(fresh);
  }
  const call = `${callee}(${texts.join(", ")})${inner ? `(${inner.texts.join(", ")})` : ""}`;
  const builders = functions
    .filter((c) => c.owner === owner && c.kind === kind && c.name !== name && BUILDER.test(c.name))
    .filter((c) => c.value.length === 0 && !c.usage.mentions.has(name))
    .map((c) => `${self ? `${self}.` : ""}${c.name}()`);
  const action = (returned ?? usage.node).async ? `await ${call}` : call;
  return { setup, action, places, builders, unfilled, dealt, madeShuffled };
}

/**
 * @param {Draft} draft
 * @param {Program} program
 * @param {boolean} mustDeal
 */
async function rehearsed(draft, program, mustDeal) {
  const { setup, places, builders } = draft;
  const isGlobalDeck = places.includes("deck") && !program.module.names.includes("deck");
  if (draft.dealt || isGlobalDeck || places.length === 0) return textOf(draft);
  const likeliest = [...places].sort(
    (a, b) => Number(DECK_NAME.test(b)) - Number(DECK_NAME.test(a)),
  );
  const fillings = likeliest.flatMap((place) => fillingsOf(place, setup, program));
  const built = builders.flatMap((builder) => [
    builder,
    ...likeliest.slice(0, 1).map((place) => `${place} = ${builder}`),
  ]);
  const preparations = mustDeal ? [...fillings, "", ...built] : ["", ...built, ...fillings];
  // A constructor often needs a `Card` or a game from another file, which the shuffle does not.
  const bare = setup.map((text) =>
    text.replace(/= new ([\w$.]+)\(.*/, "= Object.create($1.prototype)"),
  );
  const setups = [
    ...preparations.map((text) => [...setup, text].filter(Boolean)),
    ...(same(setup, bare) ? [] : fillings.map((text) => [...bare, text])),
  ];
  /** @type {unknown} */
  let failure;
  for (const prepared of setups) {
    const { call, error, hadCards } = await rehearse({ ...draft, setup: prepared }, program);
    // An empty `deck` is filled only for a call that ends with it.
    const isFed = prepared.length === 0 && places.includes("deck") && program.hasEmptyDeck;
    if (
      call &&
      !(isFed && builders.length > 0 && call !== textOf(draft) && !call.endsWith("; deck"))
    )
      return call;
    // With cards of its own at hand, an error is the code's and not the call's.
    if (error instanceof Question || (error && hadCards && same(prepared, setup))) throw error;
    if (error && hadCards && (error instanceof Missing || error instanceof ReferenceError))
      throw error;
    failure ??= error;
  }
  const reason = failure ? ` (${program.module.explain(failure).toJSON().text})` : "";
  const calls = likeliest.map((place) => textOf(draft, place));
  throw new Question(`where are the cards? ${draft.action} changed no list${reason}`, calls);
}

/**
 * Statements that put the dealt cards at a place.
 * @param {string} place
 * @param {string[]} setup
 * @param {Program} program
 */
function fillingsOf(place, setup, { module }) {
  const [root, first, ...deeper] = place.split(".");
  if (place === "deck") return []; // an empty one is filled for every call
  const inner = deeper.reduceRight((value, key) => `{ ${key}: ${value} }`, "deck");
  const madeUp = first && !module.peek(root) && !setup.some((text) => text.startsWith(`${root} =`));
  return [
    ...(madeUp ? [`${root} = { ${first}: ${inner} }`] : [`${place} = deck`]),
    ...(deeper.length > 0 ? [`${root}.${first} = ${inner}`] : []),
    `${place}.splice(0, Infinity, ...deck)`,
  ];
}

/**
 * @param {Draft} draft
 * @param {Program} program
 * @returns {Promise<{call?: string, error?: unknown, hadCards: boolean}>}
 */
async function rehearse(draft, program) {
  let [hadCards, drewFirst] = [false, false];
  try {
    for (let round = 0; round < REHEARSALS; round++) {
      const { before, after, result } = await program.rehearse(draft, (lists, drew) => {
        drewFirst = drew;
        hadCards = lists.some((list, at) => isDeck(list) && DECK_NAME.test(draft.places[at]));
      });
      const isWhole = (/** @type {any} */ list) =>
        isDeck(list) && (before.some(isDeck) || !list.includes(undefined));
      const changed = draft.places.filter(
        (_, at) => isWhole(after[at]) && !same(before[at], after[at]),
      );
      const sizes = changed.map((place) => after[draft.places.indexOf(place)].length);
      const items = itemsOf(result);
      const inside = listsInside(result)[0]?.[1];
      const returned = inside ?? items;
      const longest = changed.filter((_, at) => sizes[at] === Math.max(...sizes));
      const orders = longest.map((place) => after[draft.places.indexOf(place)]);
      if (
        isWhole(returned) &&
        !orders.some((order) => order.length > returned.length || same(order, returned))
      ) {
        return { call: textOf(draft), hadCards };
      }
      if (orders.some((order) => !same(order, orders[0]))) {
        throw new Question(
          `which list is the deck? ${draft.action} changes several`,
          longest.map((place) => textOf(draft, place)),
        );
      }
      // A constructor that calls the shuffle has done all there is to judge.
      if (longest.length > 0 && drewFirst && draft.madeShuffled && draft.setup.length === 1) {
        const [name, made] = draft.setup[0].split(" = ");
        return { call: made + longest[0].slice(name.length), hadCards };
      }
      if (longest.length > 0) return { call: textOf(draft, longest[0]), hadCards };
      if (!before.some((list) => isDeck(list) && list.length < 6)) break;
    }
    return { hadCards };
  } catch (error) {
    return { error, hadCards };
  }
}

/** @param {any} list */
const isDeck = (list) => list?.length > 1;

/** @type {(a: any[] | undefined, b: any[]) => boolean} */
export const same = (a, b) => a?.length === b.length && a.every((item, at) => item === b[at]);
