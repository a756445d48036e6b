// What the page asks about a played tournament: which rows, which match, which entrant.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { announce } from "../ui/feedback.js";

/** @typedef {import("./types.js").Overview} Overview */

export const ROWS_CHECKED = 50;
const MOST_PRINTED = 5000;
// The browser's own Print cannot wait for Python, so up to this many rows are fetched beforehand.
const MOST_PRINTED_UNASKED = 1000;
const ROWS_ABOVE_NEWEST = 6;

export class Questions {
  /** The page of the table of entrants. */
  checked = { only: "", start: 0 };
  /** The row of that table whose name is being edited. */
  editing = "";
  /** The entrant that was just added. */
  newest = 0;
  printing = false;
  search = "";
  amongAll = false;
  start = 0;
  /** The entrant being looked at; 0 is the winner. */
  entry = 0;
  /** Which of the best newcomers is shown. */
  shownNewcomer = 0;
  /** The round being pointed at, counting from 0. */
  round = 0;
  /** @type {Answer<import("./types.js").Rows>} */ rows;
  /** @type {Answer<import("./types.js").Rows>} */ printed;
  /** @type {Answer<import("./types.js").Table>} */ table;
  /** @type {Answer<import("./types.js").Cross>} */ cross;
  /** @type {Answer<import("./types.js").Match>} */ match;
  /** @type {Answer<import("./types.js").Entrant>} */ entrant;
  /** @type {Answer<import("./types.js").Newcomer>} */ newcomer;
  /** @type {Answer<import("./types.js").Evolution>} */ evolution;
  /** @type {Answer<import("./types.js").Equilibrium>} */ equilibrium;
  /** @type {Answer<import("./types.js").Strategy>} */ built;
  /** @type {Answer<{sentence: string}>} */ trial;
  /** @type {Answer<Uint8Array>} a file or a copy on its way */ download;
  #session;
  /** @type {object | undefined} the intake that `table` is about */
  #tabled;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.rows = new Answer(onChange);
    this.printed = new Answer(onChange);
    this.table = new Answer(onChange);
    this.cross = new Answer(onChange);
    this.match = new Answer(onChange);
    this.entrant = new Answer(onChange);
    this.newcomer = new Answer(onChange);
    this.evolution = new Answer(onChange);
    this.equilibrium = new Answer(onChange);
    this.built = new Answer(onChange);
    this.trial = new Answer(onChange);
    this.download = new Answer(onChange);
  }

  get #analyses() {
    return [this.entrant, this.newcomer, this.evolution, this.equilibrium, this.trial];
  }

  /** The tournament is about to change, so nothing more is wanted about the old one. */
  drop() {
    /** @type {Answer<any>[]} */
    const dimmed = [this.rows, this.cross, this.match];
    for (const answer of dimmed) answer.show(answer.value);
    for (const answer of [...this.#analyses, this.download, this.printed]) answer.show(undefined);
  }

  stop() {
    for (const answer of [this.rows, ...this.#analyses]) if (answer.progress) answer.stop();
  }

  /** @param {Overview} overview */
  begin(overview) {
    this.drop();
    this.start = this.newest = this.shownNewcomer = 0;
    if (this.entry > overview.size) this.entry = 0;
    this.rows.show(overview.rows);
    this.cross.show(overview.cross);
    this.match.show(overview.match);
    if (this.search || this.amongAll) this.askRows();
    const isLong = overview.rows.rows.length < overview.size;
    if (!isLong) this.printed.show(overview.rows);
    else if (overview.size <= MOST_PRINTED_UNASKED) this.askPrinted();
  }

  /**
   * Asks what the panel shows, and has not yet been answered.
   * @param {import("./state.js").State} state
   */
  fill(state) {
    const { view, generations } = state;
    const { overview, intake } = this.#session;
    const { value, busy } = overview;
    if (!busy && intake && intake !== this.#tabled && this.isChecking(state)) {
      const { rows, problems } = intake.counts;
      if (this.checked.start >= rows) this.checked.start = 0;
      if (rows > ROWS_CHECKED && problems > 0) this.checked = { only: "problems", start: 0 };
      else if (this.checked.only === "problems") this.checked.only = "";
      this.#tabled = intake;
      this.askTable();
    }
    if (!value || busy) return;
    const wanted = (/** @type {Answer<any>} */ answer) => !answer.value && !answer.busy;
    if (view === "winning" && wanted(this.entrant)) this.askEntrant(this.entry, true);
    if (view === "winning" && value.hasNewcomers && wanted(this.newcomer))
      this.#ask(this.newcomer, "newcomer");
    if (view === "evolution" && wanted(this.evolution)) this.askEvolution(generations);
    if (view === "equilibrium" && wanted(this.equilibrium)) {
      this.#ask(this.equilibrium, "equilibrium");
    }
    if (view === "builder" && this.built.value && !this.built.busy && wanted(this.trial)) {
      this.#ask(this.trial, "trial", { strategy: this.built.value.strategy });
    }
  }

  /**
   * The table of entrants has a tab of its own, and also stands in for a result that rows prevent.
   * @param {import("./state.js").State} state
   */
  isChecking({ view }) {
    const { overview, latestIntake } = this.#session;
    return view === "entrants" || (!overview.value && Boolean(latestIntake?.counts.problems));
  }

  askTable() {
    return this.#ask(this.table, "table", { ...this.checked, count: ROWS_CHECKED });
  }

  askPrinted() {
    return (
      this.printed.value ??
      this.#ask(this.printed, "rows", {
        start: 0,
        search: "",
        among_all: false,
        count: MOST_PRINTED,
      })
    );
  }

  /** Brings the last entrant's row into the standings' window. */
  async showNewest() {
    const { size = 0, lastEntry: entry = 0 } = this.#session.overview.value ?? {};
    const place = await this.#session.call("place", { entry });
    const isWhole = this.rows.value?.rows.length === size;
    Object.assign(this, { newest: entry, search: "" });
    this.start = isWhole ? 0 : Math.max(0, place - ROWS_ABOVE_NEWEST);
    await this.askRows();
  }

  askRows() {
    const { start, search, amongAll } = this;
    return this.#ask(this.rows, "rows", { start, search, among_all: amongAll });
  }

  /** @param {{top: number, left: number}} corner */
  askCross(corner) {
    return this.#ask(this.cross, "cross", corner);
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  askMatch(first, second) {
    return this.#ask(this.match, "match", { first, second });
  }

  /**
   * @param {number} entry
   * @param {boolean} [quietly]
   */
  askEntrant(entry, quietly) {
    this.entry = entry;
    const winner = this.#session.overview.value?.match.sides[0].entry;
    return this.#ask(this.entrant, "entrant", { entry: entry || winner }, quietly);
  }

  /** @param {string} generations */
  askEvolution(generations) {
    return this.#ask(this.evolution, "evolution", { generations });
  }

  /** @param {Record<"strategy" | "game" | "mistakes", string>} args */
  askBuilt(args) {
    return this.built.ask((options) => python.call("tournament.build", args, options));
  }

  /**
   * @param {string} method
   * @param {object} args
   */
  fetch(method, args) {
    return this.#ask(this.download, method, args);
  }

  /**
   * @template T
   * @param {Answer<T>} answer
   * @param {string} method
   * @param {object} [args]
   */
  async #ask(answer, method, args, quietly = false) {
    const value = await answer.ask((options) => this.#session.call(method, args, options));
    const { sentence } = Object(value);
    if (sentence && !quietly) announce(sentence);
    return value;
  }
}
