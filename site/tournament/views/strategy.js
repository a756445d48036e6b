// A strategy drawn as a table: its replies to each last round, or its states.

import { html, nothing } from "lit-html";

/** @typedef {import("../types.js").Moves} Moves */

/**
 * What each letter or chance of a strategy is for.
 * @param {Moves} moves
 */
export const slotLabels = (moves) => [
  "Opening move",
  ...moves.flatMap((own) => moves.map((other) => `After my ${own.name} against ${other.name}`)),
];

/**
 * The opening move, and a grid of replies.
 * @param {Moves} moves
 * @param {(slot: number) => unknown} cell
 * @param {boolean} [inWords] by default the headings are single letters
 */
export function replyGrid(moves, cell, inWords) {
  /** @type {(short: string, long: string, move: Moves[0]) => string} */
  const heading = (short, long, { letter, played }) =>
    inWords ? `${long} ${played}` : `${short} ${letter.toUpperCase()}`;
  return html`
    <table class="letters">
      <tr><th scope="row">Opening</th><td>${cell(0)}</td><td colspan=${moves.length - 1}></td></tr>
      <tr><td></td>${moves.map((move) => html`<th scope="col">${heading("v", "They", move)}</th>`)}</tr>
      ${moves.map(
        (move, own) => html`
          <tr>
            <th scope="row">${heading("My", "I", move)}</th>
            ${moves.map((_, other) => html`<td>${cell(1 + moves.length * own + other)}</td>`)}
          </tr>`,
      )}
    </table>`;
}

/**
 * A row for each state: its move at place 0, then the next state for each of the opponent's moves.
 * @param {Moves} moves
 * @param {string[]} states
 * @param {(state: number, place: number) => unknown} cell
 * @param {boolean} [inWords]
 */
export function stateGrid(moves, states, cell, inWords) {
  const heading = (/** @type {Moves[0]} */ { letter, played }) =>
    inWords ? `Next, if they ${played}` : `v ${letter.toUpperCase()}`;
  return html`
    <table class="letters">
      <tr><td></td><th scope="col">Plays</th>${moves.map((move) => html`<th scope="col">${heading(move)}</th>`)}</tr>
      ${states.map(
        (text, state) => html`
          <tr>
            <th scope="row">State ${state}</th>
            ${[...text].map((_, place) => html`<td>${cell(state, place)}</td>`)}
          </tr>`,
      )}
    </table>`;
}

/**
 * @param {import("../types.js").Strategy} shown
 * @param {number | null} [lit] the letter or state to light up
 */
export function strategyGrid({ spelling, parts, chances, moves, behaviour }, lit) {
  /** @type {(text: string, at: number, unused?: boolean) => unknown} */
  const cell = (text, at, unused) =>
    html`<span class="letter ${at === lit ? "lit" : unused ? "unused" : ""}" title=${unused ? "Never used" : nothing}>${text}</span>`;
  if (spelling === "states")
    return stateGrid(moves, parts, (at, place) => cell(parts[at][place], at));
  if (spelling === "letters")
    return replyGrid(moves, (at) => cell(parts[at], at, behaviour[at] !== parts[at]));
  return html`
    <div>
      ${replyGrid(moves, (at) => cell(`${Math.round(chances[at][1])}%`, at))}
      <p class="hint">The chance of ${moves[0].letter.toUpperCase()}.</p>
    </div>`;
}
