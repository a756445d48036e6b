// The standings. A long table holds only the rows in view, between two spacers.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { checkbox } from "../../ui/controls.js";
import { announce, count, problemView, progressView } from "../../ui/feedback.js";
import { focusSoon, reveal } from "./parts.js";

/** @typedef {import("../lab.js").Lab} Lab */

const SEARCHABLE_FROM = 13;
// The window moves in steps, and starts a step above the first row in view.
const STEP = 15;

/**
 * @param {Lab} lab
 * @param {import("../types.js").Overview} overview
 */
export function standingsView(lab, overview) {
  const { questions } = lab;
  const shown =
    (questions.printing && questions.printed.value) || (questions.rows.value ?? overview.rows);
  const isResults = lab.state.page === "results";
  const rankAmongAll = (/** @type {boolean} */ amongAll) => {
    questions.amongAll = amongAll;
    questions.askRows();
  };
  return html`
    <div class="stack tight">
      <div class="row spread">
        <h2>Standings</h2>
        <div class="row no-print">
          <div class="hint" ?hidden=${isResults || !overview.hasWorldRanks}>
            ${checkbox("Rank among all 59,049 strategies", questions.amongAll && !questions.rows.stopped, rankAmongAll)}
          </div>
          ${overview.size >= SEARCHABLE_FROM || questions.search ? searchBox(lab) : nothing}
        </div>
      </div>
      ${progressView(questions.rows, "Playing the whole championship")}
      ${problemView(questions.rows.problem)} ${keyed(overview, table(lab, shown, overview.cooperated))}
      ${shown.total ? nothing : html`<p class="hint">No name or strategy has that in it.</p>`}
      <p class="hint">
        <span class="no-print" ?hidden=${isResults}>Choose a name to see where it lost, and what would beat it.</span>
        ${shown.rows.some((row) => row.twins) ? "A twin plays exactly like another entrant." : nothing}
      </p>
    </div>`;
}

/** @param {Lab} lab */
function searchBox({ questions }) {
  const typed = async (/** @type {Event & {target: HTMLInputElement}} */ { target }) => {
    Object.assign(questions, { search: target.value, start: 0 });
    document.querySelector(".standings")?.scrollTo(0, 0);
    const found = await questions.askRows();
    if (found) announce(`${count(found.total)} found.`);
  };
  return html`<input type="search" aria-label="Search the standings" placeholder="Search"
    .value=${live(questions.search)} @input=${typed} />`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Rows} shown
 * @param {string} cooperated a heading, if the game has such a move
 */
function table(lab, { start, total, rows }, cooperated) {
  const { questions } = lab;
  const long = rows.length < total;
  const scrolled = (/** @type {Event & {target: HTMLElement}} */ { target }) => {
    const first = (target.scrollTop / target.scrollHeight) * total;
    const wanted = Math.max(0, (Math.floor(first / STEP) - 1) * STEP);
    if (!long || wanted === questions.start) return;
    questions.start = wanted;
    questions.amongAll &&= !questions.rows.stopped;
    questions.askRows();
  };
  const amongAll = Boolean(rows[0]?.amongAll);
  return html`
    <div class="scroll standings ${long ? "long" : ""} ${cooperated ? "cooperative" : ""}" tabindex="0" role="region"
      aria-label="Standings" @scroll=${scrolled}>
      <div class="spacer" style="--above: ${start}; --rows: ${total}">
        <table aria-rowcount=${total + 1} data-testid="standings">
          <thead>
            <tr aria-rowindex="1">
              <th class="figure">Rank</th>
              <th class="name">Entrant</th>
              <th class="figure">Points</th>
              ${cooperated ? html`<th class="figure">${cooperated}</th>` : nothing}
              ${["Won", "Drawn", "Lost"].map(
                (word) =>
                  html`<th class="figure">${word[0]}<span class="rest">${word.slice(1)}</span></th>`,
              )}
              ${amongAll ? html`<th class="figure">Among all</th>` : nothing}
              <th>Strategy</th>
            </tr>
          </thead>
          <tbody>
            ${repeat(
              rows,
              (row) => row.entry,
              (row, index) => rowView(lab, row, start + index),
            )}
          </tbody>
        </table>
      </div>
    </div>
    ${long ? html`<p class="hint print-only">Rows ${count(start + 1)} to ${count(start + rows.length)} of ${count(total)}.</p>` : nothing}`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Row} row
 * @param {number} place
 */
function rowView(lab, row, place) {
  const explain = async () => {
    const answered = lab.questions.askEntrant(row.entry);
    reveal(lab, { view: "winning" }, "#entrant");
    // The card has grown, so it is brought into view again, unless the reader has moved on.
    if ((await answered) && document.activeElement?.id === "entrant") focusSoon("#entrant");
  };
  const twins = `Plays exactly like ${count(row.twins)} other${row.twins > 1 ? "s" : ""}`;
  return html`
    <tr aria-rowindex=${place + 2} class="${row.rank === 1 ? "first" : ""} ${row.entry === lab.questions.newest ? "newest" : ""}">
      <td class="figure">${count(row.rank)}</td>
      <th scope="row" class="name">
        <div>
          ${lab.state.page === "results" ? html`<span class="plain" title=${row.name}>${row.name}</span>` : html`<button class="plain" title=${row.name} @click=${explain}>${row.name}</button>`}
          ${row.twins ? html`<span class="badge" title=${twins}>twin</span>` : nothing}
          ${row.namesake ? html`<span class="badge warn">same name</span>` : nothing}
        </div>
      </th>
      <td class="figure points">${row.points}</td>
      ${row.cooperation ? html`<td class="figure">${row.cooperation}</td>` : nothing}
      ${[row.won, row.drawn, row.lost].map((n) => html`<td class="figure">${count(n)}</td>`)}
      ${row.amongAll ? html`<td class="figure">${count(row.amongAll)}</td>` : nothing}
      <td class="mono" title=${row.strategy}>${row.strategy}</td>
    </tr>`;
}
