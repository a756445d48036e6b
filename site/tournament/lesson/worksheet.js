// One page for each pupil, for a class without phones.

import { html } from "lit-html";
import { scoringView } from "../views/game.js";

const PRACTICE_ROUNDS = [1, 2, 3, 4, 5, 6, 7];

/**
 * @param {import("../state.js").State} state
 * @param {import("../types.js").Game} game
 */
export function worksheetView({ contest, rounds, goesOn, mistakes }, game) {
  const { moves, example } = game;
  const letters = moves.map(({ letter, name }) => `${letter.toUpperCase()} for ${name}`);
  const length = goesOn
    ? `After each round a match goes on with a chance of ${goesOn.replace("%", "")}%.`
    : `A match has ${rounds} rounds.`;
  const slips = /[1-9]/.test(mistakes)
    ? `${mistakes.replace("%", "")}% of all moves come out wrong by mistake.`
    : "";
  const box = (/** @type {number} */ letter) => html`<span class="box">${letter}</span>`;
  return html`
    <article class="stack sheet ${moves.length > (game.scoring ? 3 : 2) ? "dense" : ""}">
      <h2>${contest || "Class contest"}: ${game.title}</h2>
      <p class="blank">Name</p>
      <p>
        You will not play yourself: your <b>strategy</b> plays for you, against everyone else's.
        ${length} ${slips} The most points in all win the contest.
      </p>
      ${scoringView(game)}
      <h3>1. Choose your moves: in every box write ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(letters)}</h3>
      <p class="row">In the first round I play ${box(1)} and after that, when in the last round…</p>
      <table class="choices">
        <tr><td></td>${moves.map(({ played }) => html`<th scope="col">they ${played}</th>`)}</tr>
        ${moves.map(
          (own, row) => html`
            <tr>
              <th scope="row">I ${own.played}</th>
              ${moves.map((_, column) => html`<td>${box(2 + moves.length * row + column)}</td>`)}
            </tr>`,
        )}
      </table>
      <h3>2. Try it against a neighbour's, and change what you like</h3>
      <table class="trial">
        <tr><th scope="row">Round</th>${PRACTICE_ROUNDS.map((round) => html`<th scope="col">${round}</th>`)}</tr>
        ${["I play", "They play", "My points"].map(
          (row) =>
            html`<tr><th scope="row">${row}</th>${PRACTICE_ROUNDS.map(() => html`<td></td>`)}</tr>`,
        )}
      </table>
      <h3>3. Copy your ${game.letters.toLowerCase()} here in order, and hand this in</h3>
      <p class="row">${Array.from({ length: example.strategy.length }, (_, at) => box(at + 1))}</p>
      <p class="hint">For example, <code>${example.strategy.toUpperCase()}</code>: ${example.words}</p>
    </article>`;
}
