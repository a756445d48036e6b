// The board that comes out: the controls that turn it, its picture, its text, and ways to take it.

import { html, nothing } from "lit-html";
import { numberField, selectField } from "../ui/controls.js";
import { answerView, problemView } from "../ui/feedback.js";
import { copy } from "../ui/transfer.js";
import { copyText, FORMATS, savePicture, saveText } from "./export.js";
import { describeHole } from "./painting.js";
import { boardView, holeAt, isDetailed, turnedMoves, viewBox } from "./picture.js";

/** @typedef {import("./lab.js").Lab} Lab */
/** @typedef {import("./types.js").View} View */

/** @param {Lab} lab */
export function resultView(lab) {
  const { value, problem } = lab.answer;
  const busy = lab.isBusy;
  const { format } = lab.question;
  const content = !problem
    ? answerView(lab.answer, (view) => turnedView(lab, view))
    : lab.position
      ? problemView(problem)
      : html`<p class="waiting">There is no result until the input is put right.</p>`;
  return html`
    <section class="card stack result" aria-labelledby="board-result">
      <h2 id="board-result" class="sentence answer" aria-busy=${busy}>${value?.sentence ?? "Result"}</h2>
      ${turnsView(lab)} ${content}
      <div class="row no-print">
        ${selectField("Format", FORMATS, format || "star", (format) => lab.change({ format }))}
        ${value ? exportView(value, format, busy) : nothing}
      </div>
    </section>`;
}

/** @param {Lab} lab */
function turnsView(lab) {
  const { turns, mirror } = lab.question;
  return html`
    <div class="row turns no-print" style="--digits: ${turns.length}">
      ${numberField("Turns of 60°", turns, (turns) => lab.change({ turns }), "text")}
      <button aria-label="Turn left" aria-keyshortcuts="ArrowLeft" title="Anticlockwise (left arrow key)"
        @click=${() => lab.turn(-1)}>↺ Left</button>
      <button aria-label="Turn right" aria-keyshortcuts="ArrowRight" title="Clockwise (right arrow key)"
        @click=${() => lab.turn(1)}>↻ Right</button>
      <button aria-pressed=${mirror} title="Mirror left to right, before turning"
        @click=${() => lab.change({ mirror: !mirror })}>${mirror ? "✓" : "⇄"} Mirror</button>
    </div>`;
}

/**
 * @param {View} view
 * @param {string} format
 * @param {boolean} isStale
 */
function exportView(view, format, isStale) {
  return html`
    <button class="primary" ?disabled=${isStale} @click=${() => copyText(view)}>Copy board</button>
    <button ?disabled=${isStale} @click=${() => saveText(view, format)}>Save text</button>
    <button ?disabled=${isStale} aria-label="Save SVG" @click=${() => savePicture(view, "svg")}>SVG</button>
    <button ?disabled=${isStale} aria-label="Save PNG" @click=${() => savePicture(view, "png")}>PNG</button>`;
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
  return html`
    <div class="pair" @pointerleave=${leave}>
      <svg class="picture" viewBox=${viewBox(view)} tabindex="0" role="img"
        aria-label="The result. The left and right arrow keys turn it."
        @pointermove=${overPicture} @pointerdown=${overPicture}>
        ${boardView(view, view.after, lit === undefined ? [] : [lit], turnedMoves(view))}
      </svg>
      <pre class="grid ${view.text.trim().includes("\n") ? "" : "line"}" data-testid="board-text" tabindex="0" role="region"
        aria-label="Result as text" @pointermove=${overText} @pointerdown=${overText}>${gridView(view, lit)}</pre>
    </div>
    <p class="hint readout no-print" data-testid="hole">
      ${lit === undefined ? "Point at a hole to see its index and cube coordinates." : describeHole(view, lab.lit ?? 0)}
    </p>
    ${view.moves.text ? movesView(view.moves.text) : nothing}
    ${view.moves.reading ? html`<p class="hint" data-testid="moves-reading">${view.moves.reading}</p>` : nothing}
    ${view.seatProblem ? html`<p class="note">Not relabelled: ${view.seatProblem}.</p>` : nothing}`;
}

/** @param {string} moves */
function movesView(moves) {
  return html`
    <div class="row spread">
      <p>The moves become <code class="moves" data-testid="moves">${moves}</code></p>
      <button class="no-print" @click=${() => copy(moves)}>Copy moves</button>
    </div>`;
}

/**
 * The text, with an element for each hole. On a large board, only the one that is lit has one.
 * @param {View} view
 * @param {number | undefined} lit
 */
function gridView(view, lit) {
  const { text, marks, looks } = view;
  const wide = new Set(looks.filter((look) => look.wide).map((look) => look.symbol));
  let done = 0;
  const parts = (isDetailed(view) ? marks : marks.filter((mark) => mark[2] === lit)).map(
    ([start, end, hole]) => {
      const [gap, symbol] = [text.slice(done, start), text.slice(start, end)];
      const classes = `${hole === lit ? "lit" : ""} ${wide.has(symbol) ? "wide" : ""}`;
      done = end;
      return html`${gap}<span class=${classes} data-hole=${hole}>${symbol}</span>`;
    },
  );
  return [parts, text.slice(done).replace(/\n$/, "")];
}
