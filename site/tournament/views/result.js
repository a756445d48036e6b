// The answer: who won, the line of scores, who was left out, and ways to take it away.

import { html, nothing } from "lit-html";
import { checkbox } from "../../ui/controls.js";
import { answersView, problemView, progressView } from "../../ui/feedback.js";
import { copy } from "../../ui/transfer.js";
import { jobView, saveFile } from "./parts.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../page.js").Contest} Contest */

const MOST_LISTED = 12;

/** @param {Contest} contest */
export function resultView(contest) {
  const { lab } = contest;
  const { overview, intake } = lab.session;
  const doing = intake ? "Playing the matches" : "Reading the entries";
  const played = (/** @type {import("../types.js").Overview} */ value) => html`
    ${headline(lab, value)} ${scoresView(lab, value)} ${lessonView(contest)}`;
  const isEmpty = lab.text?.trim() === "" && !lab.state.late && intake?.counts.rows === 0;
  return html`
    <section class="card stack result" id="result" tabindex="-1" aria-label="Result">
      ${overview.problem ? html`<h2>No result yet</h2>` : nothing}
      ${
        isEmpty
          ? html`<p>Paste at least two entries, or a chat or form that holds the hand-ins.</p>`
          : jobView(overview, doing, () => lab.answer(), played)
      }
      ${answerButtons(lab)} ${keepView(lab)}
    </section>`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Overview} overview
 */
export function headline(lab, { sentence, facts, aside, lesson }) {
  return html`
    <div>
      <p class="sentence">${sentence}</p>
      ${lesson ? html`<p data-testid="lesson">${lesson}</p>` : nothing}
      <p class="hint">${facts} ${aside || nothing}</p>
    </div>
    ${leftOutView(lab.session.latestIntake)}`;
}

/** @param {import("../types.js").Intake} [intake] */
function leftOutView(intake) {
  if (!intake?.leftOutSentence) return nothing;
  const listed = intake.leftOut.slice(0, MOST_LISTED);
  return html`
    <div class="note" data-testid="left-out">
      <p>${intake.leftOutSentence} ${listed.length < intake.counts.leftOut ? "Check lists them all." : nothing}</p>
      <ul>${listed.map(({ name, line, why }) => html`<li><b>${name || `Line ${line}`}</b>: ${why}</li>`)}</ul>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Overview} overview
 */
export function scoresView(lab, { scores }) {
  const copyScores = async () => {
    if (!scores.endsWith("…")) return copy(scores, "Scores copied.");
    const bytes = await lab.questions.fetch("export", { form: "scores" });
    if (bytes) copy(new TextDecoder().decode(bytes).trim(), "Scores copied.");
  };
  return html`
    <div class="scores no-print">
      <div class="field">
        <span id="scores-title">Scores in input order</span>
        <div class="scroll mono" tabindex="0" role="region" aria-labelledby="scores-title"
          data-testid="scores">${scores}</div>
      </div>
      <button @click=${copyScores}>Copy scores</button>
    </div>`;
}

/** @param {Contest} contest */
function lessonView({ lab, rounds, projector }) {
  return html`
    <div class="row no-print">
      <button class=${lab.state.contest ? "primary" : ""} @click=${() => projector.reveal()}>Reveal to the class</button>
      <button class="quiet" @click=${() => projector.shareResults()}>Copy results link</button>
      <button class="quiet" ?disabled=${!rounds.canAdd} @click=${() => rounds.add()}>Start the next round</button>
    </div>`;
}

/**
 * The ways to answer the question that stands in place of the result.
 * @param {Lab} lab
 */
function answerButtons(lab) {
  const { overview, intake } = lab.session;
  const { choices, admitted } = lab.state;
  if (overview.problem?.faults[0].about === "contest" && intake) {
    const admit = (/** @type {boolean} */ plays) => () =>
      lab.set({ admitted: { ...admitted, [intake.otherContests[0]]: plays } });
    return html`
      <div class="answers no-print">
        <button @click=${admit(false)}>Leave those out</button>
        <button @click=${admit(true)}>Let those play too</button>
      </div>`;
  }
  return answersView(overview.problem, (about, answer) => {
    const value = about === "columns" && intake?.reading?.value;
    if (value) lab.set({ reading: { ...value, columns: answer.replaceAll("-", "").split(",") } });
    else if (about === "game") lab.set({ game: answer });
    else lab.set({ choices: { ...choices, [about]: answer } });
  });
}

/** @param {Lab} lab */
function keepView(lab) {
  const intake = lab.session.latestIntake;
  if (!intake?.counts.repeats) return nothing;
  const keep = lab.state.keep ?? (lab.session.intake?.keep || undefined);
  /** @type {(label: string, value: "latest" | "all") => unknown} */
  const choice = (label, value) =>
    checkbox(label, keep === value, (isOn) => lab.set({ keep: isOn ? value : undefined }));
  return html`
    <div class="stack tight no-print ${keep ? "hint" : "note"}" role="group" aria-label="A pupil's repeated entries">
      ${choice("Keep each pupil's latest entry", "latest")} ${choice("Let all of them play", "all")}
    </div>`;
}

/** @param {Lab} lab */
export function exportsView(lab) {
  const { questions } = lab;
  /** @type {(form: string, type: string) => () => void} */
  const save = (form, type) => () => saveFile(lab, `standings.${form}`, type, "export", { form });
  const printAll = async () => (await questions.askPrinted()) && print();
  return html`
    <div class="row no-print">
      <button @click=${save("csv", "text/csv")}>Save as CSV</button>
      <button @click=${save("json", "application/json")}>Save as JSON</button>
      <button @click=${printAll}>Print</button>
    </div>
    ${progressView(questions.download, "Writing")} ${problemView(questions.download.problem)}`;
}
