// The page's end of running JavaScript in a sandbox.

import { fetchBytes, siteFiles } from "../files.js";
import { Problem, reasonOf } from "../problem.js";
import { NEEDS_TYPESCRIPT } from "./javascript-messages.js";

/** @typedef {import("../channel.js").Channel} Channel */
/** @typedef {"replay" | "typescript"} Script */
/**
 * @typedef {object} Settings
 * @property {string} source
 * @property {number | string} cards
 * @property {number} [seed]
 * @property {string | null} [call]
 * @property {string[] | null} [deck] the names of the cards to deal
 */

/**
 * Loads code into a JavaScript sandbox, to be sampled.
 * @param {Channel} box
 * @param {Settings} settings
 * @returns the held runner, which answers `reading`, `orders` and `printed`
 */
export const holdJavaScript = (box, settings) => hold(box, "sandbox.runner", settings);

/**
 * Loads code into a Python sandbox, where the prover is. Its worker runs the JavaScript too.
 * @param {Channel} box
 * @param {Settings} settings
 * @returns a held `parlour.bridge.javascript.HeldScript`
 */
export const holdJavaScriptProver = (box, settings) =>
  hold(box, "javascript.script", settings, "replay");

/**
 * The TypeScript library is fetched only if the code turns out to need it.
 * @param {Channel} box
 * @param {string} name
 * @param {Settings} settings
 * @param {Script} [script] for the worker to evaluate first
 * @returns {Promise<import("../channel.js").Held>}
 */
async function hold(box, name, settings, script) {
  const data = script && (await wrapped(script));
  const held = await box.hold(name, settings, { data });
  const failure = await held.call("reading").then(() => null, reasonOf);
  const isEnough = failure !== NEEDS_TYPESCRIPT || script === "typescript";
  return isEnough ? held : hold(box, name, settings, "typescript");
}

/**
 * Inside a function, so that its names cannot meet the globals of the visitor's code.
 * @param {Script} script
 */
async function wrapped(script) {
  const bytes = await fetchBytes(siteFiles().workers[script]).catch((error) => {
    throw new Problem(`The code could not be run: ${reasonOf(error)}.`, "runtime");
  });
  const text = new TextDecoder().decode(bytes);
  return new TextEncoder().encode(`(() => { "use strict"; ${text}\n})();`);
}
