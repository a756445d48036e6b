// The cross-table: a grid with one tab stop, in which the arrow keys move and Enter opens a match.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { answerView, count } from "../../ui/feedback.js";
import { matchView } from "./match.js";
import { focusSoon, jobView, saveSvg } from "./parts.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../types.js").Cross} Cross */

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const DENSE_ABOVE = 16;
const FITS_NAMED_COLUMNS = 4;

/**
 * @param {Lab} lab
 * @param {import("../types.js").Overview} overview
 */
export function matchesView(lab, { size }) {
  const { cross, match } = lab.questions;
  const again = () => lab.questions.askCross({ top: 0, left: 0 });
  return html`
    <div class="stack">
      <section class="card stack" aria-labelledby="cross-title">
        <div class="row spread">
          <h2 id="cross-title">Cross-table</h2>
          ${cross.value ? saveSvg(lab, "cross", cross.value) : nothing}
        </div>
        ${jobView(cross, "Playing the matches", again, (block) => crossView(lab, block, size))}
      </section>
      <section class="card stack no-print" id="match" tabindex="-1" aria-labelledby="match-title">
        <h2 id="match-title">Round by round</h2>
        ${answerView(match, (value) => matchView(lab, value))}
      </section>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {Cross} block
 * @param {number} size
 */
function crossView(lab, block, size) {
  const [first, second] = lab.questions.match.value?.sides.map((side) => side.entry) ?? [];
  const place = (/** @type {Cross["rows"]} */ side, /** @type {number} */ entry) =>
    side.findIndex((each) => each.entry === entry);
  const chosen = [place(block.rows, first), place(block.columns, second)];
  return html`
    ${size > block.side ? pager(lab, block, size) : nothing}
    <div class="scroll">${guard([block, ...chosen], () => grid(lab, block, chosen))}</div>
    <p class="hint">
      Each row's points against each column: <span class="key won">won</span>,
      <span class="key">drawn</span> or <span class="key lost">lost</span>, deeper for a wider margin.
      <span class="no-print">Choose a cell to see the match.</span>
    </p>`;
}

/**
 * @param {Lab} lab
 * @param {Cross} block
 * @param {number[]} chosen the row and column of the open match; −1 outside this block
 */
function grid(lab, block, chosen) {
  const numbered = block.left > 0 || block.columns.length > FITS_NAMED_COLUMNS;
  const stop = chosen.includes(-1) ? [0, 0] : chosen;
  /** @param {Event} event */
  const open = async (event) => {
    const [i, j] = placeOf(event) ?? [];
    if (i === undefined || j === undefined || !block.cells[i][j]) return;
    await lab.questions.askMatch(block.rows[i].entry, block.columns[j].entry);
    focusSoon("#match");
  };
  /** @param {KeyboardEvent & {currentTarget: HTMLTableElement}} event */
  const pressed = (event) => {
    const [place, move] = [placeOf(event), MOVES[event.key]];
    if (!place || !(move || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!move) return open(event);
    event.currentTarget.tBodies[0].rows[place[0] + move[0]]?.cells[place[1] + move[1] + 1]?.focus();
  };
  /** @type {(cell: Cross["cells"][0][0], i: number, j: number) => unknown} */
  const cellView = (cell, i, j) => {
    const [points, margin] = cell ?? ["", 0];
    const kind = !cell ? "self" : margin > 0 ? "won" : margin < 0 ? "lost" : "";
    return html`<td class=${kind} style="--margin: ${Math.abs(margin)}"
      tabindex=${i === stop[0] && j === stop[1] ? 0 : -1}
      aria-selected=${i === chosen[0] && j === chosen[1]}
      title="${block.rows[i].name} v ${block.columns[j].name}">${points}</td>`;
  };
  return html`
    <table class="cross ${block.columns.length > DENSE_ABOVE ? "dense" : ""}" role="grid"
      aria-labelledby="cross-title" @click=${open} @keydown=${pressed}>
      <thead>
        <tr>
          <td></td>
          ${block.columns.map(
            ({ name }, j) => html`<th scope="col" title=${name}>
              ${numbered ? count(block.left + j + 1) : nothing}
              <div class=${numbered ? "sr-only" : ""}>${name}</div></th>`,
          )}
        </tr>
      </thead>
      <tbody>
        ${block.rows.map(
          ({ name }, i) => html`
            <tr>
              <th scope="row"><div><span ?hidden=${!numbered}>${count(block.top + i + 1)}.</span> ${name}</div></th>
              ${block.cells[i].map((cell, j) => cellView(cell, i, j))}
            </tr>`,
        )}
      </tbody>
    </table>`;
}

/**
 * @param {Event} event
 * @returns {[number, number] | undefined}
 */
function placeOf({ target }) {
  if (!(target instanceof HTMLTableCellElement) || !target.matches("tbody td")) return undefined;
  const row = /** @type {HTMLTableRowElement} */ (target.parentElement);
  return [row.sectionRowIndex, target.cellIndex - 1];
}

/**
 * @param {Lab} lab
 * @param {Cross} block
 * @param {number} size
 */
function pager(lab, { top, left, side }, size) {
  /** @type {(what: string, at: number, go: (start: number) => void) => unknown} */
  const axis = (what, at, go) => html`
    <div class="row">
      <button aria-label="Previous ${what}" ?disabled=${at === 0} @click=${() => go(at - side)}>‹</button>
      <button aria-label="Next ${what}" ?disabled=${at + side >= size} @click=${() => go(at + side)}>›</button>
      <span class="hint">${what} ${count(at + 1)} to ${count(Math.min(at + side, size))} of ${count(size)}</span>
    </div>`;
  return html`
    <div class="row spread no-print">
      ${axis("rows", top, (start) => lab.questions.askCross({ top: start, left }))}
      ${axis("columns", left, (start) => lab.questions.askCross({ top, left: start }))}
    </div>`;
}
