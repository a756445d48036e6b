// What a hand-in link opens: an offer to add it to one of the teacher's contests.

import { html, nothing } from "lit-html";
import { Answer } from "../../runtime/answer.js";
import { python } from "../../runtime/python.js";
import { selectField } from "../../ui/controls.js";
import { answerView, toast } from "../../ui/feedback.js";
import { sourceOf } from "../source.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../types.js").HandedIn} HandedIn */

const LONGEST_TITLE = 60;

/** @param {Lab} lab */
const contestsOf = (lab) => lab.store.saved.filter(({ state }) => state.page === "contest");

/**
 * Leads back to the teacher's latest contest, or else to the example.
 * @param {Lab} lab
 * @param {string} words
 */
export const ownContestButton = (lab, words) =>
  html`<button class="quiet" @click=${() => lab.store.reopen(contestsOf(lab)[0]?.id)}>${words}</button>`;

export class HandIn {
  /** @type {Answer<HandedIn>} */
  #read;
  #lab;
  #header;
  /** @type {object | undefined} */
  #asked;
  /** @type {string | undefined} the id of the chosen contest; "" is a new one */
  #target;

  /**
   * @param {Lab} lab
   * @param {(title: string, lede: string) => unknown} header
   */
  constructor(lab, header) {
    this.#lab = lab;
    this.#header = header;
    this.#read = new Answer(lab.draw);
  }

  update() {
    const { handIn, contest } = this.#lab.state;
    if (handIn === this.#asked) return;
    this.#asked = handIn;
    this.#target = undefined;
    this.#read.show(undefined);
    this.#read.ask((options) =>
      python.call("tournament.openHandIn", { ...handIn, contest }, options),
    );
  }

  restart() {
    this.#asked = undefined;
  }

  /** @returns {Record<string, string>} */
  link() {
    const { contest, handIn } = this.#lab.state;
    const { h, name = "", entry = "" } = handIn ?? {};
    if (h !== undefined) return { h };
    return { ...(contest && { contest }), name: name.replace(/@.*/s, ""), entry };
  }

  view() {
    const lab = this.#lab;
    const contest = this.#read.value?.contest;
    const lede = contest ? `For ${contest}.` : "A pupil has handed in a strategy.";
    return html`
      <div class="stack">
        ${this.#header("A hand-in", lede)}
        <section class="card stack narrow" aria-label="The entry">
          ${answerView(this.#read, (entry) => this.#offer(entry))}
          <p>${ownContestButton(lab, "Not now")}</p>
        </section>
      </div>`;
  }

  /** @param {HandedIn} entry */
  #offer({ name, contest, game, strategy, words, late }) {
    const lab = this.#lab;
    const own = contestsOf(lab);
    const likely =
      own.find(({ state }) => contest && state.contest === contest) ??
      (contest && own[0]?.state.contest ? undefined : own[0]);
    const target = this.#target ?? likely?.id ?? "";
    /** @type {[string, string][]} */
    const options = own.map(({ id, name, preview, state }) => [
      id,
      (name ?? preview ?? state.text ?? "Untitled").slice(0, LONGEST_TITLE),
    ]);
    const choose = (/** @type {string} */ id) => {
      this.#target = id;
      lab.draw();
    };
    const add = () => {
      if (target) lab.store.reopen(target);
      else
        lab.store.replace({
          ...sourceOf({ text: "" }),
          contest,
          game,
          page: "contest",
          handIn: undefined,
        });
      lab.addLate(late);
      toast(`Added ${name}.`);
    };
    return html`
      <p class="sentence">${name} hands in a strategy.</p>
      <details><summary>Show it</summary><p><code>${strategy}</code> ${words}</p></details>
      ${own.length > 0 ? selectField("Contest", [...options, ["", "A new contest"]], target, choose) : nothing}
      <p><button class="primary" @click=${add}>${target ? "Add to this contest" : "Add to a new contest"}</button></p>`;
  }
}
