// The result as text, SVG and PNG.

import { reasonOf } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { toast } from "../ui/feedback.js";
import { copy, download } from "../ui/transfer.js";

/** @typedef {import("./types.js").View} View */

/** @type {[string, string][]} */
export const FORMATS = [
  ["star", "Star"],
  ["rows", "Flush rows"],
  ["line", "One line"],
  ["json", "JSON"],
  ["matrix", "Matrix"],
];
/** @type {Record<string, [string, string]>} */
const FILES = { json: ["json", "application/json"], svg: ["svg", "image/svg+xml"] };
const WIDEST_PNG = 4096;

/**
 * @param {View} view
 * @param {string} format
 */
export const copyAs = (view, format) =>
  withText(view, format, (text) => copy(text, "Board copied."));

/**
 * @param {View} view
 * @param {string} format
 */
export function saveAs(view, format) {
  const [extension, type] = FILES[format] ?? ["txt", "text/plain"];
  return withText(view, format, (text) => download(`board.${extension}`, `${text}\n`, type));
}

/** @param {View} view */
export function savePng(view) {
  return withText(view, "svg", async (text) => {
    const picture = new Image();
    picture.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
    await picture.decode();
    const side = Math.min(2 * picture.width, WIDEST_PNG);
    const canvas = new OffscreenCanvas(side, side);
    canvas.getContext("2d")?.drawImage(picture, 0, 0, side, side);
    download("board.png", await canvas.convertToBlob(), "image/png");
  });
}

/**
 * @param {View} view
 * @param {string} format
 * @param {(text: string) => unknown} use
 */
async function withText({ text, after }, format, use) {
  try {
    await use(
      format === "star" ? text : await python.call("board.export", { symbols: after, format }),
    );
  } catch (error) {
    toast(`The board could not be exported: ${reasonOf(error)}`);
  }
}
