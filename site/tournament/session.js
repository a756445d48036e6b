// The field that Python holds, and the page's questions about it.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { request } from "./source.js";

/** @typedef {import("../runtime/channel.js").Held} Held */
/** @typedef {import("../runtime/channel.js").CallOptions} CallOptions */
/** @typedef {import("./types.js").Intake} Intake */

export class Session {
  /** @type {Intake | undefined} what was understood of the current source */
  intake;
  /** @type {Intake | undefined} the same, or the one before it while this is being read */
  latestIntake;
  /** @type {Answer<import("./types.js").Overview>} */
  overview;
  /** @type {{source: import("./source.js").Source, held: Held} | undefined} */
  #opened;
  /** @type {Promise<Held | undefined>} once the tournament is played */
  #played = Promise.resolve(undefined);
  /** Plays a tournament that is on show but that Python has not been asked about. */
  #catchUp = () => {};
  #onIntake;
  #readFile;

  /**
   * @param {import("./source.js").ReadFile} readFile
   * @param {() => void} onChange
   * @param {() => void} onIntake
   */
  constructor(readFile, onChange, onIntake) {
    this.#readFile = readFile;
    this.overview = new Answer(onChange);
    this.#onIntake = onIntake;
  }

  /**
   * @param {import("./source.js").Source} source
   * @param {import("./state.js").Settings} rules
   * @returns {Promise<import("./types.js").Overview | undefined>} unless it failed or was overtaken
   */
  play(source, rules) {
    if (source !== this.#opened?.source) this.forget();
    this.#catchUp = () => {};
    const done = this.overview.ask(async (options) => {
      const held = this.#opened?.held ?? (await this.#open(source, options));
      return held.call("play", rules, options);
    });
    this.#played = done.then((overview) => overview && this.#opened?.held);
    return done;
  }

  /**
   * Shows the worked example, for which Python is not needed until there is a question about it.
   * @param {import("./source.js").Source} source
   * @param {import("./state.js").Settings} rules
   * @param {{intake: Intake, overview: import("./types.js").Overview}} answer
   */
  showKnown(source, rules, { intake, overview }) {
    this.forget();
    this.intake = this.latestIntake = intake;
    this.#catchUp = () => {
      this.#catchUp = () => {};
      this.#played = python.hold("tournament.open", source.params).then(async (held) => {
        await held.call("play", rules);
        if (this.intake !== intake || this.#opened) return void held.release();
        this.#opened = { source, held };
        return held;
      });
    };
    this.overview.show(overview);
  }

  /**
   * @param {string} method of `Contest`
   * @param {object} [args]
   * @param {CallOptions} [options]
   */
  async call(method, args, options) {
    this.#catchUp();
    // A list with too few entrants cannot be played, but can be added to.
    const held = (await this.#played) ?? this.#opened?.held;
    if (!held) throw new Error("the entries have changed");
    return held.call(method, args, options);
  }

  forget() {
    this.#opened?.held.release();
    this.#opened = this.intake = undefined;
  }

  /**
   * @param {import("./source.js").Source} source
   * @param {CallOptions} progress
   */
  async #open(source, progress) {
    const { args, options } = await request(source, this.#readFile);
    const held = await python.hold("tournament.open", args, { ...options, ...progress });
    try {
      this.intake = this.latestIntake = await held.call("intake", {}, progress);
    } catch (error) {
      held.release();
      throw error;
    }
    this.#opened = { source, held };
    this.#onIntake();
    return held;
  }
}
