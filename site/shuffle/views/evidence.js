// What stands behind a verdict: further findings, each test, the proofs, and files to keep.

import { html, nothing } from "lit-html";
import { reasonOf } from "../../runtime/problem.js";
import { toast } from "../../ui/feedback.js";
import { download } from "../../ui/transfer.js";
import { assumptionsView, proofView, riffleCurveView } from "./exact.js";
import { withCode } from "./reading.js";
import { repairView } from "./repair.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../types.js").Report} Report */

const FORMATS = {
  png: "image/png",
  svg: "image/svg+xml",
  csv: "text/csv",
  json: "application/json",
};

/**
 * @param {Side} side
 * @param {unknown} source its source, if that is not shown above
 */
export function evidenceView(side, source) {
  const { report, printed } = side;
  return html`
    ${report ? findingsView(report) : nothing}
    ${side.riffles ? riffleCurveView(side) : nothing}
    ${source}
    ${side.isBuiltIn ? repairView(side) : nothing}
    <div class="folds">
      ${printed ? printedView(side) : nothing}
      ${report?.ruling ? rulingView(side, report.ruling) : nothing}
      ${testsView(side)}
      ${side.isLog || report?.chart ? nothing : proofView(side)}
      ${exportsView(side)}
    </div>`;
}

/** @param {Report} report */
function findingsView({ details, notes, argument, assumptions, broken }) {
  return html`
    <div class="stack tight findings">
      ${broken ? html`<p class="mono">The result was: ${broken.result.join(" ") || "empty"}</p>` : nothing}
      ${[...details, ...notes].map((text) => html`<p>${withCode(text)}</p>`)}
      ${assumptionsView(assumptions, argument)}
    </div>`;
}

/**
 * Folded, since beside ordinary code a broken rule reads like the bug.
 * @param {Side} side
 * @param {NonNullable<Report["ruling"]>} ruling
 */
function rulingView({ code, lab }, { verdict, sentence, is_entry }) {
  const isOwn = code && !lab.example.gallery.some(({ source }) => source === code.source);
  const isEntry = verdict !== "broken" || (isOwn && is_entry);
  return html`
    <details .open=${Boolean(isEntry)}>
      <summary>The no-variables puzzle</summary>
      <div class="stack tight">
        <p data-testid="ruling" data-rule=${verdict}>${sentence}</p>
        <p class="hint">The rule, which is separate from fairness: given <code>deck</code>,
          <code>rand(min, max)</code> with both ends included, and <code>swap(x, y)</code>, shuffle
          without declaring any variable, not even a loop counter. The deck must keep its length,
          and the language's own shuffle is out.</p>
      </div>
    </details>`;
}

/** @param {Side} side */
function printedView({ printed, label }) {
  return html`
    <details open>
      <summary>What the code printed</summary>
      <pre class="printed" tabindex="0" role="group" aria-label="${label}: printed">${printed}</pre>
    </details>`;
}

/** @param {Side} side */
function testsView({ report }) {
  const tests = report?.tests ?? [];
  const run = tests.filter(({ p }) => p !== null).length;
  const failed = tests.filter((test) => test.failed).length;
  const table = () => html`
    <table class="tests">
      <thead><tr><th scope="col">Test, and what it looks for</th><th scope="col" class="figure">p-value</th></tr></thead>
      <tbody>${tests.map(testView)}</tbody>
    </table>
    <p class="hint">A p-value is the chance that a fair shuffle would look this odd. These are
      raised to allow for the number of tests (Holm), so that a fair shuffle fails at most ${100 * (report?.level ?? 0)}% of runs.</p>`;
  return html`
    <details>
      <summary>Each test ${run ? html`<span class="hint">${failed} of ${run} found bias</span>` : nothing}</summary>
      ${tests.length ? table() : html`<p class="hint">Tests are judged when a run has ended with every card in place.</p>`}
    </details>`;
}

/** @param {import("../types.js").Test} test */
function testView({ name, looks_for, finding, p, p_text, failed }) {
  return html`
    <tr>
      <td>
        <b>${name}</b> ${failed ? html`<span class="badge bad">bias</span>` : nothing}
        <p class="hint">${looks_for}</p>
        ${failed || p === null ? html`<p>${finding}</p>` : nothing}
      </td>
      <td class="figure">${p === null ? "not run" : p_text}</td>
    </tr>`;
}

/** @param {Side} side */
function exportsView(side) {
  const { report } = side;
  const ready = report !== undefined && report !== side.preview;
  const hasPicture = report?.gives !== "outcome";
  const formats = Object.entries(FORMATS).filter(([, type]) => hasPicture || !/^image/.test(type));
  return html`
    <details class="no-print">
      <summary>Export <span class="hint">the picture or the report</span></summary>
      <div class="row" role="group" aria-label="${side.label}: export">
      ${formats.map(
        ([format, type]) => html`
          <button ?disabled=${!ready} @click=${() => save(side, format, type)}>${format.toUpperCase()}</button>`,
      )}
      </div>
    </details>`;
}

/**
 * @param {Side} side
 * @param {string} format
 * @param {string} type
 */
async function save({ tally, choice, title, report, lab }, format, type) {
  const heatmap = report?.heatmaps[lab.heatmap] ? lab.heatmap : "position";
  const settings = { format, heatmap, palette: lab.palette, name: title };
  const name = format === "json" ? `${choice}.json` : `${choice}-${heatmap}.${format}`;
  try {
    download(name, await tally?.call("export", settings), type);
  } catch (error) {
    toast(`Nothing was exported: ${reasonOf(error)}`);
  }
}
