// Small views that several of the page's panels use.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";

/** @typedef {import("./lab.js").Lab} Lab */

/**
 * A folded part, which is drawn only while it is open.
 * @param {Lab} lab
 * @param {keyof Lab["opened"]} part
 * @param {unknown} title
 * @param {() => unknown} content
 * @param {string} [classes]
 */
export function foldView(lab, part, title, content, classes = "card") {
  const toggled = (/** @type {Event & {target: HTMLDetailsElement}} */ { target }) =>
    lab.fold(part, target.open);
  return html`
    <details class="no-print ${classes}" .open=${lab.opened[part]} @toggle=${toggled}>
      <summary>${title}</summary>
      ${lab.opened[part] ? content() : nothing}
    </details>`;
}

/**
 * One line of symbols or code.
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => void} onInput
 * @param {string} [placeholder]
 */
export function codeField(label, value, onInput, placeholder = "") {
  const typed = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
    onInput(target.value);
  return html`
    <label class="field"><span>${label}</span>
      <input class="mono" autocapitalize="off" autocomplete="off" spellcheck="false"
        placeholder=${placeholder || nothing} .value=${live(value)} @input=${typed} />
    </label>`;
}

/** @param {string[]} [notes] */
export function notesView(notes = []) {
  return notes.length > 0
    ? html`<p class="note" data-testid="notes">${notes.join(" ")}</p>`
    : nothing;
}
