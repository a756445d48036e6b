// Form controls that more than one tool uses.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";

/**
 * A number as text, so that Python judges exactly what was typed.
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} onInput
 * @param {"numeric" | "decimal" | "text"} [keyboard] phones offer a minus sign only with "text"
 */
export function numberField(label, value, onInput, keyboard = "numeric") {
  const typed = (/** @type {Event & {target: HTMLInputElement}} */ event) =>
    onInput(event.target.value);
  return html`
    <label class="field">
      <span>${label}</span>
      <input class="number" inputmode=${keyboard} autocomplete="off" spellcheck="false"
        .value=${live(value)} @input=${typed} />
    </label>`;
}

/**
 * @template {string} T
 * @param {string} label
 * @param {[T, string][]} options each value with its words
 * @param {T} chosen
 * @param {(value: T) => void} onChoose
 */
export function selectField(label, options, chosen, onChoose) {
  const changed = (/** @type {Event & {target: HTMLSelectElement}} */ event) =>
    onChoose(options[event.target.selectedIndex][0]);
  return html`
    <label class="field">
      <span>${label}</span>
      <select @change=${changed}>
        ${options.map(([value, words]) => html`<option value=${value} .selected=${live(value === chosen)}>${words}</option>`)}
      </select>
    </label>`;
}

/**
 * A few choices in a row. They are radio buttons, so the arrow keys work.
 * @template {string} T
 * @param {string} label unique on the page; read out but not shown
 * @param {[T, string][]} options each value with its words
 * @param {T} chosen
 * @param {(value: T) => void} onChoose
 */
export function segmented(label, options, chosen, onChoose) {
  return html`
    <div class="segmented" role="radiogroup" aria-label=${label}>
      ${options.map(
        ([value, words]) => html`
          <label>
            <input type="radio" name=${label} .checked=${live(value === chosen)}
              @change=${() => onChoose(value)} />${words}
          </label>`,
      )}
    </div>`;
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} onChange
 */
export function checkbox(label, isOn, onChange) {
  return html`
    <label class="tick">
      <input type="checkbox" .checked=${live(isOn)} @change=${() => onChange(!isOn)} />${label}
    </label>`;
}
