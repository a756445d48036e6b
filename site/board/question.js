// The inputs that decide the answer, and their form in a link.

/** @typedef {import("../shell/tools.js").Params} Params */
/** @typedef {{text: string, cells?: undefined} | {cells: string, text?: undefined}} Source */
/**
 * @typedef {object} Question
 * @property {Source} source
 * @property {string} turns
 * @property {boolean} mirror
 * @property {Record<string, string>} [players] each seat's symbol, if the result is relabelled
 * @property {string} group for the canonical form
 * @property {string} other a position to compare with
 */

/** @param {string | undefined} value */
const isOn = (value) => value !== undefined && !["", "0", "false", "no"].includes(value);

/**
 * @param {Params} params
 * @param {{inputs: Params, seats: string[]}} example
 * @returns {Question}
 */
export function questionIn(params, example) {
  /** @type {Params} */
  const given = { ...example.inputs, ...params };
  const { text, cells, turns, group = "all", other = "" } = given;
  const seating = example.seats.map((seat) => [seat, params[seat] ?? ""]);
  return {
    source: text === undefined ? { cells } : { text },
    turns,
    mirror: isOn(params.mirror),
    players: isOn(params.relabel) ? Object.fromEntries(seating) : undefined,
    group,
    other,
  };
}

/**
 * @param {Question} question
 * @param {string} [cells] the position, once it has been read
 * @returns {Params}
 */
export function paramsOf({ source, turns, mirror, players, group, other }, cells = source.cells) {
  const seated = Object.entries(players ?? {}).filter(([, symbol]) => symbol);
  return {
    ...(cells === undefined ? { text: source.text ?? "" } : { cells }),
    turns,
    ...(mirror && { mirror: "1" }),
    ...(players && { relabel: "1", ...Object.fromEntries(seated) }),
    ...(group !== "all" && { group }),
    ...(other && { other }),
  };
}
