// The board that comes out: its picture, its exact text, and ways to take it away.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { selectField } from "../ui/controls.js";
import { answerView } from "../ui/feedback.js";
import { copyAs, FORMATS, saveAs, savePng } from "./export.js";
import { describeHole } from "./painting.js";
import { boardView, holeAt, LARGEST_DETAILED, viewBox } from "./picture.js";

/** @typedef {import("./lab.js").Lab} Lab */
/** @typedef {import("./types.js").View} View */

/** @param {Lab} lab */
export function resultView(lab) {
  const content = lab.answer.problem
    ? html`<p class="waiting">There is no result until the input is put right.</p>`
    : answerView(lab.answer, (view) => turnedView(lab, view));
  return html`
    <section class="card stack result" aria-labelledby="board-result">
      <h2 id="board-result">Result</h2>
      ${content}
    </section>`;
}

/**
 * @param {Lab} lab
 * @param {View} view
 */
function turnedView(lab, view) {
  const lit = view.destinations[lab.lit ?? -1];
  const point = (/** @type {number | undefined} */ hole) =>
    lab.point(hole === undefined ? undefined : view.destinations.indexOf(hole));
  const overPicture = (/** @type {PointerEvent} */ event) => point(holeAt(event, view));
  const overText = (/** @type {PointerEvent & {target: HTMLElement}} */ { target }) =>
    point(target.dataset.hole ? Number(target.dataset.hole) : undefined);
  const leave = (/** @type {PointerEvent} */ event) =>
    event.pointerType === "touch" || point(undefined);
  const { format } = lab.question;
  return html`
    <div class="pair" @pointerleave=${leave}>
      <svg class="picture" viewBox=${viewBox(view)} tabindex="0" role="img"
        aria-label="The result. The left and right arrow keys turn it."
        @pointermove=${overPicture} @pointerdown=${overPicture}>
        ${boardView(view, view.after, lit === undefined ? [] : [lit])}
      </svg>
      <pre class="grid" data-testid="board-text" tabindex="0" role="region" aria-label="Result as text"
        @pointermove=${overText} @pointerdown=${overText}>${gridView(view, lit)}</pre>
    </div>
    <p class="hint readout no-print" data-testid="hole">
      ${lit === undefined ? "Point at a hole to see its index and cube coordinates." : describeHole(view, lab.lit ?? 0)}
    </p>
    ${view.seatProblem ? html`<p class="note">Not relabelled: ${view.seatProblem}.</p>` : nothing}
    <div class="row no-print">
      ${selectField("Format", FORMATS, format, (format) => lab.change({ format }))}
      <button class="primary" @click=${() => copyAs(view, format)}>Copy board</button>
      <button @click=${() => saveAs(view, format)}>Save text</button>
      <button aria-label="Save SVG" @click=${() => saveAs(view, "svg")}>SVG</button>
      <button aria-label="Save PNG" @click=${() => savePng(view)}>PNG</button>
    </div>`;
}

/**
 * The text, with an element for each hole. A large star has them only in the row that is lit.
 * @param {View} view
 * @param {number | undefined} lit
 */
function gridView({ text, size, looks }, lit = -1) {
  const wide = new Set(looks.filter((look) => look.wide).map((look) => look.symbol));
  let holesAbove = 0;
  return text.split(/(?<=\n)/).map((line) => {
    const [first, parts] = [holesAbove, line.split(/(\S+)/)];
    holesAbove += (parts.length - 1) / 2;
    const litHere = first <= lit && lit < holesAbove ? lit : -1;
    const partView = (/** @type {string} */ part, /** @type {number} */ at) => {
      const hole = first + (at - 1) / 2;
      if (at % 2 === 0) return part;
      const classes = `${hole === lit ? "lit" : ""} ${wide.has(part) ? "wide" : ""}`;
      return html`<span class=${classes} data-hole=${hole}>${part}</span>`;
    };
    const isDetailed = size <= LARGEST_DETAILED || litHere >= 0;
    return guard([line, first, litHere, size], () =>
      isDetailed ? parts.map(partView) : html`<span data-hole=${first}>${line}</span>`,
    );
  });
}
