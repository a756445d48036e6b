// The whole page: the settings, then the two sides.

import { html, nothing } from "lit-html";
import { numberField, segmented } from "../../ui/controls.js";
import { announce, problemView } from "../../ui/feedback.js";
import { HEATMAPS, PALETTES } from "../params.js";
import { evidenceView } from "./evidence.js";
import { heatmapView } from "./heatmap.js";
import { chooserView, invitationView, sourceView } from "./source.js";
import { verdictView } from "./verdict.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../types.js").Lab} Lab */

/**
 * @param {Lab} lab
 * @param {Side[]} sides
 * @param {unknown} header
 */
export function pageView(lab, sides, header) {
  const typing = !sides.every((side) => side.isBuiltIn);
  return html`
    <div class="stack">
      ${header} ${invitationView(sides[0])}
      <div class="row spread toolbar no-print">
        ${settingsView(lab, sides)}
        <div class="row">
          ${segmented("Heatmap", HEATMAPS, lab.heatmap, (heatmap) => lab.store.set({ heatmap }, "skip"))}
          ${segmented("Palette", PALETTES, lab.palette, (palette) => lab.store.set({ palette }, "skip"))}
        </div>
      </div>
      ${problemView(lab.settingsProblem)}
      <div class="sides">${sides.map((side) => sideView(side, typing))}</div>
      ${progressBar(sides)}
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {Side[]} sides
 */
function settingsView(lab, sides) {
  const { cards, trials, seed } = lab.typed;
  const run = (/** @type {Event} */ event) => {
    event.preventDefault();
    for (const side of sides) side.start();
  };
  return html`
    <form class="row" @submit=${run}>
      ${numberField("Cards", cards, (cards) => lab.store.set({ cards }))}
      ${numberField("Trials", trials, (trials) => lab.store.set({ trials }))}
      ${numberField("Seed", seed, (seed) => lab.store.set({ seed }))}
      <button class="primary" id="run-both">Run</button>
    </form>`;
}

/**
 * One bar and one Stop for both sides, in sight wherever the page is scrolled to.
 * @param {Side[]} sides
 */
function progressBar(sides) {
  const shares = sides
    .filter((side) => side.running)
    .map(({ run: { progress } }) => (progress?.total ? progress.done / progress.total : 0));
  if (shares.length === 0) return nothing;
  const stop = () => {
    for (const side of sides) side.stop();
    document.getElementById("run-both")?.focus({ preventScroll: true });
    announce("Stopped.");
  };
  return html`
    <div class="progress running no-print">
      <span class="hint">Shuffling</span>
      <progress aria-label="Shuffling" value=${Math.min(...shares)}></progress>
      <button @click=${stop}>Stop</button>
    </div>`;
}

/**
 * The answer comes first, unless there is something to type: then the sources do, side by side.
 * @param {Side} side
 * @param {boolean} typing
 */
function sideView(side, typing) {
  return html`
    <section class="card side" aria-label=${side.label}>
      <div class="source">
        <h2 class="sr-only">${side.label}</h2>
        ${chooserView(side)}
        ${typing ? sourceView(side) : nothing}
      </div>
      ${verdictView(side)}
      ${heatmapView(side)}
      <div class="stack">${evidenceView(side, typing ? nothing : sourceView(side))}</div>
    </section>`;
}
