// What Python has said about the store's state, and every change that a view can make to it.

import { announce, toast } from "../ui/feedback.js";
import { Questions } from "./questions.js";
import { Session } from "./session.js";
import { textOf } from "./source.js";
import { NO_SOURCE, stateIn } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./source.js").Params} Params */
/** @typedef {State} Settings */

export class Lab {
  /** @type {import("./source.js").Source} */
  source = {};
  #context;
  #defaults;
  /** @type {State | undefined} the state that was last asked about */
  #asked;
  #changes = 0;

  /** @param {import("../shell/tools.js").Context<State>} context */
  constructor(context) {
    const { answer, classics, classicsLink, limits } = context.example;
    this.#context = context;
    this.store = context.store;
    this.draw = context.draw;
    /** @type {Record<string, string>} */
    this.classics = classics;
    /** @type {import("./source.js").Limits} */
    this.limits = limits;
    /** @type {Record<"puzzle" | "classics", Params>} */
    this.examples = { puzzle: answer.intake.link, classics: classicsLink };
    this.#defaults = stateIn({}, context.example);
    this.session = new Session(this.store.files, this.draw, context.relink);
    this.questions = new Questions(this.session, this.draw);
  }

  get settings() {
    return this.store.state;
  }

  get text() {
    return textOf(this.source, this.session.intake, this.limits);
  }

  /** @returns {Params | string} */
  get link() {
    const { rounds, mistakes, view, build, generations, params } = this.settings;
    const { intake } = this.session;
    const list = params ?? intake?.link;
    if (!list)
      return intake ? "Mend the entries first, or they are too large for a link." : "Wait.";
    const settings = Object.entries({ mistakes, view, build, generations }).filter(
      ([key, value]) => value !== Reflect.get(this.#defaults, key),
    );
    return { ...list, rounds, ...Object.fromEntries(settings) };
  }

  update() {
    const [before, now] = [this.#asked, this.settings];
    const changed = (/** @type {(keyof State)[]} */ ...keys) =>
      keys.some((key) => !before || before[key] !== now[key]);
    this.#asked = now;
    const { text, file, params, choices } = now;
    const isNew = changed("text", "file", "params", "choices");
    if (isNew) this.source = { text, file, params, choices };
    if (isNew || changed("rounds", "mistakes") || this.session.overview.stopped) this.answer();
    if (changed("generations")) this.questions.evolution.show(undefined);
    if (changed("build")) this.#describeBuild();
    this.questions.fill(now);
  }

  async answer() {
    const changes = ++this.#changes;
    const { rounds, mistakes } = this.settings;
    const { answer } = this.#context.example;
    const usual = rounds === this.#defaults.rounds && mistakes === this.#defaults.mistakes;
    this.questions.drop();
    if (usual && this.store.isExample) {
      this.session.showKnown(this.source, { rounds, mistakes }, answer);
    } else await this.session.play(this.source, { rounds, mistakes });
    const overview = this.session.overview.value;
    if (changes !== this.#changes || !overview) return;
    announce(overview.sentence);
    this.questions.begin(overview);
    this.questions.fill(this.settings);
  }

  /** Python died, and what it held with it. */
  restart() {
    this.session.forget();
    this.answer();
    this.#describeBuild();
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.store.set(changes, changes.view ? "skip" : undefined);
  }

  /** @param {string} text what the text box now holds */
  type(text) {
    if (text.length > this.limits.editable) return void this.load(new Blob([text]), "Pasted text");
    this.store.set({ text, file: undefined, params: undefined });
  }

  /** @param {Params} choices */
  choose(choices) {
    this.store.set({ choices: { ...this.source.choices, ...choices } });
  }

  /**
   * @param {Blob} blob
   * @param {string} name
   */
  async load(blob, name) {
    try {
      this.replace({ file: await this.store.files.add(blob, name) }, "own");
    } catch {
      toast(`“${name}” could not be read. Is it a folder?`);
    }
  }

  /**
   * @param {import("./source.js").Source} source
   * @param {"own"} [origin]
   */
  replace(source, origin) {
    this.questions.entry = 0;
    this.questions.search = "";
    this.store.replace({ ...NO_SOURCE, ...source }, origin);
  }

  /**
   * @param {string} name
   * @param {string} strategy
   */
  async add(name, strategy) {
    const bytes = await this.questions.fetch("with_entrant", { name, strategy });
    if (!bytes) return false;
    this.type(new TextDecoder().decode(bytes));
    toast(`Added ${strategy} to the field.`);
    return true;
  }

  #describeBuild() {
    const { builder } = this.#context.example;
    if (this.settings.build !== builder.strategy) this.questions.askBuilt(this.settings.build);
    else {
      this.questions.built.show(builder);
      this.questions.trial.show(undefined);
    }
    this.questions.fill(this.settings);
  }
}
