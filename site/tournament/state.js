// The page's state, and its form in a link.

import { Problem } from "../runtime/problem.js";
import { sourceInLink } from "./source.js";

/** @typedef {import("./source.js").Params} Params */
/**
 * One round of a contest: its entries and rules. `list` is its names and strategies, once played.
 * @typedef {import("./source.js").Source & {rounds: string, mistakes: string, list?: Params}} Round
 */
/**
 * The round on show stands in the state itself, between the contest's other rounds.
 * @typedef {object} Rest
 * @property {"contest" | "pupil" | "hand-in" | "results"} page
 * @property {string} contest its name
 * @property {Round[]} before
 * @property {Round[]} after
 * @property {string} view the tab
 * @property {string} build the strategy in the builder
 * @property {string} generations
 * @property {string} [pupil] a name, on the pupil's page
 * @property {string} [entry] that pupil's strategy
 * @property {{name: string, entry: string}} [handIn]
 */
/** @typedef {Round & Rest} State */

export const INPUTS = [
  "text",
  "file",
  "params",
  "late",
  "mends",
  "leftOut",
  "contest",
  "before",
  "after",
  "pupil",
  "entry",
];
export const MOST_ROUNDS = 30;

/**
 * @param {Params} params
 * @param {any} example
 * @returns {State}
 */
export function stateIn(params, { inputs, answer, builder }) {
  const { rounds = inputs.rounds, mistakes = "0", view = "matches" } = params;
  const { build = builder.strategy, generations = inputs.generations } = params;
  const { join, contest = "", name = "", entry = "" } = params;
  const source = sourceInLink(params);
  const isHandIn = !source && ("entry" in params || "name" in params);
  const other = view === "results" ? "results" : "contest";
  return {
    ...(source ?? { params: answer.intake.link }),
    page: isHandIn ? "hand-in" : join === undefined ? other : "pupil",
    contest: join ?? contest,
    before: roundsIn(params.before),
    after: roundsIn(params.after),
    ...(isHandIn && { handIn: { name, entry } }),
    rounds,
    mistakes,
    view,
    build,
    generations,
  };
}

/** @param {Record<string, any>} state */
export const isPassing = ({ page }) => page === "results" || page === "hand-in";

/**
 * The first release left the example's list beside the entries of a `.parlour` file.
 * @param {Record<string, any>} stored
 */
export const upgrade = (stored) =>
  stored.text === undefined && !stored.file ? stored : { ...stored, params: undefined };

/**
 * @param {State} state
 * @param {Params} list the names and strategies of the round on show
 * @param {State} usual what a link need not say
 * @returns {Params}
 */
export function paramsOf(state, list, usual) {
  const { rounds, mistakes, view, build, generations, contest } = state;
  const given = Object.entries({ mistakes, view, build, generations, contest });
  const others = Object.entries({ before: state.before, after: state.after });
  return {
    ...list,
    rounds,
    ...Object.fromEntries(given.filter(([key, value]) => value !== Reflect.get(usual, key))),
    ...Object.fromEntries(
      others
        .filter(([, some]) => some.length > 0)
        .map(([key, some]) => [key, JSON.stringify(some.map(linked))]),
    ),
  };
}

/** @param {Round} round */
export const linked = ({ list, rounds, mistakes }) => ({ ...list, rounds, mistakes });

/**
 * @param {string} [json]
 * @returns {Round[]}
 */
function roundsIn(json = "[]") {
  try {
    /** @type {Params[]} */
    const rounds = JSON.parse(json);
    const isText = rounds.flatMap(Object.values).every((value) => typeof value === "string");
    if (!isText || rounds.length > MOST_ROUNDS) throw new RangeError();
    return rounds.map((round) => {
      const list = sourceInLink(round)?.params;
      return { params: list, list, rounds: round.rounds, mistakes: round.mistakes };
    });
  } catch {
    throw new Problem("The rounds in this link are cut off or damaged. Ask for the whole link.");
  }
}
