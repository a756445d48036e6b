// The pupil's page: play by hand, build a strategy, try it, and hand it in.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { Answer } from "../../runtime/answer.js";
import { python } from "../../runtime/python.js";
import { answerView, problemView } from "../../ui/feedback.js";
import { copy } from "../../ui/transfer.js";
import { invitationOf, settingsOf } from "../state.js";
import { strategyEditor } from "../views/editor.js";
import { scoringView } from "../views/game.js";
import { focusSoon } from "../views/parts.js";
import { ownContestButton } from "./hand-in.js";

export class Pupil {
  /** @type {Answer<import("../types.js").ByHand>} */
  #byHand;
  /** @type {Answer<import("../types.js").Strategy>} */
  #built;
  /** @type {Answer<import("../types.js").Practice>} */
  #practice;
  /** @type {Answer<string>} made beforehand: a phone shares only straight after a tap */
  #handIn;
  #moves = "";
  /** @type {{entry?: string, rules?: string, name?: string, contest?: string, mark?: string}} */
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
    this.#byHand = new Answer(lab.draw);
    this.#built = new Answer(lab.draw);
    this.#practice = new Answer(lab.draw);
    this.#handIn = new Answer(lab.draw);
  }

  get #entry() {
    return this.#holder.entry ?? this.#lab.game?.starter ?? "";
  }

  /** Who has this device. That lasts from round to round, even if the invitation is another link. */
  get #holder() {
    const { state, store } = this.#lab;
    const known = store.saved.find(
      (work) => work.state.mark && work.state.contest === state.contest,
    );
    const holder = state.mark || !known ? state : /** @type {typeof state} */ (known.state);
    const { pupil = "", mark, sentAs, earlier = [] } = holder;
    const entry = state.entry ?? (holder.game === state.game ? holder.entry : undefined);
    return { pupil, entry, mark, sentAs, earlier };
  }

  update() {
    const lab = this.#lab;
    lab.learnGame(() => this.update());
    if (!lab.isPreset && (!lab.game || lab.ownGame.busy)) return;
    const { contest, game, mistakes } = lab.state;
    const [entry, { pupil: name, mark }, before] = [this.#entry, this.#holder, this.#asked];
    const rules = JSON.stringify(settingsOf(lab.state));
    this.#asked = { entry, rules, name, contest, mark };
    if (rules !== before.rules) this.#play("");
    if (entry !== before.entry || rules !== before.rules) {
      const built = { strategy: entry, game, mistakes };
      const tried = { strategy: entry, ...settingsOf(lab.state) };
      this.#built.ask((options) => python.call("tournament.build", built, options));
      this.#practice.ask((options) => python.call("tournament.practice", tried, options));
    } else if (name === before.name && contest === before.contest && mark === before.mark) return;
    if (!name.trim()) return this.#handIn.show(undefined);
    this.#handIn.ask(async (options) => {
      const args = { entry, name, contest, pupil: mark, game };
      const { code } = await python.call("tournament.handIn", args, options);
      return this.#linkTo({ h: code }) ?? "";
    });
  }

  restart() {
    this.#asked = {};
  }

  link() {
    return invitationOf(this.#lab.state, this.#lab.usual);
  }

  view() {
    const lab = this.#lab;
    const page = (/** @type {import("../types.js").Game} */ game) => this.#steps(game);
    return lab.isPreset ? page(lab.games[lab.state.game]) : answerView(lab.ownGame, page);
  }

  /** @param {import("../types.js").Game} game */
  #steps(game) {
    const lab = this.#lab;
    return html`
      <div class="stack narrow pupil">
        <header class="stack tight">
          <h1>${lab.state.contest || "Class contest"}</h1>
          <p class="lede">Make a strategy for ${game.title}. It plays everyone else's, and the most points win.</p>
          ${scoringView(game)}
        </header>
        <section class="card stack tight" aria-labelledby="play-title">
          <h2 id="play-title" tabindex="-1">1. Play against one</h2>
          ${this.#byHandView(game)}
        </section>
        <section class="card stack tight builder" aria-labelledby="build-title">
          <h2 id="build-title">2. Build your own</h2>
          <p class="hint">Choose how you open, and what you play after each kind of round.</p>
          ${strategyEditor(game, this.#entry, this.#built, (entry) => lab.set({ entry }))}
          ${answerView(this.#built, ({ words }) => html`<p data-testid="words" aria-live="polite">${words}</p>`)}
        </section>
        <section class="card stack tight" aria-labelledby="try-title">
          <h2 id="try-title">3. Try it out</h2>
          ${this.#built.problem ? html`<p class="hint">Finish your strategy first.</p>` : answerView(this.#practice, practiceView)}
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
    if (!moves) return this.#byHand.show(undefined);
    const { game } = this.#lab.state;
    this.#byHand.ask((options) => python.call("tournament.byHand", { moves, game }, options));
  }

  /** @param {import("../types.js").Game} game */
  #byHandView({ moves }) {
    const match = this.#byHand.value;
    const again = html`<button @click=${() => this.#play("")}>Play again</button>`;
    const signs = moves.map(
      ({ letter, name }) =>
        html`<button @click=${() => this.#play(this.#moves + letter)}>${name}</button>`,
    );
    return html`
      <p class="hint">Your opponent follows one simple rule. Can you spot it?</p>
      <div class="signs" role="group" aria-label="Your move">${match?.finished || this.#byHand.problem ? again : signs}</div>
      ${answerView(this.#byHand, matchView)}`;
  }

  #handInView() {
    const { value, busy, problem } = this.#handIn;
    const { pupil, sentAs, earlier } = this.#holder;
    const isInDoubt = !sentAs && earlier.some((other) => isAlike(other.pupil, pupil));
    const link = busy || isInDoubt ? undefined : value;
    const named = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
      this.#lab.set({ ...this.#holder, pupil: target.value, mark: this.#holder.mark ?? newMark() });
    const sent = () => this.#lab.store.set({ ...this.#holder, sentAs: this.#holder.pupil }, "skip");
    // Closing the share sheet is a rejection too.
    const share = () => navigator.share({ url: link }).then(sent, () => {});
    const copyLink = () => {
      copy(link ?? "", "Copied. Now paste it where your teacher asked.");
      sent();
    };
    return html`
      <label class="field">
        <span>Your name</span>
        <input maxlength="60" autocomplete="off" .value=${live(this.#holder.pupil)} @input=${named} />
      </label>
      ${problemView(problem)} ${this.#renamedView()}
      <div class="signs">
        <button class="primary" ?disabled=${!link} @click=${copyLink}>Copy my hand-in</button>
        ${"share" in navigator ? html`<button ?disabled=${!link} @click=${share}>Share…</button>` : nothing}
      </div>
      <p class="hint">
        You can hand in again: your latest counts. The link hides your strategy from a glance, but
        it is no secret: whoever has it can open it.
      </p>
      ${value && !isInDoubt ? html`<p class="hint mono link" data-testid="hand-in">${value}</p>` : nothing}
      ${this.#sharingView()}`;
  }

  #renamedView() {
    const { pupil, sentAs, earlier } = this.#holder;
    const known = earlier.find((other) => isAlike(other.pupil, pupil));
    if (known && !sentAs) return this.#knownView(known);
    if (!sentAs || !pupil.trim() || pupil.trim() === sentAs.trim()) return nothing;
    const another = () => this.#turnTo({ pupil, entry: this.#entry, mark: newMark() }, sentAs);
    return html`
      <div class="note stack tight">
        <p>This will replace the hand-in of ${sentAs}.</p>
        <p><button @click=${another}>I am not ${sentAs}</button></p>
      </div>`;
  }

  /** @param {{pupil: string, mark: string}} known who has had this device before */
  #knownView(known) {
    const back = () => this.#turnTo({ ...known, entry: this.#entry }, "");
    const namesake = () => this.#lab.store.set({ ...this.#holder, sentAs: this.#holder.pupil });
    return html`
      <div class="note stack tight" role="group" aria-label="Have you handed in before?">
        <p>${known.pupil} has used this device before. Is that you?</p>
        <p class="row">
          <button @click=${back}>Yes, that is me</button>
          <button @click=${namesake}>No, I only have the same name</button>
        </p>
      </div>`;
  }

  #sharingView() {
    const { pupil, earlier } = this.#holder;
    if (!pupil.trim() && earlier.length === 0) return nothing;
    const next = () => {
      this.#turnTo({ pupil: "", entry: undefined, mark: newMark() });
      this.#play("");
      focusSoon("#play-title");
    };
    return html`
      <div class="row" role="group" aria-label="Sharing this device">
        <span class="hint">Sharing this device?</span>
        <button ?disabled=${!pupil.trim()} @click=${next}>Next pupil</button>
        ${earlier.map((other) => html`<button class="quiet" @click=${() => this.#turnTo(other)}>I am ${other.pupil}</button>`)}
      </div>`;
  }

  /**
   * Another pupil takes the device, and the present one can come back.
   * @param {{pupil: string, entry?: string, mark: string}} next
   * @param {string} [pupil] the name of the present one
   */
  #turnTo(next, pupil = this.#holder.pupil) {
    const { entry, earlier, mark = pupil } = this.#holder;
    const present = pupil.trim() ? [{ pupil, entry, mark }] : [];
    const others = [...earlier.filter((other) => other.mark !== next.mark), ...present];
    const sentAs = earlier.some((other) => other.mark === next.mark) ? next.pupil : undefined;
    this.#lab.store.set({ entry: undefined, ...next, earlier: others, sentAs }, "step");
  }
}

/** @type {(one: string, other: string) => boolean} */
const isAlike = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

const newMark = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {import("../types.js").ByHand} match */
function matchView({ rounds, sentence, finished, opponent }) {
  const row = (/** @type {string} */ who, /** @type {number} */ side) => html`
    <tr>
      <th scope="row">${who}</th>
      ${rounds.map((moves) => {
        const { sign, move, won } = moves[side];
        return html`<td class=${won ? "won" : ""} title=${sign}>${move?.toUpperCase()}</td>`;
      })}
      <td class="figure">${rounds.at(-1)?.[side].total}</td>
    </tr>`;
  return html`
    <table class="by-hand" data-testid="by-hand"><tbody>${row("You", 0)} ${row("They", 1)}</tbody></table>
    <p aria-live="polite">${sentence}</p>
    ${finished ? html`<p class="hint">Its letters are <code>${opponent.strategy}</code>. ${opponent.words}</p>` : nothing}`;
}

/** @param {import("../types.js").Practice} practice */
function practiceView({ sentence, terms, matches }) {
  return html`
    <p>${sentence} <span class="hint">${terms}</span></p>
    <table data-testid="practice">
      ${matches.map(
        ({ name, words, score, outcome }) => html`
          <tr>
            <th scope="row">${name}<p class="said">${words}</p></th>
            <td class="figure">${score}</td>
            ${outcome && html`<td><span class="badge ${{ win: "", draw: "warn", loss: "bad" }[outcome]}">${outcome}</span></td>`}
          </tr>`,
      )}
    </table>`;
}
