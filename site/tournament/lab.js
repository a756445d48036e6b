// The page's state, and everything that changes it.

import { python } from "../runtime/python.js";
import { announce, toast } from "../ui/feedback.js";
import { Memory } from "./memory.js";
import { Questions } from "./questions.js";
import { Session } from "./session.js";
import { linkTo, sourceInFile, textOf } from "./source.js";

/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./source.js").Params} Params */
/** @typedef {Record<"rounds" | "mistakes" | "view" | "build" | "generations", string>} Settings */
/** @typedef {"burst" | "push" | "replace"} History */

export class Lab {
  /** @type {Source} */
  source;
  /** @type {Settings} */
  settings;
  /** @type {{source: Source, words: string} | undefined} the list before the last replacement */
  undo;
  #context;
  #defaults;
  #example;
  #memory = new Memory();
  /** @type {History | undefined} a save that waits until Python has read the source */
  #unsaved;
  #changes = 0;

  /**
   * @param {import("../shell/tools.js").Context} context
   * @param {() => void} draw
   */
  constructor(context, draw) {
    const { inputs, answer, builder, classics, classicsLink, limits } = context.example;
    this.#context = context;
    this.draw = draw;
    /** @type {Record<string, string>} */
    this.classics = classics;
    /** @type {import("./source.js").Limits} */
    this.limits = limits;
    /** @type {Record<"puzzle" | "classics", Params>} */
    this.examples = { puzzle: answer.intake.link, classics: classicsLink };
    this.#example = this.source = { params: answer.intake.link };
    this.#defaults = this.settings = {
      rounds: inputs.rounds,
      mistakes: "0",
      view: "matches",
      build: builder.strategy,
      generations: inputs.generations,
    };
    this.session = new Session(draw, () => this.#unsaved && this.#save(this.#unsaved));
    this.questions = new Questions(this.session, draw);
  }

  get text() {
    return textOf(this.source, this.session.intake, this.limits);
  }

  get link() {
    return linkTo(this.source, this.session.intake);
  }

  /** @param {Params} params */
  async open(params) {
    const first = this.#changes === 0;
    const bare = Object.keys(params).length === 0;
    // A list too large for a link leaves the address bare, and must outlast a visit to another tool.
    if (bare && !this.link) return this.session.overview.stopped && this.answer();
    this.#show(params, this.#memory.sourceFor(params) ?? this.#example);
    const changes = this.#changes;
    const kept = first && (await this.#memory.keptFor(params));
    if (!kept || changes !== this.#changes) return;
    this.#show(kept.params, kept.source);
    this.#saveOnceRead("replace");
    if (bare) this.undo = { source: this.#example, words: "This is your last list." };
  }

  /**
   * @param {Params} params
   * @param {Source} source
   */
  #show(params, source) {
    const pairs = Object.entries(this.#defaults).map(([key, value]) => [key, params[key] ?? value]);
    this.settings = Object.fromEntries(pairs);
    this.source = source;
    this.undo = this.#unsaved = undefined;
    this.answer();
    this.#describeBuild();
  }

  async answer() {
    const changes = ++this.#changes;
    const { rounds, mistakes } = this.settings;
    const { answer } = this.#context.example;
    const usual = rounds === this.#defaults.rounds && mistakes === this.#defaults.mistakes;
    this.questions.drop();
    if (usual && this.source === this.#example) {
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

  /** @param {Partial<Settings>} changes */
  set(changes) {
    this.settings = { ...this.settings, ...changes };
    this.#saveOnceRead(changes.view ? "replace" : "burst");
    if ("rounds" in changes || "mistakes" in changes) this.answer();
    if ("generations" in changes) this.questions.evolution.show(undefined);
    if ("build" in changes) this.#describeBuild();
    this.questions.fill(this.settings);
    this.draw();
  }

  /** @param {string} text what the text box now holds */
  type(text) {
    if (text.length > this.limits.editable) return void this.load(new Blob([text]), "Pasted text");
    const { strategy_column = "", name_column = "" } = this.source.choices ?? {};
    this.#use({ text, choices: { strategy_column, name_column } }, "burst");
  }

  /** @param {Params} choices */
  choose(choices) {
    this.#use({ ...this.source, choices: { ...this.source.choices, ...choices } }, "push");
  }

  /**
   * @param {Blob} blob
   * @param {string} name
   */
  async load(blob, name) {
    try {
      this.replace(await sourceInFile(blob, name, this.limits.bytes), `Opened “${name}”.`);
    } catch {
      toast(`“${name}” could not be read. Is it a folder?`);
    }
  }

  /**
   * @param {Source} source
   * @param {string} words what happened, to stand beside Undo
   */
  replace(source, words) {
    const before = this.source;
    this.questions.entry = 0;
    this.questions.search = "";
    this.#use(source, "push");
    this.undo = { source: before, words };
  }

  takeBack() {
    if (this.undo) this.#use(this.undo.source, "push");
  }

  /**
   * @param {string} name
   * @param {string} strategy
   */
  async add(name, strategy) {
    const bytes = await this.questions.fetch("with_entrant", { name, strategy });
    if (!bytes) return false;
    const file = new Blob([/** @type {BlobPart} */ (bytes)]);
    const large = file.size > this.limits.editable;
    const source = large ? { file, fileName: "Your field" } : { text: await file.text() };
    this.replace(source, `Added ${strategy}.`);
    toast(`Added ${strategy} to the field.`);
    return true;
  }

  /**
   * @param {Source} source
   * @param {History} history
   */
  #use(source, history) {
    this.source = source;
    this.undo = undefined;
    this.answer();
    this.#saveOnceRead(history);
  }

  /**
   * Waiting keeps a form's other columns out of the address. Without Python there is no waiting,
   * nor for a long file, or a reload would lose the list.
   * @param {History} history
   */
  #saveOnceRead(history) {
    const quick = python.ready && (this.source.file?.size ?? 0) <= this.limits.editable;
    if (this.source.params || this.session.intake) this.#save(history);
    else if (quick) this.#unsaved = history;
    else {
      this.#save(history);
      this.#unsaved = "replace";
    }
  }

  /** @param {History} history */
  #save(history) {
    const defaults = /** @type {Params} */ (this.#defaults);
    const settings = Object.entries(this.settings).filter(
      ([key, value]) => key === "rounds" || value !== defaults[key],
    );
    const params = { ...this.link, ...Object.fromEntries(settings) };
    this.#unsaved = undefined;
    this.#context.save(this.link && params, { history });
    if (this.source.params) return;
    this.#memory.remember(params, this.source).then((kept) => {
      if (!kept && !this.link)
        toast("The browser will not store this list: a reload will lose it.");
    });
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
