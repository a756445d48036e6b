// What Python has said about the store's state, and every change that a view can make to it.

import { Answer } from "../runtime/answer.js";
import { reasonOf } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { announce, toast } from "../ui/feedback.js";
import { thumbnail } from "./picture.js";
import { ANOTHER_BOARD, sourceOf } from "./question.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./question.js").Question} Question */
/** @typedef {{hole: number, symbol: string, continues: boolean}} Peg one that has been painted */

/** @type {(keyof Question)[]} */
const SOURCE = ["text", "isCells", "layout", "diagonal", "empty"];
/** @type {(keyof Question)[]} */
const SETTINGS = ["turns", "mirror", "format", "moves", "relabel", "players", "toMove", "group"];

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
  /** @type {Answer<[name: string, words: string][]>} the ways in which the text can be read */
  layouts;
  /** @type {Answer<string>} */
  code;
  /** @type {Answer<string>} a preset or a file on its way */
  loading;
  /** @type {File | undefined} the last one picked, in case its encoding is asked for */
  file;
  /** @type {number | undefined} the hole pointed at, numbered on the board before it is turned */
  lit;
  /** Choices that are not part of the question, and so not of the link. */
  choices = { brush: "", ownBrush: "" };
  /** Which folded parts are open. */
  opened = {
    reading: false,
    moves: false,
    gallery: false,
    seats: false,
    compare: false,
    code: false,
  };
  #context;
  /** @type {Question | undefined} the state that was last asked about */
  #asked;
  /** @type {Peg[]} shown at once, but not yet written into the user's text */
  #unwritten = [];
  /** @type {View | undefined} the position as painted, while the store takes it */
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
    this.layouts = new Answer(draw);
    this.code = new Answer(draw);
    this.loading = new Answer(draw);
  }

  get question() {
    return this.store.state;
  }

  /** Whether the text fits several layouts, so that the user has to choose. */
  get isAmbiguous() {
    return Boolean(this.answer.problem?.faults.some((fault) => "about" in fault));
  }

  /** Whether the result is behind the input. */
  get isBusy() {
    return this.answer.busy || this.#unwritten.length > 0;
  }

  update() {
    const [before, now] = [this.#asked, this.question];
    const changed = (/** @type {(keyof Question)[]} */ ...keys) =>
      keys.some((key) => !before || before[key] !== now[key]);
    this.#asked = now;
    this.opened.moves ||= changed("moves") && Boolean(now.moves);
    this.opened.seats ||= changed("relabel") && now.relabel;
    this.opened.compare ||= changed("other") && Boolean(now.other);
    this.opened.gallery ||= changed("group") && now.group !== "all";
    if (changed(...SOURCE)) {
      if (!now.isCells || (changed("text") && !this.#painted)) this.text = now.text;
      this.position = this.#painted;
      if (!this.#painted) this.#unwritten = [];
      this.loading.show(undefined);
    }
    if (this.store.isExample) {
      this.answer.show(this.#context.example.answer);
      this.#accept(this.#context.example.answer);
    } else if (changed(...SOURCE, ...SETTINGS)) this.ask();
    else if (changed("other")) this.#compare();
    else if (changed("language", "directions")) this.#askCode();
    if (this.position && !this.store.work.preview) this.#describeWork();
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

  /**
   * @param {keyof Lab["opened"]} part
   * @param {boolean} isOpen
   */
  fold(part, isOpen) {
    if (this.opened[part] === isOpen) return;
    this.opened[part] = isOpen;
    if (part === "reading") this.#askLayouts();
    if (part === "code") this.#askCode();
    this.draw();
  }

  /** @param {number | undefined} hole */
  point(hole) {
    if (hole === this.lit) return;
    this.lit = hole;
    this.draw();
  }

  /** @param {1 | -1} way to the next turn that fits the board */
  turn(way) {
    const typed = this.question.turns.trim();
    const turns = /^-?\d{1,15}$/.test(typed) ? Number(typed) : this.answer.value?.transform.turns;
    const step = this.position?.kind === "rhombus" ? 3 : 1;
    const round = way > 0 ? Math.floor : Math.ceil;
    this.change({ turns: String(step * (round((turns ?? 0) / step) + way)) });
  }

  /** @param {import("./types.js").Transform} transform */
  apply({ turns, mirror }) {
    this.change({ turns: String(turns), mirror, relabel: false });
  }

  /**
   * @param {string} text
   * @param {boolean} isNew another board, and not an edit of this one
   */
  type(text, isNew) {
    const isAnother = isNew && text !== this.text;
    this.store.write({ ...(isAnother && this.#anotherBoard), text, isCells: false }, isAnother);
  }

  /**
   * @param {Pick<Question, "text" | "isCells">} source a file or a preset
   * @param {"own"} [origin]
   */
  replace(source, origin) {
    this.store.replace({ ...this.#anotherBoard, ...source }, origin);
  }

  get #anotherBoard() {
    const diagonal = this.question.layout.match(/rhombus-\w+/)?.[0] ?? this.question.diagonal;
    return { ...ANOTHER_BOARD, diagonal, format: this.question.format || "same" };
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
    this.position = { ...this.position, before, link: before.join(" ") };
    if (this.question.isCells) this.#keep({ text: before.join(" ") }, continues);
    else if (this.#unwritten.push({ hole, symbol, continues }) === 1) this.#write();
    this.draw();
    return true;
  }

  /** Has Python write the painted pegs into the text, a stroke at a time. */
  async #write() {
    const pegs = this.#unwritten;
    while (pegs.length > 0) {
      const next = pegs.findIndex((peg, at) => at > 0 && !peg.continues);
      const stroke = pegs.slice(0, next < 0 ? undefined : next);
      const changes = stroke.map(({ hole, symbol }) => [hole, symbol]);
      try {
        const written = await python.call("board.paint", {
          source: sourceOf(this.question),
          changes,
        });
        if (pegs !== this.#unwritten) return; // the text has changed under them
        pegs.splice(0, stroke.length);
        this.#keep(written, stroke[0].continues);
      } catch (error) {
        toast(`Not painted: ${reasonOf(error)}.`);
        pegs.length = 0;
        this.ask();
      }
    }
  }

  /**
   * Stores a painted position. Its empty symbol stays, however many pegs there now are.
   * @param {Partial<Question>} changes
   * @param {boolean} continues
   */
  #keep(changes, continues) {
    const empty = this.position?.empty === "." ? this.question.empty : this.position?.empty;
    this.#painted = this.position;
    this.store.set({ ...changes, empty }, continues ? "merge" : "step");
    this.#painted = undefined;
  }

  async ask() {
    const { turns, mirror, format, moves, relabel, players, toMove, group } = this.question;
    const settings = { turns, mirror, moves, relabel, players, to_move: toMove, group };
    const args = { source: sourceOf(this.question), format: format || "star", ...settings };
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
  async #readAlone(asked) {
    const args = { source: sourceOf(asked), turns: "0" };
    const view = this.isAmbiguous
      ? undefined
      : await python.call("board.view", args).catch(() => {});
    if (SOURCE.some((key) => asked[key] !== this.question[key])) return;
    if (view) return this.#accept(view);
    this.position = undefined;
    this.#describeWork();
    this.opened.reading ||= Boolean(asked.layout || asked.empty);
    this.#follow();
  }

  /** @param {View} view */
  #accept(view) {
    const before = [...view.before];
    for (const { hole, symbol } of this.#unwritten) before[hole] = symbol;
    this.position = this.#unwritten.length > 0 ? { ...view, before } : view;
    this.#context.relink();
    this.text = view.inputText ?? this.text;
    this.opened.moves ||= Boolean(view.moves.problem);
    if (this.lit !== undefined && this.lit >= view.holes.length) this.lit = undefined;
    this.#describeWork();
    this.#follow();
  }

  /** What the list of saved work shows. The first lines of one array look like those of any other. */
  #describeWork() {
    const { position, store } = this;
    if (store.work.origin !== "own") return;
    const pegs = position?.before.filter((symbol) => symbol !== position.empty).length;
    const preview = position && `${pegs} ${pegs === 1 ? "peg" : "pegs"} on a ${position.kind}`;
    store.label(store.work.id, {
      preview,
      picture: position && thumbnail(position, position.before),
    });
  }

  /** Asks whatever else depends on the position. */
  #follow() {
    this.#compare();
    this.#askLayouts();
    this.#askCode();
  }

  async #compare() {
    const args = { source: sourceOf(this.question), other: this.question.other };
    if (!args.other.trim()) return this.match.show(undefined);
    const match = await this.match.ask((options) => python.call("board.match", args, options));
    if (match && document.activeElement?.id === "board-other") announce(match.sentence);
  }

  #askLayouts() {
    const { text, layout } = sourceOf(this.question);
    if (!text || !(this.opened.reading || this.isAmbiguous)) return this.layouts.show(undefined);
    this.layouts.ask((options) => python.call("board.layouts", { text, chosen: layout }, options));
  }

  #askCode() {
    const transform = this.answer.value?.transform;
    if (!transform || !this.opened.code) return this.code.show(undefined);
    const { language, directions } = this.question;
    const { turns, mirror } = transform;
    const args = { source: sourceOf(this.question), turns, mirror, language, directions };
    this.code.ask((options) => python.call("board.code", args, options));
  }
}
