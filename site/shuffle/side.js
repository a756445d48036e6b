// One of the two shuffles on the page: what it is, and what has been found out about it.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { withCode } from "../runtime/sandbox/code.js";
import { announce } from "../ui/feedback.js";
import { keyOf, NO_SHUFFLE, READINGS } from "./params.js";
import { runCode, runLog } from "./runs.js";
import { STARTERS } from "./starters.js";

/** @typedef {import("./types.js").Report} Report */
/** @typedef {import("./runs.js").Options} Options */

// How long "No bias found" waits for its proof before it is announced. It is shown at once.
const SETTLE_MS = 5000;

export class Side {
  /** @type {import("./types.js").Classic | undefined} */
  classic;
  /** @type {Report | undefined} the worked example, shown while its full report is made */
  preview;
  /** @type {Report | undefined} the run's latest */
  #found;
  /** @type {"sample" | "proof" | "fix" | "done"} */
  stage = "sample";
  #isAwaitingProof = false;
  /** @type {import("./types.js").Heatmaps | undefined} what a stopped run had counted */
  partial;
  /** @type {import("../runtime/channel.js").Held | undefined} */
  tally;
  printed = "";
  /** @type {import("./types.js").Recipe | undefined} for code in another language */
  recipe;
  /** The call or reading that Python last settled on, as a start for editing. */
  proposed = "";
  readingOpen = false;
  proofCards = "4";
  proofOpen = false;
  /** What the present answers are about. */
  #answered = { source: "", settings: "" };
  #hasRun = false;

  /**
   * @param {number} index
   * @param {import("./types.js").Lab} lab
   */
  constructor(index, lab) {
    this.index = index;
    this.label = ["First shuffle", "Second shuffle"][index];
    this.lab = lab;
    /** @type {Answer<void>} */
    this.run = new Answer(lab.draw);
    /** @type {Answer<import("./types.js").Proof>} the probabilities of a small deck */
    this.proof = new Answer(lab.draw);
    /** @type {Answer<import("./types.js").Riffles>} */
    this.curve = new Answer(lab.draw);
  }

  /** @param {string} name one of this side's values in the store */
  get(name) {
    return this.lab.store.state[keyOf(this.index, name)];
  }

  /** @param {Record<string, unknown>} values of this side, under the store's keys */
  keyed(values) {
    return Object.fromEntries(Object.entries(values).map(([n, v]) => [keyOf(this.index, n), v]));
  }

  /** @param {Record<string, unknown>} values */
  set(values) {
    this.lab.store.set(this.keyed(values));
  }

  /** @returns {string} a gallery name, "python", "javascript" or "log" */
  get choice() {
    return this.get("algorithm");
  }

  /** @returns {string} */
  get log() {
    return this.get("log") ?? "";
  }

  /** @returns {import("../shell/files.js").FileRef | undefined} a log, in place of the typed one */
  get file() {
    return this.get("file");
  }

  /** The key of the value that says how the material is read. */
  get readingKey() {
    return this.isLog ? "reading" : "call";
  }

  /** @returns {string[]} the keys of all that the user can say of that */
  get readingKeys() {
    return this.isBuiltIn ? [] : READINGS[this.isLog ? "log" : "code"];
  }

  /** @returns {Record<string, string | undefined>} what the user has said of that */
  get given() {
    const values = this.readingKeys.map((name) => [name, this.get(name)?.trim()]);
    return Object.fromEntries(values.filter(([, value]) => value));
  }

  /** @returns {import("./types.js").Question | undefined} what one of those values would answer */
  get question() {
    const fault = this.report?.question ?? this.run.problem?.faults[0];
    const about = fault?.about ?? "";
    return fault && this.readingKeys.includes(about) ? { ...fault, about } : undefined;
  }

  /** @returns {string | undefined} for its pictures; code is known by its call */
  get title() {
    return this.isLog ? (this.file?.name ?? "Pasted log") : this.classic?.title;
  }

  /** The code came with somebody's link, and has not been run or edited. */
  get fromLink() {
    const hasCode = this.get(this.choice) || this.given.call;
    return this.lab.store.work.origin === "link" && hasCode && !this.#hasRun;
  }

  /** @returns {import("./runs.js").Code | undefined} the visitor's own code, if that is chosen */
  get code() {
    const language = this.choice;
    if (language !== "python" && language !== "javascript") return undefined;
    return { language, source: this.get(language) ?? STARTERS[language] };
  }

  get isLog() {
    return this.choice === "log";
  }

  get isBuiltIn() {
    return !this.code && !this.isLog;
  }

  /** The first shuffle has the page to itself. */
  get isAbsent() {
    return this.index > 0 && this.choice === NO_SHUFFLE;
  }

  get riffles() {
    return Number(/^riffle-(\d{1,2})$/.exec(this.choice)?.[1] ?? 0);
  }

  /** The verdict on the present inputs, if there is one yet. */
  get report() {
    return this.preview && this.run.busy ? this.preview : this.#found;
  }

  /** The report's verdict, unless a proof that may overturn it is expected at any moment. */
  get verdict() {
    const verdict = this.report?.verdict ?? undefined;
    return verdict === "no-bias-found" && this.#isAwaitingProof && !this.preview
      ? undefined
      : verdict;
  }

  get running() {
    return this.run.busy && !this.preview;
  }

