// The page's state, and its form in a link.

/** @typedef {import("../shell/tools.js").Params} Params */
/**
 * One of `text` and `cells` is set.
 * @typedef {object} Question
 * @property {string} [text] as typed or pasted
 * @property {string} [cells] from a link, a preset or painting
 * @property {string} turns
 * @property {boolean} mirror
 * @property {Record<string, string>} [players] each seat's symbol, if the result is relabelled
 * @property {string} group for the canonical form
 * @property {string} other a position to compare with
 * @property {string} format
 * @property {string} size of a preset
 * @property {string} seed of a preset
 */

export const INPUTS = ["text", "cells", "other"];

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
  const { text, cells, turns, group = "all", other = "" } = given;
  const seating = example.seats.map((seat) => [seat, params[seat] ?? ""]);
  return {
    ...(text === undefined ? { cells } : { text }),
    turns,
    mirror: isOn(params.mirror),
    players: isOn(params.relabel) ? Object.fromEntries(seating) : undefined,
    group,
    other,
    format: "star",
    size: "4",
    seed: "1",
  };
}

/**
 * @param {Question} question
 * @param {string} [read] the position's cells, once it has been read
 * @returns {Params}
 */
export function paramsOf({ text, cells, turns, mirror, players, group, other }, read = cells) {
  const seated = Object.entries(players ?? {}).filter(([, symbol]) => symbol);
  return {
    ...(read === undefined ? { text: text ?? "" } : { cells: read }),
    turns,
    ...(mirror && { mirror: "1" }),
    ...(players && { relabel: "1", ...Object.fromEntries(seated) }),
    ...(group !== "all" && { group }),
    ...(other && { other }),
  };
}
