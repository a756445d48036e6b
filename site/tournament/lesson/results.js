// What a results link opens: the standings and the matches, and nothing that says what would win.

import { html } from "lit-html";
import { outcomeView } from "../views/contest.js";
import { jobView } from "../views/parts.js";
import { headline, scoresView } from "../views/result.js";
import { ownContestButton } from "./hand-in.js";

/** @param {import("../page.js").Contest} contest */
export function resultsPage(contest) {
  const { lab, rounds } = contest;
  const played = (/** @type {import("../types.js").Overview} */ overview) => html`
    <div class="result">${headline(lab, overview)}</div>
    ${outcomeView(contest, overview)} ${scoresView(lab, overview)}`;
  return html`
    <div class="stack results">
      <h1>${rounds.title || "Results"}</h1>
      ${jobView(lab.session.overview, "Playing the matches", () => lab.answer(), played)}
      <p class="no-print">${ownContestButton(lab, "Score a contest of your own")}</p>
    </div>`;
}
