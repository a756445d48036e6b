// The view from each seat, with the players relabelled to match.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { segmented } from "../ui/controls.js";
import { answerView } from "../ui/feedback.js";
import { plainPegs, viewBox } from "./picture.js";

/** @typedef {import("./lab.js").Lab} Lab */

/** @param {string} seat */
const titleOf = (seat) => seat[0].toUpperCase() + seat.slice(1).replace("-", " ");

/** @param {Lab} lab */
export function seatsView(lab) {
  const { position, seats } = lab;
  const { players } = lab.question;
  const view = lab.answer.value;
  /** @type {[string, string][]} */
  const choices = seats.map((seat) => [seat, titleOf(seat)]);
  const sit = (/** @type {string} */ seat) =>
    lab.change({ turns: String(lab.seatTurns[seats.indexOf(seat)]), mirror: false });
  const turns = ((Number(lab.question.turns) % 6) + 6) % 6;
  const seated = lab.question.mirror ? "" : (seats[lab.seatTurns.indexOf(turns)] ?? "");
  const relabel = () =>
    lab.change({ players: players ? undefined : (position?.likelyPlayers ?? {}) });
  return html`
    <details class="card no-print" .open=${lab.opened.seats}>
      <summary>View from a seat</summary>
      <div class="seating">
        <div class="stack">
          <p class="hint">The result is turned so that this point of your board is at the bottom.</p>
          ${segmented("Seat", choices, seated, sit)}
          <label><input type="checkbox" .checked=${live(Boolean(players))} @change=${relabel} />
            Relabel the players to match</label>
          ${players ? playersView(lab, players) : nothing}
        </div>
        ${view?.seat ? answerView(lab.answer, seenView) : nothing}
      </div>
    </details>`;
}

/**
 * The result again, small, since the panel is far below it.
 * @param {import("./types.js").View} view
 */
function seenView(view) {
  return html`
    <svg class="seen" viewBox=${viewBox(view)} role="img" aria-label="The view from the ${view.seat} seat">
      ${guard([view], () => plainPegs(view, view.after))}
    </svg>
    ${view.seatProblem ? html`<p class="note">Not relabelled: ${view.seatProblem}.</p>` : nothing}`;
}

/**
 * @param {Lab} lab
 * @param {Record<string, string>} players
 */
function playersView(lab, players) {
  const field = (/** @type {string} */ seat) => {
    const typed = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
      lab.change({ players: { ...players, [seat]: target.value } });
    return html`
      <label class="field"><span>${titleOf(seat)} player</span>
        <input class="number" autocapitalize="off" autocomplete="off" .value=${live(players[seat] ?? "")} @input=${typed} />
      </label>`;
  };
  return html`
    <p class="hint prose">
      The viewer takes the first player's symbol, and the others follow clockwise. The seating is
      filled in from where the pegs stand, which can be wrong late in a game: check it.
    </p>
    <div class="row">${lab.seats.map(field)}</div>`;
}
