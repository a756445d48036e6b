// The transform from this position to another.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { answerView, count } from "../ui/feedback.js";
import { onTyped } from "../ui/typing.js";
import { foldView, notesView } from "./parts.js";
import { boardView, viewBox } from "./picture.js";

/** @typedef {import("./lab.js").Lab} Lab */

const MOST_LISTED = 121;

/** @param {Lab} lab */
export function compareView(lab) {
  const typed = onTyped((other, isNew) => lab.store.write({ other }, isNew));
  const content = () => html`
      <div class="columns">
        <label class="field"><span>Second position, in any form</span>
          <textarea id="board-other" class="grid" rows="12" wrap="off" spellcheck="false" autocapitalize="off"
            placeholder="Paste what your program made of the board."
            aria-invalid=${Boolean(lab.match.problem)} .value=${live(lab.question.other)} @input=${typed}></textarea>
        </label>
        ${answerView(lab.match, (match) => matchView(lab, match))}
      </div>`;
  return foldView(lab, "compare", "Compare with another position", content);
}

/**
 * @param {Lab} lab
 * @param {import("./types.js").Match} match
 */
function matchView(lab, match) {
  const { transform, differing } = match;
  return html`
    <p data-testid="comparison"><strong>${match.sentence}</strong></p>
    ${notesView(match.notes)}
    <div class="pair">
      <svg class="picture" viewBox=${viewBox(match)} role="img"
        aria-label="The second position, with a ring round each hole that differs">
        ${boardView(match, match.second, differing)}
      </svg>
      ${differing.length > 0 ? differencesView(match) : nothing}
    </div>
    ${transform ? html`<div class="row"><button @click=${() => lab.apply(transform)}>Use this transform</button></div>` : nothing}`;
}

/** @param {import("./types.js").Match} match */
function differencesView({ differences }) {
  const unlisted = differences.length - MOST_LISTED;
  return html`
    <div class="scroll differences" tabindex="0" role="region" aria-label="Holes that differ">
      <table>
        <thead><tr><th>Hole</th><th>Expected</th><th>Found</th></tr></thead>
        <tbody class="mono">
          ${differences.slice(0, MOST_LISTED).map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
        </tbody>
      </table>
      ${unlisted > 0 ? html`<p class="hint">… and ${count(unlisted)} more.</p>` : nothing}
    </div>`;
}
