// The page's state, and its form in a link. The second side's keys start with "against-".

import { STARTERS } from "./starters.js";

/** @typedef {import("../shell/link.js").Params} Params */
/** @typedef {import("./side.js").Side} Side */
/** @typedef {import("./types.js").Lab} Lab */

/** @type {[string, string][]} */
export const HEATMAPS = [
  ["position", "Positions"],
  ["neighbours", "Neighbours"],
  ["pairwise", "Pairwise"],
];
/** @type {[string, string][]} */
export const PALETTES = [
  ["grey", "Grey"],
  ["over-under", "Over/under"],
];

/** In place of a second shuffle. */
export const NO_SHUFFLE = "none";

/** What the user can say of how the material is read. */
export const READINGS = {
  code: ["call", "gives", "expect", "deck"],
  log: ["reading", "deck", "encoding"],
};
/** How the last material was read says nothing about the next. */
export const UNREAD = Object.fromEntries(
  [...READINGS.code, ...READINGS.log].map((name) => [name, undefined]),
);

const LONGEST_LINKED_LOG = 100_000;

/** @type {(index: number, name: string) => string} the key of one side's value */
export const keyOf = (index, name) =>
  index === 0 ? name : name === "algorithm" ? "against" : `against-${name}`;

export const INPUTS = [0, 1].flatMap((index) =>
  ["python", "javascript", "log", "file"].map((name) => keyOf(index, name)),
);

/** @type {import("../shell/tools.js").Tool["settingsOfFile"]} */
export const settingsOfFile = (input, { against }) => ({
  algorithm: input === "file" ? "log" : input,
  ...(against === NO_SHUFFLE && { against }),
});

/** @param {Side} side */
export const isLeftOutOfLink = (side) =>
  side.isLog && (side.file !== undefined || side.log.length > LONGEST_LINKED_LOG);

/**
 * @param {Lab} lab
 * @param {Side[]} sides
 * @returns {Params}
 */
export function paramsOf(lab, sides) {
  const { algorithm, against, cards, trials, seed, heatmap, palette } = lab.store.state;
  /** @type {Params} */
  const params = { algorithm, against, cards, trials, seed };
  if (heatmap !== HEATMAPS[0][0]) params.heatmap = heatmap;
  if (palette !== PALETTES[0][0]) params.palette = palette;
  for (const [index, side] of sides.entries()) {
    if (side.code) params[keyOf(index, "code")] = side.code.source;
    for (const name of side.readingKeys) {
      if (side.get(name)) params[keyOf(index, name)] = side.get(name);
    }
    if (side.isLog && side.log && !isLeftOutOfLink(side)) params[keyOf(index, "log")] = side.log;
  }
  return params;
}

/**
 * @param {Params} params
 * @param {Lab["example"]} example
 * @returns {import("../shell/store.js").State}
 */
export function stateIn(params, { inputs, gallery }) {
  const { cards = inputs.cards, trials = inputs.trials, seed = inputs.seed } = params;
  const first = sideIn(params, 0, inputs.algorithm);
  // A fair shuffle is shown beside a flawed one, and any other beside a fair one.
  const fair = gallery.some(({ name, fair }) => fair && name === first.algorithm);
  return {
    ...first,
    ...sideIn(params, 1, fair ? inputs.against : "fisher-yates"),
    cards: String(cards),
    trials: String(trials),
    seed: String(seed),
    heatmap: known(HEATMAPS, params.heatmap),
    palette: known(PALETTES, params.palette),
  };
}

/**
 * @param {Params} params
 * @param {number} index
 * @param {string} otherwise
 */
function sideIn(params, index, otherwise) {
  const given = (/** @type {string} */ name) => params[keyOf(index, name)];
  const [code, log] = ["code", "log"].map(given);
  const read = Object.fromEntries(Object.keys(UNREAD).map((name) => [name, given(name)]));
  const implied = code !== undefined ? "python" : log !== undefined ? "log" : otherwise;
  const algorithm = given("algorithm") ?? implied;
  const values = { algorithm, log, ...read };
  if (Object.hasOwn(STARTERS, algorithm)) Object.assign(values, { [algorithm]: code });
  return Object.fromEntries(Object.entries(values).map(([name, v]) => [keyOf(index, name), v]));
}

/**
 * @param {[string, string][]} options
 * @param {string | undefined} value
 */
const known = (options, value) => (options.find(([name]) => name === value) ?? options[0])[0];
