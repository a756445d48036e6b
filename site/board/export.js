// The result as text, SVG and PNG. Its name and its confirmation say what was done to the board.

import { reasonOf } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { toast } from "../ui/feedback.js";
import { copy, download } from "../ui/transfer.js";
import { turnedMoves } from "./picture.js";

/** @typedef {import("./types.js").View} View */

/** @type {[string, string][]} */
export const FORMATS = [
  ["same", "Same as yours"],
  ["star", "Star"],
  ["rows", "Flush rows"],
  ["line", "One line"],
  ["json", "JSON"],
  ["matrix", "Matrix"],
];
const WIDEST_PNG = 4096;

/** @param {View} view */
export const copyText = ({ text, steps }) => copy(text, `Copied the board ${steps || "as it is"}.`);

/**
 * @param {Pick<View, "text" | "steps">} view
 * @param {string} [format]
 */
export function saveText({ text, steps }, format) {
  const [extension, type] =
    format === "json" ? ["json", "application/json"] : ["txt", "text/plain"];
  save(steps, extension, text.endsWith("\n") ? text : `${text}\n`, type);
}

/**
 * @param {View} view
 * @param {"svg" | "png"} extension
 */
export async function savePicture(view, extension) {
  const { after, kind, size, empty, steps } = view;
  try {
    const args = { symbols: after, kind, size, empty, moves: turnedMoves(view) };
    const svg = await python.call("board.picture", args);
    if (extension === "svg") save(steps, extension, `${svg}\n`, "image/svg+xml");
    else save(steps, extension, await pngOf(svg), "image/png");
  } catch (error) {
    toast(`The board could not be exported: ${reasonOf(error)}`);
  }
}

/** @param {string} svg */
async function pngOf(svg) {
  const picture = new Image();
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await picture.decode();
  const side = Math.min(2 * picture.width, WIDEST_PNG);
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, side, side);
  return canvas.convertToBlob();
}

/**
 * @param {string} steps what was done to the board, in words
 * @param {string} extension
 * @param {BlobPart} content
 * @param {string} type
 */
function save(steps, extension, content, type) {
  const words = steps.match(/mirrored|turned|\d+|relabelled/g) ?? [];
  download(`${["board", ...words].join("-")}.${extension}`, content, type);
  toast(`Saved the board ${steps || "as it is"}.`);
}
