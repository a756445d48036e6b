// Setting a contest up: its name, the ways to invite a class, and its rounds.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { segmented } from "../../ui/controls.js";
import { focusSoon } from "../views/parts.js";

/** @param {import("../page.js").Contest} contest */
export function setupView({ lab, rounds, projector }) {
  const { contest, formerly } = lab.state;
  const named = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
    lab.rename(target.value);
  const entered = () => {
    lab.isSettingUp = !contest;
  };
  const start = () => {
    lab.startContest();
    focusSoon("#contest");
  };
  return html`
    <details class="card setup" ?open=${(lab.store.work.origin === "own" && (contest !== "" || rounds.count > 1)) || lab.isSettingUp || isTyping()}>
      <summary>Run a class contest</summary>
      <div class="stack tight">
        <label class="field">
          <span>Contest name</span>
          <input id="contest" maxlength="60" autocomplete="off" placeholder="Class 8b" .value=${live(contest)} @input=${named} @focus=${entered} />
        </label>
        ${formerly ? renamedView(lab, formerly) : nothing}
        <div class="row">
          <button class=${lab.session.overview.value ? "" : "primary"} @click=${() => projector.invite()}>Show the QR code</button>
          <button @click=${() => projector.copyInvitation()}>Copy pupils' link</button>
          <button @click=${() => projector.worksheet()}>Worksheet</button>
        </div>
        <p class="hint">
          Each pupil builds a strategy and sends you a link. Paste the whole chat, e-mail or form
          export into Entries, or open each link.
        </p>
        ${rounds.count > 1 ? roundsView(rounds) : nothing}
        <div class="row">
          <button @click=${start}>New contest</button>
          ${rounds.count > 1 ? html`<button class="quiet" ?disabled=${rounds.isBusy} @click=${() => rounds.remove()}>Remove round ${rounds.shown + 1}</button>` : nothing}
        </div>
      </div>
    </details>`;
}

/**
 * @param {import("../lab.js").Lab} lab
 * @param {string} formerly
 */
const renamedView = (lab, formerly) => html`
  <div class="note stack tight">
    <p>Is this another class? Then its entries start a contest of their own, and “${formerly}” is kept as it is.</p>
    <div class="row">
      <button @click=${() => lab.startContest()}>Yes, another class</button>
      <button @click=${() => lab.set({ formerly: undefined })}>No, only a new name</button>
    </div>
  </div>`;

const isTyping = () => document.activeElement?.id === "contest";

/** @param {import("./rounds.js").Rounds} rounds */
function roundsView(rounds) {
  /** @type {[string, string][]} */
  const all = Array.from({ length: rounds.count }, (_, at) => [`${at}`, `Round ${at + 1}`]);
  return html`
    <fieldset ?disabled=${rounds.isBusy}>
      ${segmented("Round of the contest", all, `${rounds.shown}`, (at) => rounds.show(Number(at)))}
    </fieldset>`;
}
