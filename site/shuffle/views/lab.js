// The whole page: the first step, the settings folded away, then one shuffle or two.

import { html, nothing } from "lit-html";
import { numberField, segmented } from "../../ui/controls.js";
import { announce, problemView } from "../../ui/feedback.js";
import { HEATMAPS, PALETTES } from "../params.js";
import { chancesView } from "./chances.js";
import { evidenceView } from "./evidence.js";
import { heatmapView } from "./heatmap.js";
import { chooserView, sourceView } from "./source.js";
import { startView } from "./start.js";
import { verdictView } from "./verdict.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../types.js").Lab} Lab */

/**
 * @param {Lab} lab
 * @param {Side[]} sides those on show
 * @param {unknown} header
 */
export function pageView(lab, sides, header) {
  const typing = sides.length === 1 || !sides.every((side) => side.isBuiltIn);
  const compare = () => lab.store.set({ against: "fisher-yates" });
  return html`
    <div class="stack">
      ${header} ${startView(sides[0])} ${settingsView(lab, sides)}
      ${problemView(lab.settingsProblem)}
      <div class="sides ${sides.length === 1 ? "alone" : ""}">
        ${sides.map((side) => sideView(side, typing))}
      </div>
      ${
        sides.length === 1
          ? html`<p class="no-print"><button @click=${compare}>Compare with a fair shuffle</button></p>`
          : nothing
      }
      ${progressBar(sides)}
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {Side[]} sides
 */
function settingsView(lab, sides) {
  const { store } = lab;
  const { cards, trials, seed } = lab.typed;
  const dealing = !sides.every((side) => side.isLog);
  const numbers = html`
    <div class="row">
      ${numberField("Cards", cards, (cards) => store.set({ cards }))}
      ${numberField("Trials", trials, (trials) => store.set({ trials }))}
      ${numberField("Seed", seed, (seed) => store.set({ seed }))}
    </div>`;
  const toggled = (/** @type {Event & {target: HTMLDetailsElement}} */ { target }) => {
    lab.settingsOpen = target.open;
  };
  return html`
    <details class="settings no-print" .open=${lab.settingsOpen} @toggle=${toggled}>
      <summary>Settings
        <span class="hint">${dealing ? "cards, trials, seed and pictures" : "pictures"}</span></summary>
      <div class="row spread toolbar">
        ${dealing ? numbers : nothing}
        <div class="row">
          ${segmented("Heatmap", HEATMAPS, lab.heatmap, (heatmap) => store.set({ heatmap }, "skip"))}
          ${segmented("Palette", PALETTES, lab.palette, (palette) => store.set({ palette }, "skip"))}
        </div>
      </div>
    </details>`;
}

/**
 * One bar and one Stop for both sides, in sight wherever the page is scrolled to.
 * @param {Side[]} sides
 */
function progressBar(sides) {
  const running = sides.filter((side) => side.running);
  if (running.length === 0) return nothing;
  const sampling = running.filter(({ stage }) => stage === "sample");
  const label = sampling.length ? "Shuffling" : "Proving";
  const answers = (sampling.length ? sampling : running).map(({ run }) => run);
  const shares = answers.map(({ progress }) =>
    progress?.total ? progress.done / progress.total : 0,
  );
  const stop = () => {
    for (const side of sides) side.stop();
    announce("Stopped.");
    requestAnimationFrame(() => {
      const again = /** @type {HTMLElement | null} */ (document.querySelector(".shuffle .again"));
      again?.focus({ preventScroll: true });
    });
  };
  return html`
    <div class="progress running no-print">
      <span class="hint">${label}</span>
      <progress aria-label=${label} value=${Math.min(...shares)}></progress>
      <button @click=${stop}>Stop</button>
    </div>`;
}

/** @param {Side} side */
const pictureView = (side) =>
  side.report?.chart ? chancesView(side, side.report.chart) : heatmapView(side);

/**
 * The answer comes first, unless there is something to type: then the sources do, side by side.
 * @param {Side} side
 * @param {boolean} typing
 */
function sideView(side, typing) {
  return html`
    <section class="card side" aria-label=${side.label} data-side=${side.index}>
      <div class="source">
        <h2 class="sr-only">${side.label}</h2>
        ${chooserView(side)}
        ${typing ? sourceView(side) : nothing}
      </div>
      ${verdictView(side)}
      <div class="pictures">${side.recipe ? nothing : pictureView(side)}</div>
      <div class="stack evidence">${evidenceView(side, typing ? nothing : sourceView(side))}</div>
    </section>`;
}
