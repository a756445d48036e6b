// How the entries were read, in one line, and the controls that change it.

import { html, nothing } from "lit-html";
import { selectField } from "../../ui/controls.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../types.js").Intake} Intake */

/** @param {Lab} lab */
export function readingView(lab) {
  const intake = lab.session.latestIntake;
  if (!intake || (intake.counts.rows === 0 && !lab.state.file)) return nothing;
  const controls = [...tableChoices(lab, intake), ...fileChoices(lab, intake)];
  const given = lab.state.reading?.for;
  const isOpen = Boolean(intake.reading?.isGuess || (given && given === intake.reading?.value.for));
  return html`
    <div class="answer stack tight" aria-busy=${!lab.session.intake} data-testid="understood">
      ${intake.warnings.map((warning) => html`<p class="note">${warning}</p>`)}
      <p class="hint">${intake.summary}</p>
      ${intake.notes.length > 0 ? html`<ul class="hint">${intake.notes.map((note) => html`<li>${note}</li>`)}</ul>` : nothing}
      <details ?hidden=${controls.length === 0} ?open=${isOpen}>
        <summary>Change how it is read</summary>
        <div class="stack tight reading">${controls}</div>
      </details>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {Intake} intake
 */
function fileChoices(lab, { sheets }) {
  const { choices = {} } = lab.state;
  /** @type {[string, string][]} */
  const options = sheets.map((name) => [name, name]);
  const choose = (/** @type {string} */ sheet) => lab.set({ choices: { ...choices, sheet } });
  const sheet = selectField("Sheet", [["", "Automatic"], ...options], choices.sheet ?? "", choose);
  const askAgain = () => lab.set({ choices: { ...choices, encoding: "" } });
  const encoding = html`<p><button @click=${askAgain}>Choose another encoding</button></p>`;
  return sheets.length > 1 ? [sheet] : choices.encoding ? [encoding] : [];
}

/**
 * @param {Lab} lab
 * @param {Intake} intake
 */
function tableChoices(lab, { reading }) {
  if (!reading) return [];
  const given = lab.state.reading?.for === reading.value.for ? lab.state.reading : undefined;
  const header = given?.header ?? reading.header;
  const parts = given?.columns ?? reading.columns.map(({ part }) => part);
  const change = (/** @type {Partial<import("../types.js").Reading>} */ changes) =>
    lab.set({ reading: { ...reading.value, header, columns: parts, ...changes } });
  /** @type {[string, string][]} */
  const headers = reading.headers.map(({ line, text }) => [`${line}`, `Line ${line}: ${text}`]);
  /** @type {[string, string][]} */
  const offered = reading.parts.map(({ part, label }) => [part, label]);
  return [
    selectField("Header row", [["0", "None"], ...headers], `${header}`, (line) =>
      change({ header: Number(line), columns: null }),
    ),
    ...reading.columns.map(({ heading, sample }, at) =>
      selectField(`${at + 1}. ${heading || sample}`, offered, parts[at], (part) =>
        change({ columns: parts.with(at, part) }),
      ),
    ),
    reading.isGuess
      ? html`<p><button class="primary" @click=${() => change({})}>Read it as shown</button></p>`
      : nothing,
  ];
}
