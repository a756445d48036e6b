// Each result's chance beside the one that it should have: a chart, and the figures that matter.

import { html, nothing } from "lit-html";
import { count } from "../../ui/feedback.js";
import { barChart } from "./bars.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../types.js").Chart} Chart */

/**
 * @param {Side} side
 * @param {Chart} chart
 */
export function chancesView(side, chart) {
  const { headings, notable, caption } = chart;
  const kind = (/** @type {number} */ column) => (column ? "figure" : "");
  const rowView = (/** @type {string[]} */ row) =>
    html`<tr>${row.map((cell, column) => html`<td class=${kind(column)}>${cell}</td>`)}</tr>`;
  return html`
    <div class="chances stack tight" data-testid="chances">
      ${chartView(side, chart)}
      <table>
        <thead><tr>${headings.map((text, column) => html`<th scope="col" class=${kind(column)}>${text}</th>`)}</tr></thead>
        <tbody>${notable.map(rowView)}</tbody>
      </table>
      ${caption ? html`<p class="hint">${caption}</p>` : nothing}
    </div>`;
}

/**
 * @param {Side} side
 * @param {Chart} chart
 */
export function chartView(side, chart) {
  const { headings, rows, values, levels } = chart;
  const figures = (/** @type {string[]} */ row) =>
    row.slice(1).map((cell, column) => `${headings[column + 1].toLowerCase()} ${cell}`);
  return barChart(chart, side.lab.draw, () => ({
    label: `The chance of each of the ${count(rows.length)} ${headings[0].toLowerCase()}s`,
    values,
    levels,
    levelLabel: "what they should be",
    ends: [rows[0][0], rows[rows.length - 1][0]],
    describe: (index) => `${headings[0]} ${rows[index][0]}: ${figures(rows[index]).join(", ")}`,
  }));
}
