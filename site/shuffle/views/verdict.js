// The answer in one sentence, or why there is none yet; and under it, how the input was read.

import { html, nothing } from "lit-html";
import { python } from "../../runtime/python.js";
import { count, problemView } from "../../ui/feedback.js";
import { manualLink } from "../../ui/manual.js";
import { candidatesView, readingView, withCode } from "./reading.js";
import { recipeView } from "./recipe.js";
import { repairView } from "./repair.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../types.js").Report} Report */

/** @param {Side} side */
export function verdictView(side) {
  const { report } = side;
  return html`
    <div class="verdict" data-testid="verdict" data-verdict=${side.verdict ?? nothing}
      data-uniform=${report?.uniform ? "true" : nothing}>
      ${report ? reportView(report) : pendingView(side)}
      ${questionView(side)}
      ${side.recipe ? nothing : readingView(side)}
      ${report ? provingView(side) : nothing}
      ${side.code ? repairView(side) : nothing}
    </div>`;
}

/** @param {Report} report */
function reportView({ claim: [lead, rest], verdict, enough_trials, proved, uniform, caveat }) {
  const isSure = verdict === "no-bias-found" && (enough_trials || uniform);
  const tone = isSure ? "good" : verdict === "biased" || verdict === "broken" ? "bad" : "warn";
  return html`
    <p class="sentence"><strong class=${tone}>${lead}</strong>${withCode(rest)}
      ${proved ? html`<span class="badge bad">proved</span>` : nothing}</p>
    ${caveat ? html`<p class="hint">${caveat}</p>` : nothing}`;
}

/** @param {Side} side */
function provingView(side) {
  const { busy, stopped, problem } = side.run;
  if (side.preview) return nothing;
  if (busy) {
    const goal = side.stage === "fix" ? "the cause and a fix" : "a proof";
    return html`<p class="hint">Looking for ${goal}…</p>`;
  }
  if (problem) return html`<p class="hint">The proof stopped: ${problem.faults[0].text}</p>`;
  return stopped ? html`<p class="hint">The proof was stopped. ${againView(side)}</p>` : nothing;
}

/** @param {Side} side */
function questionView(side) {
  const { question } = side;
  if (!question || side.recipe) return nothing;
  const words = question.text.replace(/^(?!line )./, (letter) => letter.toUpperCase());
  return html`
    <div class="note question stack tight" role="alert" data-testid="problem">
      <p>${withCode(words)}</p>
      ${candidatesView(side, question)}
      ${manualLink(question.about)}
    </div>`;
}

/** @param {Side} side */
const againView = (side) =>
  html`<button class="again" @click=${() => side.start()}>Run again</button>`;

/** @param {Side} side */
function pendingView(side) {
  const { problem, stopped } = side.run;
  if (problem && side.recipe) return recipeView(side.recipe);
  if (side.question) return nothing;
  if (problem && problem !== side.lab.settingsProblem) return problemView(problem);
  return html`
    <p class="sentence pending">${pendingWords(side)}
      ${stopped ? againView(side) : nothing}</p>`;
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
