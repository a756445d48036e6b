// The answer in one sentence, or why there is none yet; and under it, how the input was read.

import { html, nothing } from "lit-html";
import { python } from "../../runtime/python.js";
import { count, problemView } from "../../ui/feedback.js";
import { candidatesView, readingView, withCode } from "./reading.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../types.js").Report} Report */

/** @param {Side} side */
export function verdictView(side) {
  const { report } = side;
  return html`
    <div class="verdict" data-testid="verdict" data-verdict=${report?.verdict ?? nothing}>
      ${report ? reportView(report) : pendingView(side)}
      ${readingView(side)}
    </div>`;
}

/** @param {Report} report */
function reportView({ sentence, verdict, enough_trials, proved }) {
  const tone = verdict !== "no-bias-found" ? "bad" : enough_trials ? "good" : "warn";
  const lead = /^.{1,30}?(:|(?= (in|at|to) ))/.exec(sentence)?.[0] ?? "";
  const rest = sentence.slice(lead.length);
  return html`
    <p class="sentence"><strong class=${tone}>${lead}</strong>${rest}
      ${proved ? html`<span class="badge bad">proved</span>` : nothing}</p>`;
}

/** @param {Side} side */
function pendingView(side) {
  const { problem, stopped } = side.run;
  const { question } = side;
  if (question) {
    const words = question.text.replace(/^./, (letter) => letter.toUpperCase());
    return html`
      <div class="note question stack tight" role="alert" data-testid="problem">
        <p>${withCode(words)}</p>
        ${candidatesView(side, question.candidates ?? [])}
      </div>`;
  }
  if (problem && problem !== side.lab.settingsProblem) return problemView(problem);
  return html`
    <p class="sentence pending">${pendingWords(side)}
      ${stopped ? html`<button class="again" @click=${() => side.start()}>Run again</button>` : nothing}</p>`;
}

/** @param {Side} side */
function pendingWords({ run: { problem, progress, busy, stopped }, isLog }) {
  const trials = count(progress?.trials ?? 0);
  if (problem) return "Waiting for settings that can be used.";
  if (stopped) return `Stopped after ${trials} trials. Only a whole run gets a verdict.`;
  if (!busy) return isLog ? "Paste, pick or drop a log." : "Run the code to get a verdict.";
  if (!python.ready) return "The answer will appear as soon as Python has started.";
  if (!progress) return "Starting…";
  return progress.done < progress.total ? `${trials} trials so far…` : `Judging ${trials} trials…`;
}