  /**
   * Follows the store.
   * @param {Report} [preview]
   */
  update(preview) {
    const source = JSON.stringify([this.choice, this.isLog ? (this.file ?? this.log) : this.code]);
    const settings = JSON.stringify([this.given, this.isLog || this.lab.typed]);
    const before = this.#answered;
    this.#answered = { source, settings };
    if (source !== before.source) {
      this.#hasRun = false;
      this.proposed = "";
      this.changed(preview);
    } else if (settings !== before.settings) {
      if (!this.isBuiltIn) this.proof.show(undefined);
      this.refresh(preview);
    }
    // A link's call is code too, so it is shown before it can run.
    if (settings !== before.settings || source !== before.source) {
      this.readingOpen ||= Boolean(this.fromLink && this.given.call);
    }
  }

  /** Another tool is shown. A run that this cuts short starts again on return. */
  leave() {
    if (this.running) this.#answered = { source: "", settings: "" };
    this.stop();
  }

  /**
   * The shuffle itself is another.
   * @param {Report} [preview]
   */
  changed(preview) {
    this.proof.show(undefined);
    this.refresh(preview);
    if (this.proofOpen && this.isBuiltIn) this.prove();
  }

  /**
   * Answers afresh, except that a visitor's code only ever runs on a click.
   * @param {Report} [preview]
   */
  refresh(preview) {
    this.classic = this.lab.example.gallery.find(({ name }) => name === this.choice);
    if (this.code || this.isAbsent) this.#clear();
    else this.start(preview);
  }

  /** @param {Report} [preview] */
  async start(preview) {
    this.#clear();
    if (this.isLog && !this.file && !this.log.trim()) return;
    this.preview = preview;
    this.#hasRun = true;
    if (this.riffles) this.curve.ask((options) => this.#riffleCurve(options));
    await this.run.ask((options) =>
      this.#judge(options).catch(async (error) => {
        if (!options.signal.aborted) await this.#findRecipe(options).catch(() => undefined);
        throw error;
      }),
    );
    this.readingOpen ||= this.question?.candidates?.length === 0;
    this.lab.draw();
  }

  async stop() {
    this.proof.stop();
    if (!this.running) return;
    const { tally } = this;
    this.#isAwaitingProof = false;
    this.run.stop();
    if (this.#found || !this.run.progress?.trials) return;
    const partial = await tally?.call("heatmaps").catch(() => undefined);
    if (tally !== this.tally) return;
    this.partial = partial;
    this.lab.draw();
  }

  prove() {
    const { code, choice: name, proofCards: cards } = this;
    const settings = { cards, call: this.given.call, thorough: true };
    this.proof.ask(async (options) => {
      const { signal, onProgress } = options;
      const data =
        code &&
        (await withCode(code, settings, signal, (box) =>
          box.answer({ name: "prove" }, onProgress),
        ));
      const proof = await (data
        ? python.call("shuffle.proof", {}, { data, signal })
        : python.call("shuffle.probabilities", { name, cards }, options));
      announce(proof.sentence);
      return proof;
    });
  }

  #clear() {
    this.tally?.release();
    Object.assign(this, { tally: undefined, preview: undefined, partial: undefined, printed: "" });
    this.#found = this.recipe = undefined;
    this.stage = "sample";
    this.#isAwaitingProof = false;
    this.run.show(undefined);
  }

  /** @param {Options} options */
  async #findRecipe({ signal }) {
    const file = this.isLog && this.file ? await this.lab.store.files.read(this.file) : undefined;
    const start = await file?.slice(0, this.lab.example.limits.source).text();
    const input = { text: start ?? this.code?.source ?? this.log, name: file && this.file?.name };
    const recipe = await python.call("shuffle.recipe", input, { signal });
    if (!signal.aborted) this.recipe = recipe ?? undefined;
  }

  /** @param {Options} options */
  async #judge({ signal, onProgress: show }) {
    const { code, choice: name } = this;
    const onProgress = (/** @type {any} */ step) => {
      if (step.report && !signal.aborted) this.#reach(step.stage, step.report);
      show(step);
    };
    const options = { signal, onProgress };
    if (this.isLog) {
      const log = this.file ? await this.lab.store.files.read(this.file) : new Blob([this.log]);
      const reader = await this.#hold("shuffle.log", { size: log.size, ...this.given }, options);
      return onProgress({ stage: "done", report: await runLog(reader, log, options) });
    }
    const { trials, ...settings } = await this.lab.settings();
    const builtin = code ? undefined : name;
    const run = await this.#hold("shuffle.run", { ...settings, trials, builtin }, options);
    if (code) {
      const onPrinted = (/** @type {string} */ text) => Object.assign(this, { printed: text });
      return runCode(run, code, { ...settings, ...this.given }, { ...options, onPrinted });
    }
    this.classic ??= await python.call("shuffle.classic", { name }, options);
    await run.call("advance", {}, options);
  }

  /**
   * @param {Side["stage"]} stage
   * @param {Report} report
   */
  #reach(stage, report) {
    this.stage = stage;
    this.#found = report;
    this.proposed = report.log_reading ?? report.call ?? this.proposed;
    this.#isAwaitingProof = stage === "proof";
    const settle = () => {
      if (report !== this.#found) return;
      this.#isAwaitingProof = false;
      this.lab.draw();
      if (!this.preview) announce(this.lab.summary());
    };
    setTimeout(settle, this.#isAwaitingProof ? SETTLE_MS : 0);
  }

  /**
   * @param {string} name
   * @param {object} given
   * @param {Options} options
   */
  async #hold(name, given, { signal }) {
    this.tally = await python.hold(name, given, { signal });
    return this.tally;
  }

  /** @param {Options} options */
  async #riffleCurve(options) {
    const { cards } = await this.lab.settings();
    return python.call("shuffle.riffles", { cards }, options);
  }
}
