// What the teacher shows the class, over the whole screen: the invitation, the worksheet, the reveal.

import { html, nothing } from "lit-html";
import { Answer } from "../../runtime/answer.js";
import { answerView, toast } from "../../ui/feedback.js";
import { copy } from "../../ui/transfer.js";
import { invitationOf } from "../state.js";
import { slideCount, slideView } from "./reveal.js";
import { worksheetView } from "./worksheet.js";

// Clickers send Page Up and Page Down, or the arrows.
/** @type {Record<string, number>} */
const STEPS = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  Enter: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  Backspace: -1,
  Home: -Infinity,
  End: Infinity,
};
const QUIET_ZONE = 4; // modules, as the QR standard asks

export class Projector {
  /** @type {"invitation" | "worksheet" | "reveal" | undefined} */
  #showing;
  #slide = 0;
  /** @type {Answer<import("../types.js").Reveal>} */
  #reveal;
  /** @type {Answer<{link: string, code: boolean[][]}>} */
  #invitation;
  #lab;
  #rounds;
  #root;
  #linkTo;

  /**
   * @param {import("../lab.js").Lab} lab
   * @param {import("./rounds.js").Rounds} rounds
   * @param {HTMLElement} root
   * @param {import("../../shell/tools.js").Context<any>["linkTo"]} linkTo
   */
  constructor(lab, rounds, root, linkTo) {
    this.#rounds = rounds;
    this.#lab = lab;
    this.#root = root;
    this.#linkTo = linkTo;
    this.#reveal = new Answer(lab.draw);
    this.#invitation = new Answer(lab.draw);
  }

  copyInvitation() {
    copy(this.#pupilsLink(), "Copied. Pupils open this link to build a strategy.");
  }

  shareResults() {
    const whole = this.#lab.link;
    if (typeof whole === "string") return toast(whole);
    const { build, ...shared } = whole;
    const link = this.#linkTo({ ...shared, view: "results" });
    if (link) copy(link, "Copied. It opens on the standings, and holds names and strategies.");
    else toast("This is too large for a link. Save it as a file instead.");
  }

  invite() {
    this.#invitation.show(undefined);
    this.#invitation.ask(async () => {
      const [{ encode }, link] = [await import("uqr"), this.#pupilsLink()];
      return { link, code: encode(link, { ecc: "M", border: QUIET_ZONE }).data };
    });
    this.#open("invitation");
  }

  worksheet() {
    this.#open("worksheet");
  }

  reveal() {
    this.#slide = 0;
    this.#reveal.show(undefined);
    this.#reveal.ask(async (options) => ({
      ...(await this.#lab.session.call("reveal", {}, options)),
      totals: await this.#rounds.totalsSoFar(options),
    }));
    this.#open("reveal");
  }

  close() {
    this.#root.querySelector("dialog")?.close();
  }

  view() {
    const closed = () => {
      this.#showing = undefined;
      if (document.fullscreenElement) document.exitFullscreen();
      this.#lab.draw();
    };
    return html`
      <dialog class="projector ${this.#showing ?? ""}" aria-label=${this.#showing ?? nothing} @close=${closed}
        @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event)}>
        <div class="stage" tabindex="-1" autofocus>${this.#content()}</div>
        <div class="row controls no-print">${this.#controls()}</div>
      </dialog>`;
  }

  #content() {
    const { state, game } = this.#lab;
    const { contest } = state;
    if (this.#showing === "worksheet") return game && worksheetView(state, game);
    if (this.#showing === "invitation") {
      return answerView(this.#invitation, ({ link, code }) => invitationView(contest, link, code));
    }
    if (this.#showing !== "reveal") return nothing;
    return html`
      <div class="slides" aria-live="polite" @click=${() => this.#turn(1)}>
        ${answerView(this.#reveal, (reveal) => slideView(this.#rounds.title, reveal, this.#slide))}
      </div>`;
  }

  #controls() {
    if (!this.#showing) return nothing;
    const turning = html`
      <button @click=${() => this.#turn(-1)}>← Back</button>
      <button @click=${() => this.#turn(1)}>Next →</button>`;
    const printing = html`<button class="primary" @click=${() => print()}>Print the worksheet</button>`;
    return html`
      ${{ reveal: turning, worksheet: printing, invitation: nothing }[this.#showing]}
      <button @click=${() => this.close()}>Close</button>`;
  }

  /** @param {"invitation" | "worksheet" | "reveal"} what */
  async #open(what) {
    this.#showing = what;
    this.#lab.draw();
    // Full screen comes first: asked for later, it would cover the dialog. iPhones have none.
    if (what !== "worksheet") await document.documentElement.requestFullscreen?.().catch(() => {});
    const dialog = this.#root.querySelector("dialog");
    if (dialog?.isConnected && !dialog.open) dialog.showModal();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isForButton = event.target instanceof HTMLButtonElement && /^( |Enter)$/.test(event.key);
    if (this.#showing !== "reveal" || isForButton || !(event.key in STEPS)) return;
    event.preventDefault();
    this.#turn(STEPS[event.key]);
  }

  /** @param {number} step */
  #turn(step) {
    const last = this.#reveal.value ? slideCount(this.#reveal.value) - 1 : 0;
    this.#slide = Math.max(0, Math.min(last, this.#slide + step));
    this.#lab.draw();
  }

  #pupilsLink() {
    return this.#linkTo(invitationOf(this.#lab.state, this.#lab.usual)) ?? "";
  }
}

/**
 * @param {string} contest
 * @param {string} link
 * @param {boolean[][]} code
 */
function invitationView(contest, link, code) {
  const dark = code.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return html`
    <h2>${contest || "Class contest"}</h2>
    <svg class="qr" data-testid="qr" viewBox="0 0 ${code.length} ${code.length}" role="img"
      aria-label="QR code of the pupils' link" shape-rendering="crispEdges">
      <path d=${dark.join("")} />
    </svg>
    <p class="link"><a href=${link} target="_blank">${link}</a></p>`;
}
