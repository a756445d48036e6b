// Small pieces that several panels share.

import { html, nothing } from "lit-html";
import { python } from "../../runtime/python.js";
import { answerView, progressView, toast } from "../../ui/feedback.js";
import { download } from "../../ui/transfer.js";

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
  const { late } = await python.call("tournament.handIn", {
    name,
    entry: strategy,
    game: lab.state.game,
  });
  lab.addLate(late);
  lab.set({ view: "matches" });
  lab.whenPlayed = async () => {
    await lab.questions.showNewest();
    focusSoon(".standings .newest button");
  };
  toast(`Added ${strategy} to the field.`);
}

/**
 * Switches panel, and takes the eye and the keyboard there.
 * @param {import("../lab.js").Lab} lab
 * @param {Partial<import("../state.js").State>} settings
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
    if (!target) return;
    target.focus({ preventScroll: true });
    // "nearest" would leave the top of something taller than the window off screen.
    const isTall = target.offsetHeight > innerHeight * 0.8;
    target.scrollIntoView({ block: isTall ? "start" : "nearest" });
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
