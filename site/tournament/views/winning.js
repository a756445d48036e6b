// Why one entrant finished where it did, and what would have won.

import { html, nothing } from "lit-html";
import { count } from "../../ui/feedback.js";
import { addEntrant, jobView, openInBuilder, reveal } from "./parts.js";
import { strategyGrid } from "./strategy.js";

/** @typedef {import("../lab.js").Lab} Lab */

/**
 * @param {Lab} lab
 * @param {import("../types.js").Overview} overview
 */
export function winningView(lab, { hasNewcomers }) {
  const { entrant, newcomer } = lab.questions;
  const again = () => lab.questions.fill(lab.state);
  return html`
    <div class="columns">
      <section class="card stack" id="entrant" tabindex="-1" aria-labelledby="entrant-title">
        <h2 id="entrant-title">One entrant</h2>
        ${jobView(entrant, "Replaying its matches", again, (value) => entrantView(lab, value))}
      </section>
      <section class="card stack" aria-labelledby="newcomer-title" ?hidden=${!hasNewcomers}>
        <h2 id="newcomer-title">Best newcomer</h2>
        ${jobView(newcomer, "Trying every strategy", again, (value) => newcomerView(lab, value))}
      </section>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Entrant} entrant
 */
function entrantView(lab, entrant) {
  const replay = async (/** @type {number} */ other) => {
    await lab.questions.askMatch(entrant.entry, other);
    reveal(lab, { view: "matches" }, "#match");
  };
  return html`
    <p class="sentence">${entrant.sentence}</p>
    ${portrait(entrant, entrant.twins)}
    <div class="stack tight">
      <h3>${entrant.defeats.length ? "Heaviest defeats" : "It lost no match"}</h3>
      <div class="row">
        ${entrant.defeats.map(
          ({ entry, name, score }) =>
            html`<button @click=${() => replay(entry)}>${score} to ${name}</button>`,
        )}
      </div>
    </div>
    <div class="stack tight" ?hidden=${!entrant.counter}>
      <h3>Its counter</h3>
      <p><code>${entrant.counter}</code> ${entrant.counterWords}</p>
      <div class="row no-print">
        <button @click=${() => addEntrant(lab, `Counter to ${entrant.name}`, entrant.counter)}>Add the counter</button>
        ${openInBuilder(lab, entrant.counter)}
      </div>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Newcomer} newcomer
 */
function newcomerView(lab, { sentence, aside, count: total, strategies }) {
  const { questions } = lab;
  const shown = strategies[questions.shownNewcomer];
  const next = () => {
    questions.shownNewcomer = (questions.shownNewcomer + 1) % strategies.length;
    lab.draw();
  };
  const another = html`
    <button @click=${next}>Show another</button>
    <span class="hint" aria-live="polite">${questions.shownNewcomer + 1} of ${count(total)}</span>`;
  return html`
    <div>
      <p class="sentence">${sentence}</p>
      <p class="hint">${aside}</p>
    </div>
    ${portrait(shown)}
    <div class="row no-print">
      <button class="primary" @click=${() => addEntrant(lab, "Best newcomer", shown.strategy)}>Add to the field</button>
      ${total > 1 ? another : nothing} ${openInBuilder(lab, shown.strategy)}
    </div>`;
}

/** @param {import("../types.js").Strategy} shown */
function portrait(shown, more = "") {
  return html`
    <div class="portrait">
      ${strategyGrid(shown)}
      <div class="stack tight">
        <p><code>${shown.strategy}</code></p>
        <p class="hint">${shown.words} ${more}</p>
      </div>
    </div>`;
}
