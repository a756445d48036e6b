// Small pieces that several panels share.

import { html, nothing } from "lit-html";
import { answerView, progressView } from "../../ui/feedback.js";
import { download } from "../../ui/transfer.js";

export const SIGNS = ["r", "p", "s"];
/** @type {Record<string, string>} */
export const SIGN_NAMES = { r: "rock", p: "paper", s: "scissors" };

/**
 * An answer with its progress, and a way to ask again after Stop.
 * @template T
 * @param {import("../../runtime/answer.js").Answer<T>} answer
 * @param {string} doing
 * @param {() => unknown} again
 * @param {(value: T) => unknown} view
 */
export function jobView(answer, doing, again, view) {
  return html`
    ${progressView(answer, doing)} ${answerView(answer, view)}
    ${answer.stopped ? html`<p><button @click=${again}>Start again</button></p>` : nothing}`;
}

/**
 * A strategy as its opening move and a 3×3 grid of replies.
 * @param {(letter: number, label: string) => unknown} cell draws one of the ten letters
 */
export function letterGrid(cell) {
  const reply = (/** @type {number} */ own, /** @type {number} */ other) => {
    const label = `After my ${SIGN_NAMES[SIGNS[own]]} against ${SIGN_NAMES[SIGNS[other]]}`;
    return html`<td>${cell(1 + 3 * own + other, label)}</td>`;
  };
  return html`
    <table class="letters">
      <tr><th scope="row">Opening</th><td>${cell(0, "Opening move")}</td><td></td><td></td></tr>
      <tr>
        <td></td>
        ${SIGNS.map((sign) => html`<th scope="col">v ${sign.toUpperCase()}</th>`)}
      </tr>
      ${SIGNS.map(
        (sign, own) => html`
          <tr>
            <th scope="row">My ${sign.toUpperCase()}</th>
            ${SIGNS.map((_, other) => reply(own, other))}
          </tr>`,
      )}
    </table>`;
}

/**
 * @param {import("../types.js").Strategy} shown
 * @param {number} [lit] the letter to light up
 */
export function strategyGrid({ strategy, behaviour }, lit) {
  return letterGrid((index) => {
    const unused = behaviour[index] !== strategy[index];
    const kind = index === lit ? "lit" : unused ? "unused" : "";
    return html`<span class="letter ${kind}" title=${unused ? "Never used" : nothing}>${strategy[index]}</span>`;
  });
}

/**
 * @param {import("../lab.js").Lab} lab
 * @param {string} strategy
 */
export const openInBuilder = (lab, strategy) => html`
  <button class="quiet" @click=${() => reveal(lab, { view: "builder", build: strategy }, "#builder")}>
    Open in the builder
  </button>`;

/**
 * @param {import("../lab.js").Lab} lab
 * @param {string} name
 * @param {string} strategy
 */
export async function addEntrant(lab, name, strategy) {
  if (await lab.add(name, strategy)) focusSoon("#result");
}

/**
 * Switches panel, and takes the eye and the keyboard there.
 * @param {import("../lab.js").Lab} lab
 * @param {Partial<import("../lab.js").Settings>} settings
 * @param {string} selector
 */
export function reveal(lab, settings, selector) {
  lab.set(settings);
  focusSoon(selector);
}

/** @param {string} selector of something that is about to be drawn */
export function focusSoon(selector) {
  requestAnimationFrame(() => {
    const target = /** @type {HTMLElement | null} */ (document.querySelector(selector));
    target?.focus({ preventScroll: true });
    target?.scrollIntoView({ block: "nearest" });
  });
}

/**
 * @param {import("../lab.js").Lab} lab
 * @param {"cross" | "evolution"} kind
 * @param {object} view
 */
export function saveSvg(lab, kind, view) {
  const save = () =>
    saveFile(lab, `tournament-${kind}.svg`, "image/svg+xml", "picture", { kind, view });
  return html`<button class="quiet no-print" @click=${save}>Save as SVG</button>`;
}

/**
 * @param {import("../lab.js").Lab} lab
 * @param {string} name
 * @param {string} type
 * @param {string} method
 * @param {object} args
 */
export async function saveFile(lab, name, type, method, args) {
  const bytes = await lab.questions.fetch(method, args);
  if (bytes) download(name, /** @type {BlobPart} */ (bytes), type);
}
