// The Tournament page: entries, the result, and five panels that explain it.

import { html, nothing, render } from "lit-html";
import { segmented } from "../ui/controls.js";
import { batched } from "../ui/redraw.js";
import { acceptDrops } from "../ui/transfer.js";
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

/** @type {import("../shell/tools.js").Mount} */
export function mount(root, context) {
  const draw = batched(() => render(pageView(lab), root));
  /** @type {Lab} */
  const lab = new Lab(context, draw);
  acceptDrops(root, (file) => lab.load(file, file.name));
  return {
    open: (params) => lab.open(params),
    restart: () => lab.restart(),
    leave() {
      lab.questions.stop();
      if (lab.session.overview.progress) lab.session.overview.stop();
    },
    linkNote() {
      if (lab.link?.text) return "That is the list as you typed it, with any names.";
      return lab.link?.names ? "The link holds the entrants' names." : "";
    },
  };
}

/** @param {Lab} lab */
function pageView(lab) {
  const [view, , panel] = PANELS.find(([name]) => name === lab.settings.view) ?? PANELS[0];
  const tabs = PANELS.map(([name, words]) => /** @type {[string, string]} */ ([name, words]));
  return html`
    <div class="stack">
      <header>
        <h1>Tournament</h1>
        <p class="lede no-print">
          Rock, paper, scissors between ten-letter strategies. Everyone plays everyone, and every
          point is explained.
        </p>
      </header>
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
