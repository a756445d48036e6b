// What stands behind a verdict: further findings, each test, the proofs, and files to keep.

import { html, nothing } from "lit-html";
import { reasonOf } from "../../runtime/problem.js";
import { toast } from "../../ui/feedback.js";
import { download } from "../../ui/transfer.js";
import { assumptionsView, proofView, riffleCurveView } from "./exact.js";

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
    ${report?.ruling ? rulingView(report.ruling) : nothing}
    <div class="folds">
      ${printed ? printedView(side) : nothing}
      ${testsView(side)}
      ${side.isBuiltIn || side.choice === "python" ? proofView(side) : nothing}
    </div>
    ${exportsView(side)}`;
}

/** @param {Report} report */
function findingsView({ sentence, details, notes, proof, broken }) {
  const further = new Set([proof?.sentence, ...details, ...notes]);
  further.delete(sentence);
  further.delete(undefined);
  return html`
    <div class="stack tight findings">
      ${broken ? html`<p class="mono">The result was: ${broken.result.join(" ") || "empty"}</p>` : nothing}
      ${[...further].map((text) => html`<p>${text}</p>`)}
      ${proof ? assumptionsView(proof.assumptions) : nothing}
    </div>`;
}

/** @param {NonNullable<Report["ruling"]>} ruling */
function rulingView({ verdict, sentence }) {
  return html`
    <p class="hint" data-testid="ruling" data-rule=${verdict}>
      <b>The puzzle's rule, which is separate from fairness.</b> ${sentence}
    </p>`;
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
  const ready = side.run.value !== undefined && !side.run.busy;
  return html`
    <div class="row no-print" role="group" aria-label="${side.label}: export">
      <span class="hint">Export</span>
      ${Object.entries(FORMATS).map(
        ([format, type]) => html`
          <button ?disabled=${!ready} @click=${() => save(side, format, type)}>${format.toUpperCase()}</button>`,
      )}
    </div>`;
}

/**
 * @param {Side} side
 * @param {string} format
 * @param {string} type
 */
async function save({ tally, choice, lab: { heatmap, palette } }, format, type) {
  const name = format === "json" ? `${choice}.json` : `${choice}-${heatmap}.${format}`;
  try {
    download(name, await tally?.call("export", { format, heatmap, palette }), type);
  } catch (error) {
    toast(`Nothing was exported: ${reasonOf(error)}`);
  }
}
