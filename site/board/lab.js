// The page's state, and every change to it. The views only read it and call these methods.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { announce } from "../ui/feedback.js";
import { paramsOf, questionIn } from "./question.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./question.js").Question} Question */
/** @typedef {import("./question.js").Source} Source */

const MOST_UNDOS = 200;

export class Lab {
  /** @type {Question} */
  question;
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
  /** @type {Source[]} */
  undos = [];
  /** @type {Source[]} */
  redos = [];
  /** @type {number | undefined} the hole pointed at, numbered on the board before it is turned */
  lit;
  /** Choices that are not part of the question, and so not of the link. */
  choices = { brush: "", ownBrush: "", size: "4", seed: "1", format: "star" };
  /** Panels that a link has unfolded. */
  opened = { seats: false, compare: false };
  #context;
  #isTyping = false;

  /**
   * @param {import("../shell/tools.js").Context} context
   * @param {() => void} draw
   */
  constructor(context, draw) {
    this.#context = context;
    this.draw = draw;
    /** @type {string[]} */
    this.seats = context.example.seats;
    /** @type {number[]} the turns that bring each seat to the bottom */
    this.seatTurns = context.example.seatTurns;
    this.question = questionIn({}, context.example);
    this.answer = new Answer(draw);
    this.match = new Answer(draw);
    this.arrival = new Answer(draw);
  }

  /** @param {import("../shell/tools.js").Params} params */
  open(params) {
    const { example } = this.#context;
    const before = this.question;
    this.question = questionIn(params, example);
    const { source } = this.question;
    if (this.text && (!source.cells || this.position?.link !== source.cells)) {
      this.#remember(before.source);
    }
    this.text = source.text ?? source.cells ?? "";
    this.opened.seats ||= Boolean(this.question.players);
    this.opened.compare ||= Boolean(this.question.other);
    this.position = undefined;
    this.arrival.show(undefined);
    if (Object.keys(params).length > 0) {
      this.ask();
    } else {
      this.answer.show(example.answer);
      this.#accept(example.answer);
    }
  }

  /** @param {Partial<Question>} change */
  change(change) {
    this.question = { ...this.question, ...change };
    this.#context.save(paramsOf(this.question, this.position?.link));
    if (Object.keys(change).join() === "other") this.#compare();
    else this.ask();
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
    if (!this.#isTyping) this.#remember(this.question.source);
    this.#isTyping = true;
    this.#use({ text });
  }

  /** @param {Source} source */
  replace(source) {
    this.#remember(this.question.source);
    this.#use(source);
  }

  /**
   * @param {number} hole
   * @param {string} symbol
   * @param {boolean} [continues] a stroke, which is undone as one
   * @returns {boolean} whether anything changed
   */
  paint(hole, symbol, continues = false) {
    if (!this.position || this.position.before[hole] === symbol) return false;
    if (!continues) this.#remember(this.question.source);
    const before = this.position.before.with(hole, symbol);
    const cells = before.join(" ");
    // Shown at once, so that the next peg is painted on top of this one.
    this.#use({ cells }, { ...this.position, before, link: cells });
    return true;
  }

  undo() {
    this.#step(this.undos, this.redos);
  }

  redo() {
    this.#step(this.redos, this.undos);
  }

  async ask() {
    const { source, turns, mirror, players, group } = this.question;
    const args = { ...source, turns, mirror, players, group };
    const view = await this.answer.ask((options) => python.call("board.view", args, options));
    if (view) {
      this.#accept(view);
      this.#context.save(paramsOf(this.question, view.link), { history: "replace" });
      announce(view.sentence);
    } else if (this.answer.problem) {
      await this.#readAlone(source);
    }
  }

  /**
   * After a problem. If it lies in another field, the board can still be shown and edited.
   * @param {Source} source
   */
  async #readAlone(source) {
    const view = await python.call("board.view", { ...source, turns: "0" }).catch(() => {});
    if (source !== this.question.source) return;
    if (view) return this.#accept(view);
    this.text = source.text ?? source.cells;
    this.#compare();
  }

  /** @param {View} view */
  #accept(view) {
    this.position = view;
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

  /**
   * @param {Source} source
   * @param {View} [position]
   */
  #use(source, position) {
    this.position = position;
    this.text = source.text ?? this.text;
    this.question = { ...this.question, source };
    this.arrival.show(undefined);
    this.change({});
  }

  /** @param {Source} source */
  #remember(source) {
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), source];
    this.redos = [];
    this.#isTyping = false;
  }

  /**
   * @param {Source[]} from
   * @param {Source[]} to
   */
  #step(from, to) {
    const source = from.pop();
    if (!source) return;
    to.push(this.question.source);
    this.#isTyping = false;
    this.#use(source);
  }
}
