// One match. Pointing at a round lights up, in both grids, the letters or states that chose its moves.

import { html, nothing } from "lit-html";
import { strategyGrid } from "./strategy.js";

const LONGEST_SHOWN = 10; // letters, beside each move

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
        ${moves.map((move, side) => moveView(move, sides[side]))}
        <td class="figure">${moves[0].score}</td>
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
    ${rounds[0][0].letter === null ? html`<p class="hint">Each round shows the likeliest move with its chance, and the points to expect.</p>` : nothing}
    ${match.rest ? html`<p class="hint">${match.rest}</p>` : nothing}`;
}

/**
 * @param {import("../types.js").Move} move
 * @param {import("../types.js").Strategy} strategy
 */
function moveView({ sign, letter, won, why }, { spelling, parts }) {
  const played = html`<span class=${won ? "winner" : ""}>${sign}</span>`;
  if (letter === null) return html`<td>${played}</td>`;
  const by = spelling === "states" ? `state ${letter}` : `letter ${letter + 1}`;
  const marked = parts.map((part, at) => (at === letter ? html`<mark>${part}</mark>` : part));
  return html`
    <td>
      <div class="move">
        ${played}
        <code title="By ${by}: ${why}" aria-hidden="true">${spelling === "letters" && parts.length <= LONGEST_SHOWN ? marked : by}</code>
        <span class="sr-only">by ${by}, ${why}</span>
      </div>
    </td>`;
}
