// One match. Pointing at a round lights up, in both grids, the letters that chose its moves.

import { html, nothing } from "lit-html";
import { strategyGrid } from "./parts.js";

/**
 * @param {import("../lab.js").Lab} lab
 * @param {import("../types.js").Match} match
 */
export function matchView(lab, match) {
  const { sides, rounds } = match;
  const pointed = Math.min(lab.questions.round, rounds.length - 1);
  /** @type {(moves: import("../types.js").Move[], index: number) => unknown} */
  const roundView = (moves, index) => {
    const point = () => {
      lab.questions.round = index;
      lab.draw();
    };
    return html`
      ${index + 1 === match.repeatsAt ? html`<tr class="repeat"><td colspan="4">↻ ${match.repeat}</td></tr>` : nothing}
      <tr class=${index === pointed ? "pointed" : ""} @pointerenter=${point} @focusin=${point}>
        <th scope="row"><button class="plain" aria-label="Round ${index + 1}" aria-pressed=${index === pointed}>${index + 1}</button></th>
        ${moves.map((move, side) => moveView(move, sides[side].strategy))}
        <td class="figure">${moves[0].points}–${moves[1].points}</td>
      </tr>`;
  };
  return html`
    <p class="sentence">${match.sentence}</p>
    <div class="replay">
      <div class="sides">
        ${sides.map(
          (side, index) => html`
            <div class="stack tight">
              <h3>${side.name}</h3>
              ${strategyGrid(side, rounds[pointed][index].letter)}
            </div>`,
        )}
      </div>
      <table class="rounds" data-testid="rounds">
        <thead>
          <tr>
            <th><span class="sr-only">Round</span></th>
            ${sides.map((side) => html`<th>${side.name}</th>`)}
            <th class="figure">Points</th>
          </tr>
        </thead>
        <tbody>${rounds.map(roundView)}</tbody>
      </table>
    </div>
    ${match.rest ? html`<p class="hint">${match.rest}</p>` : nothing}`;
}

/**
 * @param {import("../types.js").Move} move
 * @param {string} strategy
 */
function moveView({ sign, letter, points, why }, strategy) {
  return html`
    <td>
      <div class="move">
        <span class=${points === 2 ? "winner" : ""}>${sign}</span>
        <code title="Letter ${letter + 1}: ${why}" aria-hidden="true">${strategy.slice(0, letter)}<mark>${strategy[letter]}</mark>${strategy.slice(letter + 1)}</code>
        <span class="sr-only">by letter ${letter + 1}, ${why}</span>
      </div>
    </td>`;
}
