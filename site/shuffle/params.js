// The page's inputs, to and from the address.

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

const NAMES = [
  { choice: "algorithm", code: "code", log: "log", deck: "deck" },
  { choice: "against", code: "against-code", log: "against-log", deck: "against-deck" },
];
const LONGEST_LINKED_LOG = 100_000;

/** @param {Side} side */
export const isLeftOutOfLink = (side) =>
  side.isLog && (side.file !== undefined || side.texts.log.length > LONGEST_LINKED_LOG);

/**
 * @param {Lab} lab
 * @param {Side[]} sides
 * @returns {Params}
 */
export function paramsOf(lab, sides) {
  /** @type {Params} */
  const params = {};
  for (const [index, side] of sides.entries()) params[NAMES[index].choice] = side.choice;
  Object.assign(params, lab.typed);
  if (lab.heatmap !== HEATMAPS[0][0]) params.heatmap = lab.heatmap;
  if (lab.palette !== PALETTES[0][0]) params.palette = lab.palette;
  for (const [index, side] of sides.entries()) {
    const names = NAMES[index];
    if (side.code) params[names.code] = side.code.source;
    if (side.isLog && side.startingOrder) params[names.deck] = side.startingOrder;
    if (side.isLog && side.texts.log && !isLeftOutOfLink(side)) params[names.log] = side.texts.log;
  }
  return params;
}

/**
 * @param {Params} params
 * @param {Lab} lab
 * @param {Side[]} sides
 */
export function adopt(params, lab, sides) {
  const { inputs, gallery } = lab.example;
  const { cards = inputs.cards, trials = inputs.trials, seed = inputs.seed } = params;
  lab.typed = { cards: String(cards), trials: String(trials), seed: String(seed) };
  lab.heatmap = known(HEATMAPS, params.heatmap);
  lab.palette = known(PALETTES, params.palette);
  adoptSide(params, NAMES[0], sides[0], inputs.algorithm);
  // A fair shuffle is shown beside a flawed one, and any other beside a fair one.
  const fair = gallery.some(({ name, fair }) => fair && name === sides[0].choice);
  adoptSide(params, NAMES[1], sides[1], fair ? inputs.against : "fisher-yates");
}

/**
 * @param {Params} params
 * @param {(typeof NAMES)[number]} names
 * @param {Side} side
 * @param {string} otherwise
 */
function adoptSide(params, names, side, otherwise) {
  const [source, log] = [params[names.code], params[names.log]];
  const implied = source !== undefined ? "python" : log !== undefined ? "log" : otherwise;
  side.choice = params[names.choice] ?? implied;
  if (side.code && source !== undefined && source !== side.code.source) {
    side.texts[side.code.language] = source;
    side.fromLink = true;
  }
  if (!side.isLog) return;
  side.startingOrder = params[names.deck] ?? "";
  if (log === undefined && isLeftOutOfLink(side)) return;
  side.texts.log = log ?? "";
  side.file = undefined;
}

/**
 * @param {[string, string][]} options
 * @param {string | undefined} value
 */
const known = (options, value) => (options.find(([name]) => name === value) ?? options[0])[0];
