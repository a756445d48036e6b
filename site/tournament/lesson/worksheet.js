// One page for each pupil, for a class without phones.

import { html } from "lit-html";
import { SIGN_NAMES, SIGNS } from "../views/parts.js";

const PRACTICE_ROUNDS = [1, 2, 3, 4, 5, 6, 7];

/**
 * @param {string} contest
 * @param {string} rounds
 */
export function worksheetView(contest, rounds) {
  const box = (/** @type {number} */ letter) => html`<span class="box">${letter}</span>`;
  return html`
    <article class="stack sheet">
      <h2>${contest || "Class contest"}: rock, paper, scissors</h2>
      <p class="blank">Name</p>
      <p>
        You will not play yourself: your <b>strategy</b> plays for you, ${rounds} rounds against
        everyone else's. Rock beats scissors, scissors beat paper, and paper beats rock. A win gives
        2 points and a tie 1. The most points in all win the contest.
      </p>
      <h3>1. Choose your moves: write R, P or S in every box</h3>
      <p class="row">In the first round I play ${box(1)} and after that, when in the last round…</p>
      <table class="choices">
        <tr><td></td>${SIGNS.map((sign) => html`<th scope="col">they played ${SIGN_NAMES[sign]}</th>`)}</tr>
        ${SIGNS.map(
          (own, row) => html`
            <tr>
              <th scope="row">I played ${SIGN_NAMES[own]}</th>
              ${SIGNS.map((_, column) => html`<td>${box(2 + 3 * row + column)}</td>`)}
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
      <h3>3. Copy your ten letters here in order, and hand this in</h3>
      <p class="row">${Array.from({ length: 10 }, (_, at) => box(at + 1))}</p>
      <p class="hint">For example, <code>R RPS RPS RPS</code> opens with rock, and then copies what the opponent played last.</p>
    </article>`;
}
