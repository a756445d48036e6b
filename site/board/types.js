// What parlour.bridge.board answers.

/** @typedef {{name: string, turns: number, mirror: boolean}} Transform */
/** @typedef {[left: number, top: number, x: number, y: number, z: number]} Hole */
/**
 * How a symbol is drawn. An empty hole has no `fill`.
 * @typedef {{symbol: string, label: string, font: number, fill: string | null, ink: string, wide: boolean}} Look
 */
/**
 * @typedef {object} Drawing
 * @property {"star" | "rhombus"} kind
 * @property {number} size
 * @property {number} pitch between the centres of two neighbours
 * @property {number} radius
 * @property {Hole[]} holes
 * @property {Look[]} looks
 * @property {string[]} brushes
 * @property {string} empty
 */
/** @typedef {Transform & {pegs: number[], kind: string | null, unchanged: boolean, canonical: boolean}} Image */
/** @typedef {{sentence: string, symbols: string[], images: Image[], canonical: Transform & {line: string}}} Gallery */
/**
 * @typedef {object} Turned
 * @property {string} sentence
 * @property {string} steps what was done, such as "turned 60° clockwise"
 * @property {{sentence: string, layout: string, stated: string, notes: string[],
 *   warnings: string[]}} reading `stated` is what a link must say to get this layout
 * @property {Transform} transform
 * @property {string | null} seat whose view the result is
 * @property {string | null} seatProblem why it could not be relabelled
 * @property {string[]} seats those that this board has
 * @property {Record<string, string>} players as given, or else as guessed
 * @property {{toMove: string, line: string, problem: string | null}} key
 * @property {boolean} isPlain whether the input is a bare star, which `link` holds whole
 * @property {string} link the position as a link's `cells`
 * @property {string | null} inputText the position as a star, when it did not come as text
 * @property {string[]} before
 * @property {string[]} after
 * @property {string} text
 * @property {[start: number, end: number, hole: number][]} marks the holes in `text`, in order
 * @property {number[]} destinations
 * @property {number[]} numbers each hole's number in moves, which follows the user's layout
 * @property {{paths: number[][], text: string, reading: string, problem: string | null,
 *   choices: [layout: string, words: string][]}} moves
 * @property {Gallery} gallery
 */
/** @typedef {Drawing & Turned} View */
/**
 * @typedef {Drawing & {sentence: string, notes: string[], transform: Transform | null, second: string[],
 *   differing: number[], differences: [number: number, first: string, second: string][]}} Match
 */

export {};
