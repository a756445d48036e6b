// The strategy builder: the ten letters and the grid, kept in step.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { answerView } from "../../ui/feedback.js";
import { addEntrant, jobView, letterGrid, SIGN_NAMES, SIGNS } from "./parts.js";

/** @typedef {import("../lab.js").Lab} Lab */

/** @param {Lab} lab */
export function builderView(lab) {
  const { built } = lab.questions;
  return html`
    <section class="card columns builder" id="builder" tabindex="-1" aria-labelledby="builder-title">
      <div class="stack">
        <h2 id="builder-title">Build a strategy</h2>
        ${strategyEditor(lab.state.build, built, (build) => lab.set({ build }))}
      </div>
      <div class="stack">
        ${answerView(built, (value) => outcome(lab, value))}
        <div class="stack tight no-print">
          <h3>Start from a classic</h3>
          <div class="row">
            ${Object.entries(lab.classics).map(
              ([name, build]) => html`<button aria-pressed=${build === built.value?.strategy}
                @click=${() => lab.set({ build })}>${name}</button>`,
            )}
          </div>
        </div>
      </div>
    </section>`;
}

/**
 * @param {string} typed the letters, as they stand in the store
 * @param {import("../../runtime/answer.js").Answer<import("../types.js").Strategy>} built
 * @param {(letters: string) => void} onChange
 */
export function strategyEditor(typed, { value, problem }, onChange) {
  const edited = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
    onChange(target.value);
  return html`
    ${grid(typed, value, onChange)}
    <p class="hint">A grey choice is never used, since the strategy never plays that row's sign.</p>
    <label class="field">
      <span>Ten letters</span>
      <input class="mono" spellcheck="false" autocapitalize="off" autocomplete="off"
        aria-invalid=${Boolean(problem)} .value=${live(typed)} @input=${edited} />
    </label>`;
}

/**
 * @param {string} typed
 * @param {import("../types.js").Strategy | undefined} value
 * @param {(letters: string) => void} onChange
 */
function grid(typed, value, onChange) {
  // Letters that are already tidy need not wait for Python, so quick changes build on each other.
  const letters = /^[rps]{10}$/.test(typed) ? typed : value?.strategy;
  /** @type {Parameters<typeof letterGrid>[0]} */
  const cell = (index, label) => {
    const unused = value && value.behaviour[index] !== value.strategy[index];
    const chosen = (/** @type {Event & {target: HTMLSelectElement}} */ { target }) =>
      onChange([...(letters ?? "")].with(index, target.value).join(""));
    return html`
      <select class=${unused ? "unused" : ""} aria-label="${label}${unused ? " (never used)" : ""}"
        ?disabled=${!letters} @change=${chosen}>
        ${SIGNS.map(
          (sign) =>
            html`<option value=${sign} .selected=${live(sign === letters?.[index])}>${SIGN_NAMES[sign]}</option>`,
        )}
      </select>`;
  };
  return letterGrid(cell, "in words");
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Strategy} built
 */
function outcome(lab, { strategy, words }) {
  const { trial } = lab.questions;
  const name = Object.keys(lab.classics).find((each) => lab.classics[each] === strategy);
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
