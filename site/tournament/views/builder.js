// The strategy builder: a strategy to edit, the classics, and how it would do.

import { html } from "lit-html";
import { answerView } from "../../ui/feedback.js";
import { strategyEditor } from "./editor.js";
import { addEntrant, jobView } from "./parts.js";

/** @typedef {import("../lab.js").Lab} Lab */

/** @param {Lab} lab */
export function builderView(lab) {
  const { built } = lab.questions;
  return html`
    <section class="card columns builder" id="builder" tabindex="-1" aria-labelledby="builder-title">
      <div class="stack">
        <h2 id="builder-title">Build a strategy</h2>
        ${lab.game && strategyEditor(lab.game, lab.build, built, (build) => lab.set({ build }))}
      </div>
      <div class="stack">
        ${answerView(built, (value) => outcome(lab, value))}
        <div class="stack tight no-print">
          <h3>Start from a classic</h3>
          <div class="row">
            ${lab.game?.classics.map(
              ({
                name,
                strategy: build,
                source,
              }) => html`<button title=${source} aria-pressed=${build === built.value?.strategy}
                @click=${() => lab.set({ build })}>${name}</button>`,
            )}
          </div>
        </div>
      </div>
    </section>`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Strategy} built
 */
function outcome(lab, { strategy, words }) {
  const { trial } = lab.questions;
  const name = lab.game?.classics.find((each) => each.strategy === strategy)?.name;
  const again = () => lab.questions.fill(lab.state);
  return html`
    <p class="sentence" data-testid="words" aria-live="polite">${words}</p>
    <div class="trial">
      ${jobView(trial, "Playing the field", again, ({ sentence }) => html`<p>${sentence}</p>`)}
    </div>
    <p class="no-print">
      <button class="primary" @click=${() => addEntrant(lab, name ?? "My strategy", strategy)}>Add to the field</button>
    </p>`;
}
