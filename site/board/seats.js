// The view from each seat, with the players relabelled to match.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { segmented } from "../ui/controls.js";

/** @typedef {import("./lab.js").Lab} Lab */

/** @param {string} seat */
const titleOf = (seat) => seat[0].toUpperCase() + seat.slice(1).replace("-", " ");

/** @param {Lab} lab */
export function seatsView(lab) {
  const { position, seats } = lab;
  const { players } = lab.question;
  const sit = (/** @type {string} */ seat) =>
    lab.change({ turns: String(lab.seatTurns[seats.indexOf(seat)]), mirror: false });
  const relabel = () =>
    lab.change({ players: players ? undefined : (position?.likelyPlayers ?? {}) });
  return html`
    <details class="card no-print" .open=${lab.opened.seats}>
      <summary>View from a seat</summary>
      <div class="stack">
        <p class="hint">The result is turned so that this point of your board is at the bottom.</p>
        ${segmented(
          "Seat",
          seats.map((seat) => [seat, titleOf(seat)]),
          lab.answer.value?.seat ?? "",
          sit,
        )}
        <label><input type="checkbox" .checked=${live(Boolean(players))} @change=${relabel} />
          Relabel the players to match</label>
        ${players ? playersView(lab, players) : nothing}
      </div>
    </details>`;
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
