// How every tool reports: errors, progress, stale answers, and words for screen readers.

import { html, nothing } from "lit-html";
import { python } from "../runtime/python.js";
import { manualLink } from "./manual.js";

const MOST_FAULTS_SHOWN = 100;
const MOST_CHOICES = 16;
const TOAST_MS = 5000;
const SETTLE_MS = 400;

/** @param {number} value */
export const count = (value) => value.toLocaleString("en");

/**
 * @param {import("../runtime/problem.js").Problem | undefined} problem
 * @param {string} [id] for the field's `aria-describedby`
 */
export function problemView(problem, id) {
  if (!problem) return nothing;
  const shown = problem.faults.slice(0, MOST_FAULTS_SHOWN);
  const more = problem.faults.length - shown.length;
  const about = problem.faults.find((fault) => fault.about)?.about;
  return html`
    <div class="problem" role="alert" id=${id ?? nothing} data-testid="problem">
      ${shown.map(({ text }) => html`<p>${text}</p>`)}
      ${more > 0 ? html`<p>… and ${count(more)} more.</p>` : nothing}
      ${about ? manualLink(about) : nothing}
    </div>`;
}

/**
 * A question's labelled answers, each one click away: a name in the usual code pages, for one.
 * @param {import("../runtime/problem.js").Problem | undefined} problem
 * @param {(about: string, candidate: string) => void} onAnswer
 */
export function answersView(problem, onAnswer) {
  const question = problem?.faults.find(({ labels }) => labels?.length);
  return question ? choicesView(question, onAnswer) : nothing;
}

/**
 * A button for each candidate. Without labels they are shown as code.
 * @param {{about?: string, candidates?: string[], labels?: string[]}} question
 * @param {(about: string, candidate: string) => void} onAnswer
 */
export function choicesView({ about = "", candidates = [], labels }, onAnswer) {
  /** @type {(candidate: string, at: number) => unknown} */
  const buttonView = (candidate, at) => {
    const answer = (/** @type {Event & {target: Element}} */ { target }) => {
      // The buttons are about to go, and the keyboard must not lose its place on the page.
      const place = /** @type {HTMLElement} */ (target.closest(".card, main"));
      if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
      place.focus({ preventScroll: true });
      onAnswer(about, candidate);
    };
    return html`<button class=${labels ? nothing : "mono"} @click=${answer}><bdi>${labels?.[at] ?? candidate}</bdi></button>`;
  };
  return html`
    <div class="answers no-print" role="group" aria-label="Choose one">
      ${candidates.slice(0, MOST_CHOICES).map(buttonView)}
    </div>`;
}

/**
 * An answer in whichever state it is: current, dimmed while the next is worked out, failed,
 * stopped or awaited.
 * @template T
 * @param {import("../runtime/answer.js").Answer<T>} answer
 * @param {(value: T) => unknown} view
 */
export function answerView(answer, view) {
  if (answer.problem) return problemView(answer.problem);
  if (answer.stopped) return html`<p class="waiting">Stopped before there was an answer.</p>`;
  if (answer.value !== undefined) {
    return html`<div class="answer stack" aria-busy=${answer.busy}>${view(answer.value)}</div>`;
  }
  if (!answer.busy) return nothing;
  return html`<p class="waiting">
    ${python.ready ? "Working it out…" : "The answer will appear here as soon as Python has started."}
  </p>`;
}

/**
 * A bar and Stop, while an answer is reporting `{done, total}`.
 * @param {import("../runtime/answer.js").Answer<any>} answer
 * @param {string} label what is being done
 */
export function progressView(answer, label) {
  if (!answer.busy || !answer.progress) return nothing;
  const { done, total } = answer.progress;
  return html`
    <div class="progress">
      <span class="hint">${label}</span>
      <progress aria-label=${label} value=${total > 0 ? done / total : nothing}></progress>
      <button @click=${() => answer.stop()}>Stop</button>
    </div>`;
}

let announceTimer = 0;

/**
 * Tells screen readers a result, once typing has settled.
 * @param {string} text
 */
export function announce(text) {
  clearTimeout(announceTimer);
  announceTimer = setTimeout(() => say("announcer", text), SETTLE_MS);
}

let toastTimer = 0;

/**
 * A short confirmation, seen and heard.
 * @param {string} text
 */
export function toast(text) {
  clearTimeout(toastTimer);
  say("toast", text.trim());
  toastTimer = setTimeout(() => say("toast", ""), TOAST_MS);
}

/**
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  document.getElementById(id)?.replaceChildren(...(text ? [text] : []));
}
