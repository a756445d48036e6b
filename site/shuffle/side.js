// One of the two shuffles on the page: what it is, and what has been found out about it.

import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { announce } from "../ui/feedback.js";
import { keyOf } from "./params.js";
import { checkedProof, proveCode, runCode, runLog } from "./runs.js";
import { STARTERS } from "./starters.js";

/** @typedef {import("./types.js").Report} Report */
/** @typedef {import("./runs.js").Options} Options */

export class Side {
  /** @type {import("./types.js").Classic | undefined} */
  classic;
  /** @type {Report | undefined} the worked example, shown while its full report is made */
  preview;
  /** @type {import("./types.js").Heatmaps | undefined} what a stopped run had counted */
  partial;
  /** @type {import("../runtime/channel.js").Held | undefined} */
  tally;
  printed = "";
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
    /** @type {Answer<Report>} */
    this.run = new Answer(lab.draw);
    /** @type {Answer<import("./types.js").Proof>} */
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

  /** @returns {string} */
  get startingOrder() {
    return this.get("deck") ?? "";
  }

  /** The code came with somebody's link, and has not been run or edited. */
  get fromLink() {
    return this.lab.store.work.origin === "link" && this.get(this.choice) && !this.#hasRun;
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

  get riffles() {
    return Number(/^riffle-(\d{1,2})$/.exec(this.choice)?.[1] ?? 0);
  }

  /** The verdict on the present inputs, if there is one yet. */
  get report() {
    return this.run.busy ? this.preview : this.run.value;
  }

  get running() {
    return this.run.busy && !this.preview;
  }

  /**
   * Follows the store.
   * @param {Report} [preview]
   */
  update(preview) {
    const input = this.isLog ? [this.file ?? this.log, this.startingOrder] : this.code;
    const source = JSON.stringify([this.choice, input]);
    const settings = this.isLog ? "" : JSON.stringify(this.lab.typed);
    const before = this.#answered;
    this.#answered = { source, settings };
    if (source !== before.source) {
      this.#hasRun = false;
      this.changed(preview);
    } else if (settings !== before.settings) this.refresh(preview);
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
    if (this.code) this.#clear();
    else this.start(preview);
  }

  /** @param {Report} [preview] */
  async start(preview) {
    this.#clear();
    if (this.isLog && !this.file && !this.log.trim()) return;
    this.preview = preview;
    this.#hasRun = true;
    if (this.riffles) this.curve.ask((options) => this.#riffleCurve(options));
    const report = await this.run.ask((options) => this.#judge(options));
    if (report && !preview) announce(this.lab.summary());
  }

  async stop() {
    this.proof.stop();
    if (!this.running) return;
    const { tally } = this;
    this.run.stop();
    if (!this.run.progress?.trials) return;
    const partial = await tally?.call("heatmaps").catch(() => undefined);
    if (tally !== this.tally) return;
    this.partial = partial;
    this.lab.draw();
  }

  prove() {
    const { code, choice: name, proofCards: cards } = this;
    this.proof.ask(async (options) => {
      const proof = code
        ? await proveCode(code.source, cards, options)
        : checkedProof(await python.call("shuffle.prove", { name, cards }, options));
      announce(proof.sentence);
      return proof;
    });
  }

  #clear() {
    this.tally?.release();
    Object.assign(this, { tally: undefined, preview: undefined, partial: undefined, printed: "" });
    this.run.show(undefined);
  }

  /**
   * @param {Options} options
   * @returns {Promise<Report>}
   */
  async #judge(options) {
    const { code, choice: name } = this;
    if (this.isLog) {
      const log = this.file ? await this.lab.store.files.read(this.file) : new Blob([this.log]);
      const given = { size: log.size, deck: this.startingOrder };
      return runLog(await this.#hold("shuffle.log", given, options), log, options);
    }
    const settings = await this.lab.settings();
    const tally = await this.#hold("shuffle.run", settings, options);
    if (code) {
      const onPrinted = (/** @type {string} */ text) => Object.assign(this, { printed: text });
      return runCode(tally, code, settings, { ...options, onPrinted });
    }
    this.classic ??= await python.call("shuffle.classic", { name }, options);
    return tally.call("builtin", { name }, options);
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
