// What Python has said about the store's state, and every change that a view can make to it.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { announce } from "../ui/feedback.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./question.js").Question} Question */

export class Lab {
  /** What the text box holds. */
  text = "";
  /**
   * The last answer about the present position. It outlives a mistyped number of turns.
   * @type {View | undefined}
   */
  position;
  /** @type {Answer<View>} */
  answer;
  /** @type {Answer<import("./types.js").Match>} */
  match;
  /** @type {Answer<string>} a preset or a file on its way */
  arrival;
  /** @type {number | undefined} the hole pointed at, numbered on the board before it is turned */
  lit;
  /** Choices that are not part of the question, and so not of the link. */
  choices = { brush: "", ownBrush: "" };
  /** Panels that a link has unfolded. */
  opened = { seats: false, compare: false };
  #context;
  /** @type {Question | undefined} the state that was last asked about */
  #asked;
  /** @type {View | undefined} the position as painted, until Python has seen it */
  #painted;

  /** @param {import("../shell/tools.js").Context<Question>} context */
  constructor(context) {
    const { draw } = context;
    this.#context = context;
    this.store = context.store;
    this.draw = draw;
    /** @type {string[]} */
    this.seats = context.example.seats;
    /** @type {number[]} the turns that bring each seat to the bottom */
    this.seatTurns = context.example.seatTurns;
    this.answer = new Answer(draw);
    this.match = new Answer(draw);
    this.arrival = new Answer(draw);
  }

  get question() {
    return this.store.state;
  }

  update() {
    const [before, now] = [this.#asked, this.question];
    const changed = (/** @type {(keyof Question)[]} */ ...keys) =>
      keys.some((key) => !before || before[key] !== now[key]);
    this.#asked = now;
    this.opened.seats ||= Boolean(now.players);
    this.opened.compare ||= Boolean(now.other);
    if (changed("text", "cells")) {
      this.text = now.text ?? (this.#painted ? this.text : (now.cells ?? ""));
      this.position = this.#painted;
      this.arrival.show(undefined);
    }
    if (this.store.isExample) {
      this.answer.show(this.#context.example.answer);
      this.#accept(this.#context.example.answer);
    } else if (changed("text", "cells", "turns", "mirror", "players", "group")) this.ask();
    else if (changed("other")) this.#compare();
  }

  /** @param {Partial<Question>} change */
  change(change) {
    this.store.set(change);
  }

  /** @param {Partial<Lab["choices"]>} change */
  choose(change) {
    Object.assign(this.choices, change);
    this.draw();
  }

  /** @param {number | undefined} hole */
  point(hole) {
    if (hole === this.lit) return;
    this.lit = hole;
    this.draw();
  }

  /** @param {1 | -1} step */
  turn(step) {
    const typed = this.question.turns.trim();
    const turns = /^-?\d{1,15}$/.test(typed) ? Number(typed) : this.answer.value?.transform.turns;
    this.change({ turns: String((turns ?? 0) + step) });
  }

  /** @param {import("./types.js").Transform} transform */
  apply({ turns, mirror }) {
    this.change({ turns: String(turns), mirror, players: undefined });
  }

  /** @param {string} text */
  type(text) {
    this.store.set({ text, cells: undefined });
  }

  /**
   * @param {number} hole
   * @param {string} symbol
   * @param {boolean} [continues] a stroke, which is undone as one
   * @returns {boolean} whether anything changed
   */
  paint(hole, symbol, continues = false) {
    if (!this.position || this.position.before[hole] === symbol) return false;
    const before = this.position.before.with(hole, symbol);
    const cells = before.join(" ");
    // Shown at once, so that the next peg is painted on top of this one.
    this.#painted = { ...this.position, before, link: cells };
    this.store.set({ cells, text: undefined }, continues ? "merge" : "step");
    this.#painted = undefined;
    return true;
  }

  async ask() {
    const { text, cells, turns, mirror, players, group } = this.question;
    const args = { text, cells, turns, mirror, players, group };
    const view = await this.answer.ask((options) => python.call("board.view", args, options));
    if (view) {
      this.#accept(view);
      announce(view.sentence);
    } else if (this.answer.problem) {
      await this.#readAlone(this.question);
    }
  }

  /**
   * After a problem. If it lies in another field, the board can still be shown and edited.
   * @param {Question} asked
   */
  async #readAlone({ text, cells }) {
    const view = await python.call("board.view", { text, cells, turns: "0" }).catch(() => {});
    if (text !== this.question.text || cells !== this.question.cells) return;
    if (view) return this.#accept(view);
    this.text = text ?? cells ?? "";
    this.#compare();
  }

  /** @param {View} view */
  #accept(view) {
    this.position = view;
    this.#context.relink();
    this.text = view.inputText ?? this.text;
    if (this.lit !== undefined && this.lit >= view.holes.length) this.lit = undefined;
    this.#compare();
  }

  async #compare() {
    const args = { cells: this.position?.link, other: this.question.other };
    if (!args.cells || !args.other.trim()) return this.match.show(undefined);
    const match = await this.match.ask((options) => python.call("board.match", args, options));
    if (match && document.activeElement?.id === "board-other") announce(match.sentence);
  }
}
