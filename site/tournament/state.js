// The page's state, and its form in a link.

import { sourceInLink } from "./source.js";

/**
 * @typedef {import("./source.js").Source &
 *   Record<"rounds" | "mistakes" | "view" | "build" | "generations", string>} State
 */

export const INPUTS = ["text", "file"];
export const NO_SOURCE = {
  text: undefined,
  file: undefined,
  params: undefined,
  choices: undefined,
};

/**
 * @param {import("./source.js").Params} params
 * @param {any} example
 * @returns {State}
 */
export function stateIn(params, { inputs, answer, builder }) {
  const { rounds = inputs.rounds, mistakes = "0", view = "matches" } = params;
  const { build = builder.strategy, generations = inputs.generations } = params;
  const source = sourceInLink(params) ?? { params: answer.intake.link };
  return { ...source, rounds, mistakes, view, build, generations };
}
