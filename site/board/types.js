// What parlour.bridge.board answers.

/** @typedef {{name: string, turns: number, mirror: boolean}} Transform */
/** @typedef {[left: number, top: number, x: number, y: number, z: number]} Hole */
/**
 * How a symbol is drawn. An empty hole has no `fill`.
 * @typedef {{symbol: string, label: string, font: number, fill: string | null, ink: string, wide: boolean}} Look
 */
/**
 * @typedef {object} Drawing
 * @property {number} size
 * @property {number} pitch between the centres of two neighbours
 * @property {number} radius
 * @property {Hole[]} holes
 * @property {Look[]} looks
 * @property {string[]} brushes the last is the empty hole
 */
/** @typedef {Transform & {pegs: number[], kind: string | null, unchanged: boolean, canonical: boolean}} Image */
/** @typedef {{sentence: string, symbols: string[], images: Image[], canonical: Transform & {line: string}}} Gallery */
/**
 * @typedef {object} Turned
 * @property {string} sentence
 * @property {string[]} notes
 * @property {Transform} transform
 * @property {string | null} seat whose view the result is
 * @property {string | null} seatProblem why it could not be relabelled
 * @property {Record<string, string>} likelyPlayers
 * @property {string} link the position as a link's `cells`
 * @property {string | null} inputText the position as a star, when it did not come as text
 * @property {string[]} before
 * @property {string[]} after
 * @property {string} text
 * @property {number[]} destinations
 * @property {Gallery} gallery
 */
/** @typedef {Drawing & Turned} View */
/**
 * @typedef {Drawing & {sentence: string, notes: string[], transform: Transform, second: string[],
 *   differences: [hole: number, first: string, second: string][]}} Match
 */

export {};
