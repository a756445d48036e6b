// What Python has said about the store's state, and the changes that views make to the entries.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { announce, toast } from "../ui/feedback.js";
import { Questions } from "./questions.js";
import { Session } from "./session.js";
import { hasEntries, SOURCE_KEYS, sourceOf, textOf } from "./source.js";
import { isUnsettled, paramsOf, settingsOf, stateIn } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./source.js").Source} Source */
/** @typedef {import("./source.js").Params} Params */

export class Lab {
  /** @type {Source & {contest?: string, game?: string}} */
  source = {};
  /** Whoever follows a link has come for its result, so a narrow screen shows that first. */
  resultFirst = false;
  /** @type {(() => void) | undefined} done once, when the entries have next been played */
  whenPlayed;
  /** The contest is new, or is being given its first name. */
  isSettingUp = false;
  #context;
  /** @type {{sample: string[], choices: Source} | undefined} made for the entries before these */
  #earlier;
  /** @type {State | undefined} the state that was last asked about */
  #asked;
  #changes = 0;
  /** @type {string | undefined} the table that `ownGame` is about */
  #table;
  /** @type {Map<string, string | undefined>} a round's names, and the same with no phone number */
  #publicNames = new Map();

  /**
   * @param {import("../shell/tools.js").Context<State>} context
   * @param {() => void} onPlayed or found unplayable
   */
  constructor(context, onPlayed) {
    const { answer, games, limits } = context.example;
    this.#context = context;
    this.onPlayed = onPlayed;
    this.store = context.store;
    this.draw = context.draw;
    /** @type {Record<string, import("./types.js").Game>} */
    this.games = games;
    /** @type {Answer<import("./types.js").Game>} a table that is no preset */
    this.ownGame = new Answer(this.draw);
    /** @type {import("./source.js").Limits} */
    this.limits = limits;
    /** @type {Params} */
    this.puzzle = answer.intake.link;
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

  get isPreset() {
    return Object.hasOwn(this.games, this.state.game);
  }

  get game() {
    return this.isPreset ? this.games[this.state.game] : this.ownGame.value;
  }

  /** What the builder holds. Until it is used, that is the game's own example. */
  get build() {
    const { build } = this.state;
    return build === this.usual.build ? (this.game?.example.strategy ?? "") : build;
  }

  /** @param {() => void} then done if Python had to be asked what the game is, once it has said */
  async learnGame(then) {
    const { game } = this.state;
    if (this.isPreset || game === this.#table) return;
    this.#table = game;
    if (await this.ownGame.ask((options) => python.call("tournament.game", { game }, options)))
      then();
  }

  /**
   * An example gives way to that game's classics. Anybody's own entries stay.
   * @param {string} game a preset
   */
  chooseGame(game) {
    const changes = { game, house: "", build: this.usual.build };
    if (this.store.work.origin !== "example" || !this.state.params) return this.set(changes);
    const { classicsLink, classicsRounds: rounds } = this.games[game];
    this.showExample(game === this.usual.game ? this.puzzle : classicsLink, { ...changes, rounds });
  }

  get text() {
    return textOf(this.source, this.session.latestIntake, this.limits);
  }

  /**
   * Names and strategies alone. Only Python can tell them from a form's other columns.
   * @returns {Params | undefined}
   */
  get list() {
    const { params, late, mends, leftOut, keep, skipBad } = this.source;
    const isAsLinked = params && !(late || mends || leftOut || keep || skipBad);
    if (isAsLinked && params.field) return params;
    const isPlain = isAsLinked && !JSON.stringify(params).includes("@");
    return this.session.intake?.link ?? (isPlain ? params : undefined);
  }

  /** @returns {Params | string} or why there is none */
  get link() {
    const { list, session } = this;
    // A link without one of the rounds would show wrong totals.
    const { before, after } = this.state;
    const at = [...before, undefined, ...after].findIndex((round) => round && isUnsettled(round));
    if (at >= 0) return `There is no link until round ${at + 1} has a result, or is removed.`;
    const areNamesRead = this.#namesWithDigits.every((names) => this.#publicNames.get(names));
    if (list && areNamesRead) return paramsOf(this.state, list, this.usual, this.#publicNames);
    if (!hasEntries(this.state)) return "There is no link until there are entries.";
    if (session.overview.problem) return "There is no link until the entries can be read.";
    return session.intake && areNamesRead
      ? "This is too large for a link. Export it as a file instead."
      : "There will be a link as soon as Python has read the entries.";
  }

  /** Of the other rounds, whose lists may come from the first release and hold phone numbers. */
  get #namesWithDigits() {
    const rounds = [...this.state.before, ...this.state.after];
    return rounds.map(({ list }) => list?.names ?? "").filter((names) => /\p{Nd}/u.test(names));
  }

  /** @param {string} names */
  async #learnPublicNames(names) {
    if (this.#publicNames.has(names)) return;
    this.#publicNames.set(names, undefined);
    // Names that cannot be read give no link, and the totals say why.
    const found = await python.call("tournament.publicNames", { names }).catch(() => undefined);
    this.#publicNames.set(names, found);
    this.#context.relink();
  }

  update() {
    const [before, now] = [this.#asked, this.state];
    const changed = (/** @type {(keyof State)[]} */ ...keys) =>
      keys.some((key) => !before || before[key] !== now[key]);
    this.#asked = now;
    if (changed(...SOURCE_KEYS) && hasEntries(now)) this.isSettingUp = false;
    const { origin } = this.store.work;
    if (origin !== "own") this.resultFirst = origin === "link";
    if (changed("file", "params")) this.session.latestIntake = undefined;
    if (changed(...SOURCE_KEYS, "contest", "game"))
      this.source = { ...sourceOf(now), contest: now.contest, game: now.game };
    const settings = /** @type {(keyof State)[]} */ (Object.keys(settingsOf(now)));
    if (changed(...SOURCE_KEYS, "contest", ...settings) || this.session.overview.stopped)
      this.answer();
    this.learnGame(() => this.#describeBuild());
    for (const names of this.#namesWithDigits) this.#learnPublicNames(names);
    if (changed("generations")) this.questions.evolution.show(undefined);
    if (changed("build", "game", "mistakes")) this.#describeBuild();
    this.questions.fill(now);
    this.#describeWork();
  }

  async answer() {
    const changes = ++this.#changes;
    const rules = settingsOf(this.state);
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
    this.#publicNames.clear();
    this.#asked = this.#table = undefined;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.store.set(this.#edit(changes), changes.view && !changes.mends ? "skip" : undefined);
  }

  /**
   * @param {string} text what the text box now holds
   * @param {boolean} isNew other entries, and not an edit of these
   */
  type(text, isNew) {
    if (text.length > this.limits.editable) return void this.load(new Blob([text]), "Pasted text");
    const isAnother = isNew && text !== this.text;
    if (this.state.formerly && (isAnother || !this.text)) return this.startContest({ text });
    const edit = this.#edit({ text, file: undefined, params: undefined });
    this.store.write(isAnother ? this.#fresh({ text }) : edit, isAnother);
  }

  /**
   * @param {Blob} blob
   * @param {string} name
   */
  async load(blob, name) {
    try {
      const file = await this.store.files.add(blob, name);
      if (this.state.formerly) return this.startContest({ file });
      const changes = { ...this.#fresh({ file }), page: /** @type {const} */ ("contest") };
      // A contest that is waiting for its entries takes the file in; other work is kept beside it.
      if (this.state.text === "") this.store.set(changes, "step");
      else this.store.replace(changes, "own");
    } catch {
      toast(`“${name}” could not be read. Is it a folder?`);
    }
  }

  /**
   * @param {Params} params
   * @param {Partial<State>} [settings]
   */
  showExample(params, settings) {
    this.store.replace({
      ...this.#fresh({ params }),
      ...sourceOf({ params }),
      contest: "",
      formerly: undefined,
      before: [],
      after: [],
      ...settings,
    });
  }

  /** @param {string} contest */
  rename(contest) {
    const { state } = this;
    // A class starts with no entries, and not with the example's.
    if (this.store.work.origin === "example")
      return this.set({ contest, params: undefined, text: "" });
    const isUnderWay = hasEntries(state) || state.before.length + state.after.length > 0;
    const formerly = state.formerly ?? (isUnderWay && !this.isSettingUp ? state.contest : "");
    // Whether this is another class is not known yet. A first name needs no such question.
    this.set({ contest, formerly: formerly && formerly !== contest ? formerly : undefined });
  }

  /**
   * Leaves this contest whole in the saved work. A name typed over its own goes to the new one.
   * @param {Source} [source]
   */
  startContest(source = { text: "" }) {
    const { contest: typed, formerly } = this.state;
    const isKept = this.store.work.origin === "own";
    if (formerly) this.store.set({ contest: formerly, formerly: undefined }, "skip");
    const contest = formerly ? typed : "";
    const changes = { ...sourceOf(source), contest, before: [], after: [], view: "matches" };
    this.isSettingUp = !contest;
    this.store.replace({ ...changes, page: "contest", byName: "" }, contest ? "own" : "example");
    const old = formerly ?? typed;
    if (isKept) toast(`A new contest. ${old ? `“${old}”` : "The last one"} is under Saved work.`);
  }

  /** @param {string} line an entry, which is added whatever form the others have */
  addLate(line) {
    const { late = "" } = this.state;
    this.store.set(
      this.#edit({ late: `${late.trimEnd()}\n${line.trimEnd()}`.trimStart() }),
      "step",
    );
  }

  /** `keep`, unless it has answered no question so far. */
  get #keep() {
    const { keep } = this.state;
    return keep === "all" && this.session.latestIntake?.counts.repeats === 0 ? undefined : keep;
  }

  /**
   * Entries that change are read afresh.
   * @param {Partial<State>} changes
   */
  #edit(changes) {
    const isOfSource = SOURCE_KEYS.some((key) => key in changes);
    return isOfSource ? { saved: undefined, keep: this.#keep, ...changes } : changes;
  }

  /**
   * Other entries, which may be a newer export. A choice about a row or a form fits no other, and
   * always stays. The rest stay in a named contest, or once the two lists prove to share a row.
   * @param {Source} source
   */
  #fresh(source) {
    this.questions.entry = 0;
    this.questions.search = "";
    const { contest, late, mends, leftOut, admitted, reading } = this.state;
    const sample = this.session.latestIntake?.sample ?? [];
    const choices = { late, keep: this.#keep };
    const isSame = Boolean(contest) || sample.length === 0;
    this.#earlier = isSame ? undefined : { sample, choices };
    return sourceOf({ mends, leftOut, admitted, reading, ...(isSame && choices), ...source });
  }

  #read() {
    const { sample = [], choices = {} } = this.#earlier ?? {};
    this.#earlier = undefined;
    if (this.session.intake?.sample.some((row) => sample.includes(row)))
      queueMicrotask(() => this.store.set(choices, "merge"));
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

  async #describeBuild() {
    const [{ builder }, { game, mistakes }] = [this.#context.example, this.state];
    this.questions.trial.show(undefined);
    if (
      this.build === builder.strategy &&
      game === this.usual.game &&
      mistakes === this.usual.mistakes
    )
      this.questions.built.show(builder);
    else if (await this.questions.askBuilt({ strategy: this.build, game, mistakes }))
      this.questions.fill(this.state);
  }
}
