// Where the entries come from, and how that is handed to Python and written in a link.

/** @typedef {Record<string, string>} Params */
/**
 * One of `text`, `file` and `params` is set.
 * @typedef {object} Source
 * @property {string} [text] typed or pasted
 * @property {import("../shell/files.js").FileRef} [file]
 * @property {Params} [params] from a link or an example: a list, or a field to generate
 * @property {Params} [choices] the reader's options: columns, sheet, encoding
 */

/** @typedef {{bytes: number, editable: number, lines: number}} Limits */

const LIST = ["entries", "names"];
const GENERATED = ["field", "size", "seed"];

/**
 * @param {Params} params
 * @returns {Source | undefined}
 */
export function sourceInLink(params) {
  if ("text" in params) return { text: params.text };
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
 * @param {import("../shell/files.js").Files} files
 */
export async function request({ text, file, params, choices }, files) {
  const data = file && (await files.read(file));
  const isWorkbook = (await data?.slice(0, 4).text()) === "PK\x03\x04";
  return {
    args: { text, ...params, ...choices },
    options: { data, extras: isWorkbook ? ["xlsx"] : undefined },
  };
}
