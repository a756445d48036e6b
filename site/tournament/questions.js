// What the page asks about a played tournament: which rows, which match, which entrant.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { announce } from "../ui/feedback.js";

/** @typedef {import("./types.js").Overview} Overview */

export class Questions {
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
  /** @type {Answer<import("./types.js").Cross>} */ cross;
  /** @type {Answer<import("./types.js").Match>} */ match;
  /** @type {Answer<import("./types.js").Entrant>} */ entrant;
  /** @type {Answer<import("./types.js").Newcomer>} */ newcomer;
  /** @type {Answer<import("./types.js").Evolution>} */ evolution;
  /** @type {Answer<import("./types.js").Equilibrium>} */ equilibrium;
  /** @type {Answer<import("./types.js").Strategy>} */ built;
  /** @type {Answer<{sentence: string}>} */ trial;
  /** @type {Answer<Uint8Array>} a download, a copy or an added entrant on its way */ errand;
  #session;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.rows = new Answer(onChange);
    this.cross = new Answer(onChange);
    this.match = new Answer(onChange);
    this.entrant = new Answer(onChange);
    this.newcomer = new Answer(onChange);
    this.evolution = new Answer(onChange);
    this.equilibrium = new Answer(onChange);
    this.built = new Answer(onChange);
    this.trial = new Answer(onChange);
    this.errand = new Answer(onChange);
  }

  get #analyses() {
    return [this.entrant, this.newcomer, this.evolution, this.equilibrium, this.trial];
  }

  /** The tournament is about to change, so nothing more is wanted about the old one. */
  drop() {
    /** @type {Answer<any>[]} */
    const dimmed = [this.rows, this.cross, this.match];
    for (const answer of dimmed) answer.show(answer.value);
    for (const answer of [...this.#analyses, this.errand]) answer.show(undefined);
  }

  stop() {
    for (const answer of [this.rows, ...this.#analyses]) if (answer.progress) answer.stop();
  }

  /** @param {Overview} overview */
  begin(overview) {
    this.drop();
    this.start = this.shownNewcomer = 0;
    if (this.entry > overview.size) this.entry = 0;
    this.rows.show(overview.rows);
    this.cross.show(overview.cross);
    this.match.show(overview.match);
    if (this.search || this.amongAll) this.askRows();
  }

  /**
   * Asks what the panel shows, and has not yet been answered.
   * @param {import("./lab.js").Settings} settings
   */
  fill({ view, build, generations }) {
    const { value, busy } = this.#session.overview;
    if (!value || busy) return;
    const wanted = (/** @type {Answer<any>} */ answer) => !answer.value && !answer.busy;
    if (view === "winning" && wanted(this.entrant)) this.askEntrant(this.entry, true);
    if (view === "winning" && wanted(this.newcomer)) this.#ask(this.newcomer, "newcomer");
    if (view === "evolution" && wanted(this.evolution)) this.askEvolution(generations);
    if (view === "equilibrium" && wanted(this.equilibrium)) {
      this.#ask(this.equilibrium, "equilibrium");
    }
    if (view === "builder" && wanted(this.trial)) {
      this.#ask(this.trial, "trial", { strategy: build });
    }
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

  /** @param {string} strategy */
  askBuilt(strategy) {
    this.trial.show(undefined);
    return this.built.ask((options) => python.call("tournament.build", { strategy }, options));
  }

  /**
   * @param {string} method
   * @param {object} args
   */
  fetch(method, args) {
    return this.#ask(this.errand, method, args);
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
