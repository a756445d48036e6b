// The pupil's page: play by hand, build a strategy, try it, and hand it in.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { Answer } from "../../runtime/answer.js";
import { python } from "../../runtime/python.js";
import { answerView, problemView } from "../../ui/feedback.js";
import { copy } from "../../ui/transfer.js";
import { strategyEditor } from "../views/builder.js";
import { SIGN_NAMES, SIGNS } from "../views/parts.js";
import { ownContestButton } from "./hand-in.js";

/** @typedef {import("../types.js").HandedIn} HandedIn */

// Plays each sign in turn: every letter matters, and it is not the rule that step 1 keeps secret.
const STARTER = "rpppsssrrr";

export class Pupil {
  /** @type {Answer<import("../types.js").ByHand>} */
  #game;
  /** @type {Answer<import("../types.js").Strategy>} */
  #built;
  /** @type {Answer<import("../types.js").Practice>} */
  #practice;
  /** @type {Answer<HandedIn & {link: string}>} made beforehand: a phone shares only straight after a tap */
  #handIn;
  #moves = "";
  /** @type {{entry?: string, name?: string, contest?: string}} */
  #asked = {};
  #lab;
  #linkTo;

  /**
   * @param {import("../lab.js").Lab} lab
   * @param {import("../../shell/tools.js").Context<any>["linkTo"]} linkTo
   */
  constructor(lab, linkTo) {
    this.#lab = lab;
    this.#linkTo = linkTo;
    this.#game = new Answer(lab.draw);
    this.#built = new Answer(lab.draw);
    this.#practice = new Answer(lab.draw);
    this.#handIn = new Answer(lab.draw);
  }

  get #entry() {
    return this.#lab.state.entry ?? STARTER;
  }

  update() {
    const { pupil: name = "", contest } = this.#lab.state;
    const [entry, before] = [this.#entry, this.#asked];
    this.#asked = { entry, name, contest };
    if (entry !== before.entry) {
      const args = { strategy: entry };
      this.#built.ask((options) => python.call("tournament.build", args, options));
      this.#practice.ask((options) => python.call("tournament.practice", args, options));
    } else if (name === before.name && contest === before.contest) return;
    if (!name.trim()) return this.#handIn.show(undefined);
    this.#handIn.ask(async (options) => {
      /** @type {HandedIn} */
      const read = await python.call("tournament.handIn", { entry, name }, options);
      // The strategy comes last, so that a link cut off anywhere is seen to be.
      const params = {
        ...(contest && { contest }),
        name: read.params.name,
        entry: read.params.entry,
      };
      return { ...read, link: this.#linkTo(params) ?? "" };
    });
  }

  restart() {
    this.#asked = {};
  }

  link() {
    return { join: this.#lab.state.contest };
  }

  view() {
    const lab = this.#lab;
    return html`
      <div class="stack narrow pupil">
        <header>
          <h1>${lab.state.contest || "Class contest"}</h1>
          <p class="lede">Make a rock-paper-scissors strategy. It plays everyone else's: 2 points for a win, 1 for a tie.</p>
        </header>
        <section class="card stack tight" aria-labelledby="play-title">
          <h2 id="play-title">1. Play against one</h2>
          ${this.#gameView()}
        </section>
        <section class="card stack tight builder" aria-labelledby="build-title">
          <h2 id="build-title">2. Build your own</h2>
          <p class="hint">Choose how you open, and what you play after each kind of round.</p>
          ${strategyEditor(this.#entry, this.#built, (entry) => lab.set({ entry }))}
          ${answerView(this.#built, ({ words }) => html`<p data-testid="words" aria-live="polite">${words}</p>`)}
        </section>
        <section class="card stack tight" aria-labelledby="try-title">
          <h2 id="try-title">3. Try it out</h2>
          ${this.#built.problem ? html`<p class="hint">Finish the ten letters first.</p>` : answerView(this.#practice, practiceView)}
        </section>
        <section class="card stack tight" aria-labelledby="hand-title">
          <h2 id="hand-title">4. Hand it in</h2>
          ${this.#handInView()}
        </section>
        <p>${ownContestButton(lab, "I am the teacher")}</p>
      </div>`;
  }

  /** @param {string} moves */
  #play(moves) {
    this.#moves = moves;
    if (!moves) return this.#game.show(undefined);
    this.#game.ask((options) => python.call("tournament.byHand", { moves }, options));
  }

  #gameView() {
    const game = this.#game.value;
    const again = html`<button @click=${() => this.#play("")}>Play again</button>`;
    const signs = SIGNS.map(
      (sign) =>
        html`<button @click=${() => this.#play(this.#moves + sign)}>${SIGN_NAMES[sign]}</button>`,
    );
    return html`
      <p class="hint">Your opponent follows one simple rule. Can you spot it?</p>
      <div class="signs" role="group" aria-label="Your move">${game?.finished || this.#game.problem ? again : signs}</div>
      ${answerView(this.#game, gameView)}`;
  }

  #handInView() {
    const { value, busy, problem } = this.#handIn;
    const link = busy ? undefined : value?.link;
    const named = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
      this.#lab.set({ pupil: target.value });
    // Closing the share sheet is a rejection too.
    const share = () => navigator.share({ url: link }).catch(() => {});
    return html`
      <label class="field">
        <span>Your name</span>
        <input maxlength="60" autocomplete="off" .value=${live(this.#lab.state.pupil ?? "")} @input=${named} />
      </label>
      ${problemView(problem)}
      <div class="signs">
        <button class="primary" ?disabled=${!link}
          @click=${() => copy(link ?? "", "Copied. Now paste it where your teacher asked.")}>Copy my hand-in</button>
        ${"share" in navigator ? html`<button ?disabled=${!link} @click=${share}>Share…</button>` : nothing}
      </div>
      <p class="hint">Send the link to your teacher only: whoever has it can see your strategy.</p>
      ${value ? html`<p class="hint mono link" data-testid="hand-in">${value.link}</p>` : nothing}`;
  }
}

/** @param {import("../types.js").ByHand} game */
function gameView({ rounds, sentence, finished, opponent }) {
  const row = (/** @type {string} */ who, /** @type {number} */ side) => html`
    <tr>
      <th scope="row">${who}</th>
      ${rounds.map((moves) => {
        const { sign, points } = moves[side];
        return html`<td class=${points === 2 ? "won" : ""} title=${sign}>${sign[0].toUpperCase()}</td>`;
      })}
      <td class="figure">${rounds.at(-1)?.[side].total}</td>
    </tr>`;
  return html`
    <table class="by-hand" data-testid="by-hand"><tbody>${row("You", 0)} ${row("They", 1)}</tbody></table>
    <p aria-live="polite">${sentence}</p>
    ${finished ? html`<p class="hint">Its ten letters are <code>${opponent.strategy}</code>. ${opponent.words}</p>` : nothing}`;
}

/** @param {import("../types.js").Practice} practice */
function practiceView({ sentence, matches }) {
  return html`
    <p>${sentence}</p>
    <table data-testid="practice">
      ${matches.map(
        ({ name, words, score, outcome }) => html`
          <tr>
            <th scope="row">${name}<p class="said">${words}</p></th>
            <td class="figure">${score}</td>
            <td><span class="badge ${{ win: "", draw: "warn", loss: "bad" }[outcome]}">${outcome}</span></td>
          </tr>`,
      )}
    </table>`;
}
