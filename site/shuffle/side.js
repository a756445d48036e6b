// One of the two shuffles on the page: what it is, and what has been found out about it.

import { Answer } from "../runtime/answer.js";
import { deferred } from "../runtime/deferred.js";
import { python } from "../runtime/python.js";
import { announce } from "../ui/feedback.js";
import { keyOf, NO_SHUFFLE } from "./params.js";
import { checkedProof, withPlainProgress, withProver } from "./proofs.js";
import { runCode, runLog } from "./runs.js";
import { STARTERS } from "./starters.js";

/** @typedef {import("./types.js").Report} Report */
/** @typedef {import("./runs.js").Options} Options */

// How long "No bias found" waits for its proof before it is announced. It is shown at once.
const SETTLE_MS = 2000;

export class Side {
  /** @type {import("./types.js").Classic | undefined} */
  classic;
  /** @type {Report | undefined} the worked example, shown while its full report is made */
  preview;
  /** @type {Report | undefined} the run's report, once a proof or a fix has been added to it */
  #proved;
  #isAwaitingProof = false;
  /** @type {import("./types.js").Heatmaps | undefined} what a stopped run had counted */
  partial;
  /** @type {import("../runtime/channel.js").Held | undefined} */
  tally;
  printed = "";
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
    /** @type {Answer<Report>} */
    this.run = new Answer(lab.draw);
    /** @type {Answer<void>} the proof that comes with every run, and then the search for a fix */
    this.proving = new Answer(lab.draw);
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

  /** @returns {{call?: string, reading?: string, deck?: string}} what the user has said of that */
  get given() {
    const names = this.isBuiltIn ? [] : [this.readingKey, "deck"];
    const values = names.map((name) => [name, this.get(name)?.trim()]);
    return Object.fromEntries(values.filter(([, value]) => value));
  }

  /** The problem, if it is one that a call or a reading answers. */
  get question() {
    const fault = this.run.problem?.faults[0];
    return fault?.about === this.readingKey ? fault : undefined;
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
    if (this.preview && (this.run.busy || this.proving.busy)) return this.preview;
    return this.run.busy ? undefined : this.run.value && (this.#proved ?? this.run.value);
  }

  /** The report's verdict, unless a proof that may overturn it is expected at any moment. */
  get verdict() {
    const verdict = this.report?.verdict;
    return verdict === "no-bias-found" && this.#isAwaitingProof && !this.preview
      ? undefined
      : verdict;
  }

  get running() {
    return (this.run.busy || this.proving.busy) && !this.preview;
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
    } else if (settings !== before.settings) this.refresh(preview);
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
    /** @type {import("../runtime/deferred.js").Deferred<Report | undefined>} */
    const sampled = deferred();
    /** @type {Promise<unknown> | undefined} */
    let proof;
    const prove = (/** @type {string | undefined} */ call) => {
      proof ??= this.#examine(call, sampled.promise);
    };
    const report = await this.run.ask((options) => this.#judge(options, prove));
    sampled.resolve(report);
    if (!report && !this.run.busy) this.proving.show(undefined);
    this.proposed = report?.log_reading ?? report?.call ?? this.proposed;
    this.readingOpen ||= this.question?.candidates?.length === 0;
    this.lab.draw();
    if (!report) return;
    await Promise.race([proof, new Promise((resolve) => setTimeout(resolve, SETTLE_MS))]);
    if (report !== this.run.value) return;
    this.#isAwaitingProof = false;
    this.lab.draw();
    if (!preview) announce(this.lab.summary());
  }

  async stop() {
    this.proof.stop();
    if (!this.running) return;
    this.proving.stop();
    if (!this.run.busy) return;
    const { tally } = this;
    this.run.stop();
    if (!this.run.progress?.trials) return;
    const partial = await tally?.call("heatmaps").catch(() => undefined);
    if (tally !== this.tally) return;
    this.partial = partial;
    this.lab.draw();
  }

  prove() {
    const settings = { cards: this.proofCards, call: this.given.call };
    this.proof.ask((options) =>
      withProver(this.code ?? this.choice, settings, options.signal, async (prover) => {
        const proof = checkedProof(
          await prover.call("probabilities", {}, withPlainProgress(options)),
        );
        announce(proof.sentence);
        return proof;
      }),
    );
  }

  /**
   * Adds the proof to the report, and then the fix if the shuffle has failed.
   * @param {string | undefined} call the run's own
   * @param {Promise<Report | undefined>} sampled
   */
  #examine(call, sampled) {
    const { tally, code, choice, given } = this;
    this.#isAwaitingProof = true;
    return this.proving.ask(async (options) => {
      const { signal } = options;
      const add = async (/** @type {object} */ exact) => {
        this.#proved = (await tally?.call("proved", { exact }, { signal })) ?? undefined;
        this.#isAwaitingProof = false;
        this.lab.draw();
      };
      const settings = { cards: (await this.lab.settings()).cards, call, deck: given.deck };
      await withProver(code ?? choice, settings, signal, async (prover) => {
        const exact = await prover.call("proof", {}, withPlainProgress(options));
        await add(exact);
        const report = this.#proved ?? (await sampled);
        if (!report || report.verdict === "no-bias-found") return;
        await add({ ...exact, ...(await prover.call("repair", {}, withPlainProgress(options))) });
      });
    });
  }

  #clear() {
    this.tally?.release();
    Object.assign(this, { tally: undefined, preview: undefined, partial: undefined, printed: "" });
    this.#proved = undefined;
    this.#isAwaitingProof = false;
    this.run.show(undefined);
    this.proving.show(undefined);
  }

  /**
   * @param {Options} options
   * @param {(call: string | undefined) => void} prove starts the proof, if it has not started
   * @returns {Promise<Report>}
   */
  async #judge(options, prove) {
    const { code, choice: name } = this;
    if (this.isLog) {
      const log = this.file ? await this.lab.store.files.read(this.file) : new Blob([this.log]);
      const given = { size: log.size, ...this.given };
      return runLog(await this.#hold("shuffle.log", given, options), log, options);
    }
    const settings = await this.lab.settings();
    if (code) {
      /** @type {string | undefined} */
      let call;
      const holdTally = (/** @type {{call?: string}} */ reading) => {
        call = reading.call;
        return this.#hold("shuffle.run", { ...settings, reading }, options);
      };
      const onPrinted = (/** @type {string} */ text) => Object.assign(this, { printed: text });
      const onProgress = (/** @type {unknown} */ progress) => {
        options.onProgress(progress);
        if (!options.signal.aborted) prove(call);
      };
      const given = { ...settings, ...this.given };
      return runCode(holdTally, code, given, { ...options, onProgress, onPrinted });
    }
    const tally = await this.#hold("shuffle.run", settings, options);
    this.classic ??= await python.call("shuffle.classic", { name }, options);
    const report = await tally.call("builtin", { name }, options);
    prove(undefined); // only now, since it shares the sample's worker
    return report;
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
