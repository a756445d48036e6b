// What `parlour.bridge.tournament` answers. Entrants are numbered from 1, in input order.

/**
 * @typedef {object} Intake
 * @property {string | null} text the input for the text box, unless there is too much
 * @property {string} summary
 * @property {string[]} notes
 * @property {string[]} warnings
 * @property {Proposal | null} reading for a table
 * @property {Record<"rows" | "problems" | "repeats" | "leftOut" | "unfinished", number>} counts
 * @property {string} leftOutSentence
 * @property {{name: string, line: number | null, why: string}[]} leftOut
 * @property {string[]} sheets
 * @property {string[]} sample keys of some rows, by which a newer export is known
 * @property {"latest" | "all" | null} keep
 * @property {string[]} otherContests whose hand-ins may or may not play
 * @property {Record<string, string> | null} link
 */
/** @typedef {{entry: number, name: string}} Named */
/** @typedef {{letter: string, name: string, played: string}[]} Moves */
/**
 * @typedef {object} Game
 * @property {string} key its name or its table, as in a link
 * @property {string} title
 * @property {Moves} moves
 * @property {string[][]} payoffs
 * @property {string} scoring the table in words, if it is one of wins and ties
 * @property {string} spelling
 * @property {string} letters how many a strategy has
 * @property {string} starter a pupil's first strategy
 * @property {{strategy: string, words: string}} example
 * @property {string} everyone the number of strategies in letters, if all can be played
 * @property {Record<"name" | "key" | "strategy" | "source", string>[]} classics
 * @property {Record<string, string>} classicsLink
 * @property {string} classicsRounds
 */
/**
 * @typedef {object} Strategy
 * @property {string} strategy
 * @property {"letters" | "chances" | "states"} spelling
 * @property {string[]} parts its letters, chances or states
 * @property {[spelt: string, percent: number][]} chances none unless it can be put that way
 * @property {Moves} moves
 * @property {string} behaviour
 * @property {string} words
 */
/**
 * @typedef {Named & {rank: number, strategy: string, points: string, won: number, drawn: number,
 *   lost: number, cooperation: string, twins: number, namesake: boolean, amongAll: number | null}} Row
 */
/** @typedef {{start: number, total: number, rows: Row[]}} Rows */
/**
 * @typedef {object} Cross
 * @property {number} top
 * @property {number} left
 * @property {number} side
 * @property {Named[]} rows
 * @property {Named[]} columns
 * @property {([points: string, margin: number] | null)[][]} cells
 */
/**
 * One side's round. Where its move is left to chance, no `letter` chose it.
 * @typedef {Record<"sign" | "points" | "total" | "score", string> & {won: boolean,
 *   letter: number | null, move?: string, why?: string}} Move
 */
/**
 * @typedef {object} Match
 * @property {string} sentence
 * @property {(Named & Strategy)[]} sides
 * @property {Move[][]} rounds
 * @property {number | null} repeatsAt
 * @property {string} repeat
 * @property {string} rest
 */
/**
 * @typedef {{sentence: string, aside: string, facts: string, size: number,
 *   lastEntry: number, lesson: string, cooperated: string,
 *   hasNewcomers: boolean, hasWorldRanks: boolean,
 *   scores: string, rows: Rows, cross: Cross, match: Match}} Overview
 */
/**
 * @typedef {Named & Strategy & {sentence: string, twins: string, counter: string,
 *   counterWords: string, defeats: (Named & {score: string})[]}} Entrant
 */
/** @typedef {{sentence: string, aside: string, count: number, strategies: Strategy[]}} Newcomer */
/**
 * @typedef {{sentence: string, generations: number, ticks: string[], others: string[],
 *   entrants: {name: string, share: string, peak: string}[],
 *   named: {name: string, share: string, peak: string, points: string}[]}} Evolution
 */
/**
 * @typedef {{sentence: string,
 *   mix: {name: string, fraction: string, percent: string, share: number}[]}} Equilibrium
 */

/** @typedef {{for: string, header: number, columns: string[] | null}} Reading */
/**
 * @typedef {{value: Reading, isGuess: boolean, header: number,
 *   headers: {line: number, text: string}[], parts: {part: string, label: string}[],
 *   columns: {heading: string, sample: string, part: string}[]}} Proposal
 */
/**
 * @typedef {{id: string, line: number | null, late: boolean, name: string, written: string,
 *   strategy: string, problem: string, remark: string, leftOut: string, why: string,
 *   isInDoubt: boolean}} Entry
 */
/** @typedef {{start: number, total: number, rows: Entry[]}} Table */
/**
 * @typedef {{places: {rank: number, points: string, how: string, names: string[], size: number}[], match: Match,
 *   totals?: Totals}} Reveal
 */
/** @typedef {Record<"name" | "contest" | "game" | "strategy" | "words" | "late", string>} HandedIn */
/** @typedef {{sentence: string, finished: boolean, opponent: Strategy, rounds: Move[][]}} ByHand */
/**
 * @typedef {{sentence: string, terms: string,
 *   matches: {name: string, words: string, score: string, outcome: "win" | "draw" | "loss" | ""}[]}} Practice
 */
/**
 * @typedef {{sentence: string, winners: string[], titles: string[], notes: string[], hasMoved: boolean,
 *   rows: {rank: number, name: string, points: (string | null)[], total: string}[]}} Totals
 */

export {};
