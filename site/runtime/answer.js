import { Problem, reasonOf } from "./problem.js";
import { python } from "./python.js";

/**
 * The answer to the newest question. A new question cancels the one before it, so a slow old
 * answer never replaces a newer one.
 * @template T
 */
export class Answer {
  /**
   * While `busy` this is the previous answer: show it inside `answerView`, which dims it.
   * @type {T | undefined}
   */
  value;
  /** @type {Problem | undefined} */
  problem;
  /** @type {any} the latest progress report, which is kept after `stop` */
  progress;
  busy = false;
  stopped = false;
  #onChange;
  #question = new AbortController();

  /** @param {() => void} onChange redraws the page */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {(options: {signal: AbortSignal, onProgress: (progress: any) => void}) => Promise<T>} work
   * @returns {Promise<T | undefined>} the answer, unless it failed or was overtaken
   */
  async ask(work) {
    // Without Python the wait may be long, and the old answer would stand in for the new one.
    this.#reset({ value: python.ready ? this.value : undefined, busy: true });
    const { signal } = this.#question;
    const onProgress = (/** @type {any} */ progress) => {
      if (signal.aborted) return;
      this.progress = progress;
      this.#onChange();
    };
    /** @type {T} */
    let value;
    try {
      value = await work({ signal, onProgress });
    } catch (error) {
      if (!signal.aborted) this.fail(error);
      return undefined;
    }
    if (signal.aborted) return undefined;
    this.show(value);
    return value;
  }

  /** @param {T | undefined} value an answer that is already known, or none */
  show(value) {
    this.#reset({ value });
  }

  /** @param {unknown} error */
  fail(error) {
    const unexpected = () => new Problem(`Something went wrong: ${reasonOf(error)}.`, "runtime");
    this.#reset({ problem: error instanceof Problem ? error : unexpected() });
  }

  stop() {
    if (this.busy) this.#reset({ stopped: true, progress: this.progress });
  }

  /** @param {{value?: T, problem?: Problem, progress?: any, busy?: boolean, stopped?: boolean}} next */
  #reset({ value, problem, progress, busy = false, stopped = false }) {
    if (this.busy) this.#question.abort();
    this.#question = new AbortController();
    Object.assign(this, { value, problem, progress, busy, stopped });
    this.#onChange();
  }
}
