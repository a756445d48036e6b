// How the text was read, in one line, and the controls that change it.

import { html, nothing } from "lit-html";
import { codeField, foldView, notesView } from "./parts.js";

/** @typedef {import("./lab.js").Lab} Lab */

/** @param {Lab} lab */
export function readingView(lab) {
  const { layout, empty } = lab.question;
  const reading = (lab.position ?? lab.answer.value)?.reading;
  const title = html`<span data-testid="reading">${reading?.sentence}</span>
    <span class="change">${reading ? "Change" : "State the layout"}</span>`;
  const controls = () => html`
    <div class="stack tight">
      ${reading?.notes.length ? html`<p class="hint">${reading.notes.join(" ")}</p>` : nothing}
      ${lab.isAmbiguous ? nothing : layoutsView(lab)}
      <div class="row">
        ${codeField("Layout or axes", layout, (layout) => lab.change({ layout }), reading?.layout ?? "such as q,r,s")}
        ${codeField("Empty hole", empty, (empty) => lab.change({ empty }), lab.position?.empty)}
      </div>
    </div>`;
  return html`
    ${lab.isAmbiguous ? layoutsView(lab) : nothing}
    ${foldView(lab, "reading", title, controls, "reading")} ${notesView(reading?.warnings)}`;
}

/** @param {Lab} lab */
function layoutsView(lab) {
  const layouts = lab.layouts.value ?? [];
  return layouts.length > 1
    ? choicesView(
        lab,
        layouts.map(([layout, words]) => [layout, `A ${words}`]),
      )
    : nothing;
}

/**
 * @param {Lab} lab
 * @param {[layout: string, words: string][]} choices
 */
export function choicesView(lab, choices) {
  const choiceView = (/** @type {[string, string]} */ [layout, words]) => html`
    <button aria-pressed=${layout === lab.position?.reading.layout} @click=${() => lab.change({ layout })}>
      ${words}
    </button>`;
  return html`<div class="layouts" role="group" aria-label="Read it as">${choices.map(choiceView)}</div>`;
}
