// The teacher's page: the entries, the result, and the tabs that explain it.

import { html, nothing } from "lit-html";
import { segmented } from "../../ui/controls.js";
import { totalsView } from "../lesson/rounds.js";
import { setupView } from "../lesson/setup.js";
import { builderView } from "./builder.js";
import { checkView } from "./check.js";
import { matchesView } from "./cross.js";
import { entriesView } from "./entries.js";
import { equilibriumView, evolutionView } from "./population.js";
import { exportsView, resultView } from "./result.js";
import { standingsView } from "./standings.js";
import { winningView } from "./winning.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../page.js").Contest} Contest */
/** @typedef {import("../types.js").Overview} Overview */

/** @type {[string, string][]} */
const TABS = [
  ["matches", "Standings and matches"],
  ["entrants", "Check"],
  ["winning", "What would win"],
  ["builder", "Build a strategy"],
  ["evolution", "Evolution"],
  ["equilibrium", "Equilibrium"],
];
/** @type {Record<string, (lab: Lab, overview: Overview) => unknown>} */
const ANALYSES = { winning: winningView, evolution: evolutionView, equilibrium: equilibriumView };

/**
 * @param {Contest} contest
 * @param {unknown} header
 */
export function contestPage(contest, header) {
  const { lab, projector } = contest;
  const [tab] = TABS.find(([name]) => name === lab.state.view) ?? TABS[0];
  return html`
    <div class="stack">
      ${header}
      ${contest.rounds.title ? html`<h2 class="print-only">${contest.rounds.title}</h2>` : nothing}
      <div class="top ${lab.resultFirst ? "result-first" : ""}">
        <div class="stack no-print">${entriesView(lab)} ${setupView(contest)}</div>
        <div class="stack">
          ${resultView(contest)}
          <section class="stack panels" id="panels" aria-label="A closer look">
            <div class="no-print">${segmented("A closer look", TABS, tab, (view) => lab.set({ view }))}</div>
            ${panelView(contest, tab)}
          </section>
        </div>
      </div>
    </div>
    ${projector.view()}`;
}

/**
 * @param {Contest} contest
 * @param {string} tab
 */
function panelView(contest, tab) {
  const { lab } = contest;
  const { value, busy } = lab.session.overview;
  if (tab === "builder") return builderView(lab);
  if (lab.questions.isChecking(lab.state)) return checkView(lab);
  if (!value) {
    return busy
      ? nothing
      : (totalsView(contest.rounds) ??
          html`<p class="waiting">This appears once there is a result.</p>`);
  }
  return html`
    <div class="answer stack" aria-busy=${busy} ?inert=${busy}>
      ${ANALYSES[tab]?.(lab, value) ?? outcomeView(contest, value)}
    </div>`;
}

/**
 * @param {Contest} contest
 * @param {Overview} overview
 */
export function outcomeView({ lab, rounds }, overview) {
  return html`
    <div class="card stack">${standingsView(lab, overview)} ${exportsView(lab)}</div>
    ${totalsView(rounds)} ${matchesView(lab, overview)}`;
}
