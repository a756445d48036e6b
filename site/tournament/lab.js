// What Python has said about the store's state, and the changes that views make to the entries.

import { announce, toast } from "../ui/feedback.js";
import { Questions } from "./questions.js";
import { Session } from "./session.js";
import { SOURCE_KEYS, sourceOf, textOf } from "./source.js";
import { paramsOf, stateIn } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./source.js").Params} Params */

export class Lab {
  /** @type {Source} */
  source = {};
  /** Whoever follows a link has come for its result, so a narrow screen shows that first. */
  resultFirst = false;
  /** @type {(() => void) | undefined} done once, when the entries have next been played */
  whenPlayed;
  #context;
  /** @type {State | undefined} the state that was last asked about */
  #asked;
  #changes = 0;

  /**
   * @param {import("../shell/tools.js").Context<State>} context
   * @param {() => void} onPlayed or found unplayable
   */
  constructor(context, onPlayed) {
    const { answer, classics, classicsLink, limits } = context.example;
    this.#context = context;
    this.onPlayed = onPlayed;
    this.store = context.store;
    this.draw = context.draw;
    /** @type {Record<string, string>} */
    this.classics = classics;
    /** @type {import("./source.js").Limits} */
    this.limits = limits;
    /** @type {Record<"puzzle" | "classics", Params>} */
    this.examples = { puzzle: answer.intake.link, classics: classicsLink };
    this.usual = stateIn({}, context.example);
    this.session = new Session(
      (file) => this.store.files.bytes(file, limits.bytes),
      this.draw,
      () => this.#read(),
    );
    this.questions = new Questions(this.session, this.draw);
  }

  get state() {
    return this.store.state;
  }

  get text() {
    return textOf(this.source, this.session.latestIntake, this.limits);
  }

  /**
   * Names and strategies alone. Only Python can tell them from a form's other columns.
   * @returns {Params | undefined}
   */
  get list() {
    const { params, late, mends, leftOut, latest, skipBad } = this.source;
    const isAsLinked = params && !(late || mends || leftOut || latest || skipBad);
    if (isAsLinked && params.field) return params;
    const isPlain = isAsLinked && !JSON.stringify(params).includes("@");
    return this.session.intake?.link ?? (isPlain ? params : undefined);
  }

  /** @returns {Params | string} or why there is none */
  get link() {
    const { list, session } = this;
    if (list) return paramsOf(this.state, list, this.usual);
    if (session.overview.problem) return "There is no link until the entries can be read.";
    return session.intake
      ? "This is too large for a link. Export it as a file instead."
      : "There will be a link as soon as Python has read the entries.";
  }

  update() {
    const [before, now] = [this.#asked, this.state];
    const changed = (/** @type {(keyof State)[]} */ ...keys) =>
      keys.some((key) => !before || before[key] !== now[key]);
    this.#asked = now;
    const { origin } = this.store.work;
    if (origin !== "own") this.resultFirst = origin === "link";
    if (changed("file", "params")) this.session.latestIntake = undefined;
    if (changed(...SOURCE_KEYS)) this.source = sourceOf(now);
    if (changed(...SOURCE_KEYS, "rounds", "mistakes") || this.session.overview.stopped)
      this.answer();
    if (changed("generations")) this.questions.evolution.show(undefined);
    if (changed("build")) this.#describeBuild();
    this.questions.fill(now);
    this.#describeWork();
  }

  async answer() {
    const changes = ++this.#changes;
    const rules = { rounds: this.state.rounds, mistakes: this.state.mistakes };
    this.questions.drop();
    if (this.store.isExample)
      this.session.showKnown(this.source, rules, this.#context.example.answer);
    else await this.session.play(this.source, rules);
    if (changes !== this.#changes) return;
    const overview = this.session.overview.value;
    if (overview) {
      announce(overview.sentence);
      this.questions.begin(overview);
      this.whenPlayed?.();
    }
    this.whenPlayed = undefined;
    this.questions.fill(this.state);
    this.onPlayed();
  }

  /** Python died, and what it held with it. */
  restart() {
    this.session.forget();
    this.#asked = undefined;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.store.set(changes, changes.view && !changes.mends ? "skip" : undefined);
  }

  /**
   * @param {string} text what the text box now holds
   * @param {boolean} isNew other entries, and not an edit of these
   */
  type(text, isNew) {
    if (text.length > this.limits.editable) return void this.load(new Blob([text]), "Pasted text");
    const isAnother = isNew && text !== this.text;
    const edit = { text, file: undefined, params: undefined };
    this.store.write(isAnother ? this.#fresh({ text }) : edit, isAnother);
  }

  /**
   * @param {Blob} blob
   * @param {string} name
   */
  async load(blob, name) {
    try {
      const file = await this.store.files.add(blob, name);
      const changes = { ...this.#fresh({ file }), page: /** @type {const} */ ("contest") };
      // A contest that is waiting for its entries takes the file in; other work is kept beside it.
      if (this.state.text === "") this.store.set(changes, "step");
      else this.store.replace(changes, "own");
    } catch {
      toast(`“${name}” could not be read. Is it a folder?`);
    }
  }

  /** @param {Params} params */
  showExample(params) {
    this.store.replace({
      ...this.#fresh({ params }),
      ...sourceOf({ params }),
      contest: "",
      before: [],
      after: [],
    });
  }

  /** @param {string} line an entry, which is added whatever form the others have */
  addLate(line) {
    const { late = "" } = this.state;
    this.store.set({ late: `${late.trimEnd()}\n${line.trimEnd()}`.trimStart() }, "step");
  }

  /**
   * Other entries. A named contest keeps its corrections, since this may be a newer export.
   * @param {Source} source
   */
  #fresh(source) {
    this.questions.entry = 0;
    this.questions.search = "";
    const { contest, late, mends, leftOut, latest } = this.state;
    return sourceOf({ ...(contest && { late, mends, leftOut, latest }), ...source });
  }

  #read() {
    this.#context.relink();
    this.#describeWork();
  }

  /** What the list of saved work shows. */
  #describeWork() {
    const { contest, file } = this.state;
    const { intake } = this.session;
    if (!intake || this.state !== this.#asked || this.store.work.origin !== "own") return;
    const { names, entries } = intake.link ?? {};
    const entrants = (names ?? entries)?.slice(0, 160).replace(/,+/g, ", ");
    const preview = [contest, entrants ?? file?.name].filter(Boolean).join(": ");
    this.store.label(this.store.work.id, { preview: preview || undefined });
  }

  #describeBuild() {
    const { builder } = this.#context.example;
    if (this.state.build !== builder.strategy) this.questions.askBuilt(this.state.build);
    else {
      this.questions.built.show(builder);
      this.questions.trial.show(undefined);
    }
  }
}
