// The page's end of the JavaScript sandbox.

import { fetchBytes, siteFiles } from "../files.js";
import { Problem, reasonOf } from "../problem.js";
import { NEEDS_TYPESCRIPT } from "./javascript-messages.js";

/**
 * Loads code into a JavaScript sandbox, with the TypeScript library if it turns out to be needed.
 * @param {import("../channel.js").Channel} box
 * @param {{source: string, cards: number, seed: number, call?: string | null, deck?: string[] | null}} settings
 * @returns {Promise<import("../channel.js").Held>} answers `reading`, `orders` and `printed`
 */
export async function holdJavaScript(box, settings) {
  const runner = await box.hold("sandbox.runner", settings);
  const failure = await runner.call("reading").then(() => null, reasonOf);
  if (failure !== NEEDS_TYPESCRIPT) return runner;
  const data = await fetchBytes(siteFiles().workers.typescript).catch((error) => {
    throw new Problem(`TypeScript could not be loaded: ${reasonOf(error)}.`, "runtime");
  });
  return box.hold("sandbox.runner", settings, { data });
}
