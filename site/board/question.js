// The page's state, and its form in a link.

/** @typedef {import("../shell/tools.js").Params} Params */
/**
 * @typedef {object} Question
 * @property {string} text the position, as typed or pasted
 * @property {boolean} isCells the text is bare symbols from a link or a preset, and is shown as a star
 * @property {string} layout the reading, where the user has stated it
 * @property {string} diagonal the layout of the last rhombus, which answers for the next one
 * @property {string} empty the symbol of an empty hole, likewise
 * @property {string} moves
 * @property {string} turns
 * @property {boolean} mirror
 * @property {string} format blank for a link that names none, which means a star
 * @property {boolean} relabel
 * @property {Record<string, string>} [players] each seat's symbol, if it is not left to a guess
 * @property {string} toMove
 * @property {string} group for the canonical form
 * @property {string} other a position to compare with
 * @property {string} language of the code that is handed out
 * @property {string} directions in the order of the user's program
 * @property {string} size of a preset
 * @property {string} seed of a preset
 */

export const INPUTS = ["text", "other", "moves"];

/** What was said about one board, and must not be applied to the next. */
export const ANOTHER_BOARD = { layout: "", empty: "", players: undefined, moves: "", toMove: "" };

/** @param {string | undefined} value */
const isOn = (value) => value !== undefined && !["", "0", "false", "no"].includes(value);

/**
 * @param {Params} params
 * @param {{inputs: Params, seats: string[]}} example
 * @returns {Question}
 */
export function stateIn(params, example) {
  /** @type {Params} */
  const given = { ...example.inputs, ...params };
  const { text, cells, turns, layout = "", empty = "", moves = "", other = "" } = given;
  const seating = example.seats.filter((seat) => params[seat]).map((seat) => [seat, params[seat]]);
  return {
    text: text ?? cells,
    isCells: text === undefined,
    layout,
    diagonal: "",
    empty,
    moves,
    turns,
    mirror: isOn(params.mirror),
    format: params.format ?? (text === undefined ? "same" : ""),
    relabel: isOn(params.relabel),
    players: seating.length > 0 ? Object.fromEntries(seating) : undefined,
    toMove: params["to-move"] ?? "",
    group: params.group ?? "all",
    other,
    language: "python",
    directions: "",
    size: "4",
    seed: "1",
  };
}

/** A file is read as text. */
export const settingsOfFile = () => ({ isCells: false });

/**
 * The first release kept `cells` beside `text`, and could leave the example's there.
 * @param {Record<string, any>} stored
 */
export const upgrade = ({ cells, text, isCells = text === undefined, ...rest }) => ({
  ...rest,
  text: text ?? cells ?? "",
  isCells,
});

/**
 * @param {Question} question
 * @param {import("./types.js").View} [position] once it has been read
 * @returns {Params}
 */
export function paramsOf(question, position) {
  const { text, layout, empty, moves, turns, mirror, format, relabel, players, group, other } =
    question;
  // Text that is more than a plain star goes as it is, since the answer keeps its form.
  const cells = position?.isPlain ? position.link : sourceOf(question).cells;
  const optional = {
    format: cells !== undefined && format === "same" ? "" : format,
    layout: position?.reading.stated ?? layout,
    empty,
    moves,
    mirror: mirror ? "1" : "",
    relabel: relabel ? "1" : "",
    ...players,
    "to-move": question.toMove,
    group: group === "all" ? "" : group,
    other,
  };
  return {
    ...(cells === undefined ? { text } : { cells }),
    turns,
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
  };
}

/**
 * The position and its reading, as Python takes them.
 * @param {Question} question
 */
export const sourceOf = ({ text, isCells, layout, diagonal, empty }) => ({
  text: isCells ? undefined : text,
  cells: isCells ? text : undefined,
  layout,
  diagonal,
  empty,
});
