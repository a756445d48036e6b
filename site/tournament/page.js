// The Tournament page: entries, the result, and five panels that explain it.

import { html, nothing } from "lit-html";
import { segmented } from "../ui/controls.js";
import { Lab } from "./lab.js";
import { builderView } from "./views/builder.js";
import { matchesView } from "./views/cross.js";
import { entriesView } from "./views/entries.js";
import { equilibriumView, evolutionView } from "./views/population.js";
import { resultView } from "./views/result.js";
import { winningView } from "./views/winning.js";

/** @typedef {(lab: Lab, overview: import("./types.js").Overview) => unknown} Panel */

/** @type {[string, string, Panel?][]} */
const PANELS = [
  ["matches", "Matches", matchesView],
  ["winning", "What would win", winningView],
  ["builder", "Build a strategy"],
  ["evolution", "Evolution", evolutionView],
  ["equilibrium", "Equilibrium", equilibriumView],
];

export { migrate } from "./migrate.js";
export { INPUTS, stateIn } from "./state.js";

const LEDE = "Rock, paper, scissors between ten-letter strategies. Everyone plays everyone.";

/** @type {import("../shell/tools.js").Tool["mount"]} */
export function mount(_root, context) {
  const lab = new Lab(context);
  return {
    update: () => lab.update(),
    view: () => pageView(lab, context.header("Tournament", LEDE)),
    link: () => lab.link,
    drop: (file) => lab.load(file, file.name),
    restart: () => lab.restart(),
    leave() {
      lab.questions.stop();
      if (lab.session.overview.progress) lab.session.overview.stop();
    },
    linkNote: () => (Object(lab.link).names ? "The link holds the entrants' names." : ""),
  };
}

/**
 * @param {Lab} lab
 * @param {unknown} header
 */
function pageView(lab, header) {
  const [view, , panel] = PANELS.find(([name]) => name === lab.settings.view) ?? PANELS[0];
  const tabs = PANELS.map(([name, words]) => /** @type {[string, string]} */ ([name, words]));
  return html`
    <div class="stack">
      ${header}
      <div class="top">${entriesView(lab)} ${resultView(lab)}</div>
      <section class="stack panels" id="panels" aria-label="A closer look">
        <div class="no-print">
          ${segmented("A closer look", tabs, view, (name) => lab.set({ view: name }))}
        </div>
        ${panel ? panelView(lab, panel) : builderView(lab)}
      </section>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {Panel} panel
 */
function panelView(lab, panel) {
  const { value, busy } = lab.session.overview;
  if (value)
    return html`<div class="answer" aria-busy=${busy} ?inert=${busy}>${panel(lab, value)}</div>`;
  return busy ? nothing : html`<p class="waiting">This appears once there is a result.</p>`;
}
