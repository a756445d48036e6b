// How the code or the log was read, the fields that change that, and the questions about it.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { segmented } from "../../ui/controls.js";
import { choicesView } from "../../ui/feedback.js";

/** @typedef {import("../side.js").Side} Side */

/** @type {[string, string][]} */
const GIVES = [
  ["order", "An order"],
  ["selection", "Several of a list"],
  ["outcome", "One outcome"],
];
const FIELDS = {
  call: {
    label: "The call",
    hint: "One line that runs your code, given `deck`, `rng` and `seed`. Its result is what is judged, or else `deck` is. Leave it empty to have one proposed.",
    deck: "the code's own, or 0, 1, 2, …",
  },
  reading: {
    label: "The reading",
    hint: "Such as `field=deck`, `columns=3-54`, `start=Hand`, `sorted=1-13,14-26` or `cards=312`, with `;` between them. What you leave out is worked out.",
    deck: "the cards in the log, sorted by name",
  },
};

/** @param {string} text in which backticks mark code */
export const withCode = (text) =>
  text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

/** @param {Side} side */
export function readingView(side) {
  const sentence = side.report?.reading;
  if (side.isBuiltIn) {
    return sentence
      ? html`<p class="hint" data-testid="reading">${withCode(sentence)}</p>`
      : nothing;
  }
  const { readingKey: key } = side;
  const { label, hint, deck } = FIELDS[key];
  const toggled = (/** @type {Event & {target: HTMLDetailsElement}} */ { target }) => {
    side.readingOpen = target.open;
    side.lab.draw();
  };
  const submitted = (/** @type {Event} */ event) => {
    event.preventDefault();
    side.start();
  };
  return html`
    <details class="reading" data-testid="reading" .open=${side.readingOpen} @toggle=${toggled}>
      <summary>
        <span>${sentence ? withCode(sentence) : `How to ${side.code ? "call" : "read"} it`}
          ${sentence ? html`<u class="no-print">Change</u>` : nothing}</span>
      </summary>
      <form class="stack tight" @submit=${submitted}>
        ${fieldView(side, key, label, side.proposed, "worked out for you")}
        <p class="hint">${withCode(hint)}</p>
        ${side.code ? givesView(side) : nothing}
        ${fieldView(side, "deck", "The deck before shuffling", "", deck)}
        <p class="hint">${withCode("Cards may repeat: `A, K, K`, `standard, Joker*2` or `standard*6`.")}</p>
        <p><button>${side.code ? "Run it this way" : "Read it this way"}</button></p>
      </form>
    </details>`;
}

/** @param {Side} side */
function givesView(side) {
  const gives = side.given.gives ?? (side.given.expect ? "outcome" : (side.report?.gives ?? ""));
  const chosen = (/** @type {string} */ gives) => side.set({ gives, expect: undefined });
  const outcomes = html`
    ${fieldView(side, "expect", "The outcomes that it should give", "", "worked out for you")}
    <p class="hint">${withCode("With their weights, if they differ: `1-6`, or `sword*2, gem`.")}</p>`;
  return html`
    ${segmented("It gives", GIVES, gives, chosen)}
    ${gives === "outcome" || side.question?.about === "expect" ? outcomes : nothing}`;
}

/**
 * @param {Side} side
 * @param {string} key
 * @param {string} label
 * @param {string} untouched what it offers for editing, until something is typed
 * @param {string} placeholder
 */
function fieldView(side, key, label, untouched, placeholder) {
  const typed = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
    side.set({ [key]: target.value });
  return html`
    <label class="field">
      <span>${label}</span>
      <input class="mono" spellcheck="false" autocomplete="off" autocapitalize="off"
        placeholder=${placeholder} .value=${live(side.get(key) ?? untouched)} @input=${typed} />
    </label>`;
}

/**
 * A question's answers, each one click away.
 * @param {Side} side
 * @param {import("../types.js").Question} question
 */
export const candidatesView = (side, question) =>
  choicesView(question, (about, candidate) => {
    side.lab.store.set(side.keyed({ [about]: candidate }), "step");
    side.update();
    if (side.code) side.start();
  });
