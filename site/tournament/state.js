// The page's state, and its form in a link.

import { Problem } from "../runtime/problem.js";
import { hasEntries, sourceInLink } from "./source.js";

/** @typedef {import("./source.js").Params} Params */
/**
 * As they stand in a link. `goesOn` is a percentage that replaces `rounds`.
 * @typedef {Record<"rounds" | "mistakes" | keyof typeof USUAL, string>} Settings
 */
/**
 * One round of a contest: its entries and rules. `list` is its names and strategies, once played.
 * @typedef {import("./source.js").Source & Settings & {list?: Params}} Round
 */
/**
 * The round on show stands in the state itself, between the contest's other rounds.
 * @typedef {object} Rest
 * @property {number} format of the state as it is stored
 * @property {"contest" | "pupil" | "hand-in" | "results"} page
 * @property {string} contest its name
 * @property {string} [formerly] the name that was typed over, until the teacher says why
 * @property {Round[]} before
 * @property {Round[]} after
 * @property {string} [byName] "1" if a name that comes from a new device is the same pupil's
 * @property {string} view the tab
 * @property {string} build the strategy in the builder
 * @property {string} generations
 * @property {string} [pupil] a name, on the pupil's page
 * @property {string} [entry] that pupil's strategy
 * @property {string} [mark] random, and that pupil's own
 * @property {string} [sentAs] the name in the hand-in that was last copied
 * @property {{pupil: string, entry?: string, mark: string}[]} [earlier] pupils on this device
 * @property {Params} [handIn] a code as `h`, or `name` and `entry`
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
  "earlier",
];
export const MOST_ROUNDS = 30;
const FORMAT = 2;

const USUAL = { game: "rps", goesOn: "", selfPlay: "", house: "" };

/**
 * @param {Partial<Settings>} round
 * @returns {Settings} the rules that it is played by
 */
export const settingsOf = (round) =>
  /** @type {Settings} */ (
    Object.fromEntries(
      Object.entries({ rounds: undefined, mistakes: "0", ...USUAL }).map(([key, usual]) => [
        key,
        Reflect.get(round, key) ?? usual,
      ]),
    )
  );

/**
 * @param {Params} params
 * @param {object} usual
 */
const unusual = (params, usual) =>
  Object.fromEntries(
    Object.entries(params).filter(([key, value]) => value !== Reflect.get(usual, key)),
  );

/**
 * The pupils' link, with the rules that they practise by.
 * @param {State} state
 * @param {State} usual
 */
export const invitationOf = ({ contest, game, rounds, mistakes, goesOn }, usual) => ({
  join: contest,
  ...unusual({ game, rounds, mistakes, goesOn }, usual),
});

/** @param {Round} round */
export const isUnsettled = (round) => hasEntries(round) && !round.list?.entries;

/**
 * @param {Params} params
 * @param {any} example
 * @returns {State}
 */
export function stateIn(params, { inputs, answer, builder }) {
  const { rounds = inputs.rounds, view = "matches" } = params;
  const { build = builder.strategy, generations = inputs.generations } = params;
  const { join, contest = "", name = "", entry = "", h } = params;
  const source = sourceInLink(params);
  const isHandIn = !source && ("h" in params || "entry" in params || "name" in params);
  const other = view === "results" ? "results" : "contest";
  return {
    ...(source ?? { params: answer.intake.link }),
    format: FORMAT,
    page: isHandIn ? "hand-in" : join === undefined ? other : "pupil",
    contest: join ?? contest,
    before: roundsIn(params.before),
    after: roundsIn(params.after),
    byName: params.byName ?? "",
    ...(isHandIn && { handIn: h === undefined ? { name, entry } : { h } }),
    ...settingsOf({ ...params, rounds }),
    view,
    build,
    generations,
  };
}

/** @param {Record<string, any>} state */
export const isPassing = ({ page }) => page === "results" || page === "hand-in";

/**
 * In the first release all of a pupil's entries played unless `latest` was set, and a `.parlour`
 * file had the example's list beside its entries.
 * @param {Record<string, any>} stored
 * @param {string} [link]
 */
export function upgrade(stored, link) {
  if (stored.format === FORMAT) return stored;
  /** @type {(old: Record<string, any>, saved?: Params) => Record<string, any>} */
  const upgraded = ({ latest, ...round }, saved = round.list ?? {}) => ({
    ...round,
    ...((round.text !== undefined || round.file) && { params: undefined }),
    ...((round.text || round.file || round.late || latest) && {
      keep: latest ? "latest" : "all",
      saved,
    }),
  });
  const [before, after] = [stored.before, stored.after].map((rounds = []) =>
    rounds.map((/** @type {object} */ round) => upgraded(round)),
  );
  return { ...upgraded(stored, link ? { link } : {}), before, after, format: FORMAT };
}

/**
 * @param {State} state
 * @param {Params} list the names and strategies of the round on show
 * @param {State} usual what a link need not say
 * @param {Map<string, string | undefined>} publicNames for the other rounds' `names`
 * @returns {Params}
 */
export function paramsOf(state, list, usual, publicNames) {
  const { rounds, view, build, generations, contest, byName = "" } = state;
  const others = Object.entries({ before: state.before, after: state.after });
  const shared = (/** @type {Round} */ round) => {
    const names = round.list?.names;
    return { ...linked(round), names: names && (publicNames.get(names) ?? names) };
  };
  return {
    ...list,
    rounds,
    ...unusual({ ...settingsOf(state), view, build, generations, contest, byName }, usual),
    ...Object.fromEntries(
      others
        .filter(([, some]) => some.length > 0)
        .map(([key, some]) => [key, JSON.stringify(some.map(shared))]),
    ),
  };
}

/** @param {Round} round */
export const linked = (round) => ({ ...round.list, ...unusual(settingsOf(round), USUAL) });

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
      return { params: list, list, ...settingsOf(round) };
    });
  } catch {
    throw new Problem("The rounds in this link are cut off or damaged. Ask for the whole link.");
  }
}
