// The answer: who won, the line of scores, and the standings.

import { html, nothing } from "lit-html";
import { problemView, progressView } from "../../ui/feedback.js";
import { copy } from "../../ui/transfer.js";
import { selectLine } from "./entries.js";
import { jobView, saveFile } from "./parts.js";
import { standingsView } from "./standings.js";

/** @typedef {import("../lab.js").Lab} Lab */

const MOST_LINE_BUTTONS = 6;

/** @param {Lab} lab */
export function resultView(lab) {
  const { overview, intake } = lab.session;
  const doing = intake ? "Playing the matches" : "Reading the entries";
  return html`
    <section class="card stack result" id="result" tabindex="-1" aria-label="Result">
      ${overview.problem ? html`<h2>No result yet</h2>` : nothing}
      ${jobView(
        overview,
        doing,
        () => lab.answer(),
        (value) => played(lab, value),
      )}
      ${lab.text && overview.problem ? badLines(overview.problem) : nothing}
    </section>`;
}

/**
 * The text box has no line numbers, so these lead to the lines that the problem names.
 * @param {import("../../runtime/problem.js").Problem} problem
 */
function badLines({ faults }) {
  const lines = [...new Set(faults.flatMap(({ line }) => line ?? []))].slice(0, MOST_LINE_BUTTONS);
  const buttons = lines.map(
    (line) => html`<button @click=${() => selectLine(line)}>Go to line ${line}</button>`,
  );
  return lines.length ? html`<div class="row no-print">${buttons}</div>` : nothing;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Overview} overview
 */
function played(lab, overview) {
  const { errand } = lab.questions;
  const copyScores = async () => {
    if (!overview.scores.endsWith("…")) return copy(overview.scores, "Scores copied.");
    const bytes = await lab.questions.fetch("export", { form: "scores" });
    if (bytes) copy(new TextDecoder().decode(bytes).trim(), "Scores copied.");
  };
  /** @type {(form: string, type: string) => () => void} */
  const save = (form, type) => () => saveFile(lab, `standings.${form}`, type, "export", { form });
  return html`
    <div>
      <p class="sentence">${overview.sentence}</p>
      <p class="hint">${overview.facts} ${overview.aside || nothing}</p>
    </div>
    <div class="scores no-print">
      <div class="field">
        <span id="scores-title">Scores in input order</span>
        <div class="scroll mono" tabindex="0" role="region" aria-labelledby="scores-title"
          data-testid="scores">${overview.scores}</div>
      </div>
      <button @click=${copyScores}>Copy scores</button>
    </div>
    ${standingsView(lab, overview)}
    <div class="row no-print">
      <button @click=${save("csv", "text/csv")}>Save as CSV</button>
      <button @click=${save("json", "application/json")}>Save as JSON</button>
      <button @click=${() => print()}>Print</button>
    </div>
    ${progressView(errand, "Writing")} ${problemView(errand.problem)}`;
}
