// Where the entries come from, and how that is handed to Python.

/** @typedef {Record<string, string>} Params */
/**
 * One of `text`, `file` and `params` is set, and is never rewritten: the rest stands beside it.
 * @typedef {object} Source
 * @property {string} [text] typed or pasted
 * @property {import("../shell/files.js").FileRef} [file]
 * @property {Params} [params] from a link or an example: a list, or a field to generate
 * @property {Params} [choices] a file's sheet and encoding
 * @property {import("./types.js").Reading} [reading] as the user has changed it
 * @property {string} [late] more entries, one a line
 * @property {Record<string, {name?: string, strategy?: string, confirmed?: string}>} [mends] by row
 * @property {string[]} [leftOut] rows
 * @property {"latest" | "all"} [keep] of the entries that seem to be one pupil's
 * @property {Record<string, boolean>} [admitted] whether another contest's hand-ins play
 * @property {Params} [saved] marks the first release's work: the list that it gave, or its `link`
 * @property {boolean} [skipBad]
 */

/** @typedef {(file: import("../shell/files.js").FileRef) => Promise<Uint8Array>} ReadFile */
/** @typedef {{bytes: number, editable: number, lines: number}} Limits */

/** @type {(keyof Source)[]} */
export const SOURCE_KEYS = [
  "text",
  "file",
  "params",
  "choices",
  "reading",
  "late",
  "mends",
  "leftOut",
  "keep",
  "admitted",
  "saved",
  "skipBad",
];
const LIST = ["entries", "names", "pupils"];
const GENERATED = ["field", "size", "seed"];

/**
 * @param {Source} [from]
 * @returns {Source} with every key, so that it replaces another whole
 */
export const sourceOf = (from = {}) =>
  Object.fromEntries(SOURCE_KEYS.map((key) => [key, from[key]]));

/** @param {Source} source */
export const hasEntries = ({ text, file, params, late }) =>
  Boolean(text?.trim() || file || params || late?.trim());

/**
 * @param {Params} params
 * @returns {Source | undefined}
 */
export function sourceInLink(params) {
  if ("text" in params) return { text: params.text, keep: "all" };
  const names = [LIST, GENERATED].find(([key]) => key in params);
  const pairs = names?.filter((name) => name in params).map((name) => [name, params[name]]);
  return pairs && { params: Object.fromEntries(pairs) };
}

/**
 * What the text box shows.
 * @param {Source} source
 * @param {import("./types.js").Intake | undefined} intake
 * @param {Limits} limits
 * @returns {string | undefined} nothing if it is too large
 */
export function textOf(source, intake, limits) {
  if (source.text !== undefined) return isEditable(source.text, limits) ? source.text : undefined;
  if (intake) return intake.text ?? undefined;
  // Until Python has read a link. Names are left to it, so that an edit cannot lose them.
  const { entries = "", names } = source.params ?? {};
  const lines = entries.replaceAll(",", "\n");
  return !names && isEditable(lines, limits) ? lines : "";
}

/**
 * @param {string} text
 * @param {Limits} limits
 */
export const isEditable = (text, { editable, lines }) =>
  text.length <= editable && text.split("\n").length <= lines + 1;

/**
 * @param {Source} source
 * @param {ReadFile} read
 */
export async function request({ file, params, choices, ...rest }, read) {
  const data = file && (await read(file));
  const isWorkbook = new TextDecoder().decode(data?.subarray(0, 4)) === "PK\x03\x04";
  return {
    args: { ...rest, ...params, ...choices },
    options: { data, extras: isWorkbook ? ["xlsx"] : undefined },
  };
}
