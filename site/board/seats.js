// The view from each seat, with the players relabelled to match, and the key for a game.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { checkbox, segmented, selectField } from "../ui/controls.js";
import { answerView } from "../ui/feedback.js";
import { copy } from "../ui/transfer.js";
import { codeField, foldView } from "./parts.js";
import { plainPegs, viewBox } from "./picture.js";

/** @typedef {import("./lab.js").Lab} Lab */

/** @param {string} seat */
const titleOf = (seat) => seat[0].toUpperCase() + seat.slice(1).replace("-", " ");

/** @param {Lab} lab */
export function seatsView(lab) {
  const { seats, seatTurns } = lab;
  const { turns, mirror, relabel } = lab.question;
  const view = lab.answer.value;
  const position = lab.position ?? view;
  /** @type {[string, string][]} */
  const choices = (position?.seats ?? seats).map((seat) => [seat, titleOf(seat)]);
  const sit = (/** @type {string} */ seat) =>
    lab.change({ turns: String(seatTurns[seats.indexOf(seat)]), mirror: false });
  const seated = mirror ? "" : (seats[seatTurns.indexOf(((Number(turns) % 6) + 6) % 6)] ?? "");
  const content = () => html`
    <div class="seating">
      <div class="stack">
        <p class="hint">The result is turned so that this point of your board is at the bottom.</p>
        ${segmented("Seat", choices, seated, sit)}
        ${checkbox("Relabel the players to match", relabel, (relabel) => lab.change({ relabel }))}
        ${position ? playersView(lab, position) : nothing}
      </div>
      ${view?.seat ? answerView(lab.answer, seenView) : nothing}
    </div>
    ${view ? keyView(lab, view) : nothing}`;
  return foldView(lab, "seats", "Seats: the view from each, and a key for a game", content);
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
 * @param {import("./types.js").View} position
 */
function playersView(lab, position) {
  const players = lab.question.players ?? position.players;
  const field = (/** @type {string} */ seat) =>
    codeField(`${titleOf(seat)} player`, players[seat] ?? "", (symbol) =>
      lab.change({ players: { ...players, [seat]: symbol } }),
    );
  return html`
    <p class="hint prose">
      Relabelled, the viewer takes the first player's symbol, and the others follow clockwise. The
      seating is filled in from where the pegs stand, which can be wrong late in a game: check it.
    </p>
    <div class="row players">${position.seats.map(field)}</div>`;
}

/**
 * @param {Lab} lab
 * @param {import("./types.js").View} view
 */
function keyView(lab, { key, players }) {
  const symbols = Object.values(players).filter((symbol) => symbol.trim());
  /** @type {[string, string][]} */
  const movers = symbols.map((symbol) => [symbol, symbol]);
  const content = html`
    <pre class="line" data-testid="key" tabindex="0" role="region" aria-label="Key">${key.line}</pre>
    <div class="row">
      ${selectField("To move", movers, lab.question.toMove || key.toMove, (toMove) => lab.change({ toMove }))}
      <button @click=${() => copy(key.line)}>Copy the key</button>
    </div>`;
  return html`
    <div class="stack tight key answer" aria-busy=${lab.answer.busy}>
      <h3>Key for a transposition table</h3>
      <p class="hint prose">Two positions share it only if the seats and the side to move agree too.</p>
      ${key.problem ? html`<p class="note">No key: ${key.problem}.</p>` : content}
    </div>`;
}
