// What is known exactly: each order's probability, and the distance from fair after k riffles.

import { html, nothing } from "lit-html";
import { numberField } from "../../ui/controls.js";
import { answerView, progressView } from "../../ui/feedback.js";
import { barChart } from "./bars.js";
import { chartView } from "./chances.js";
import { withCode } from "./reading.js";

/** @typedef {import("../side.js").Side} Side */

/**
 * @param {string[]} assumptions
 * @param {string | null} [argument] the part of a proof that is too heavy for the verdict
 */
export function assumptionsView(assumptions, argument) {
  if (assumptions.length === 0) return nothing;
  return html`
    <details class="hint">
      <summary>${argument ? "The proof, and what it assumes" : "What the proof assumes"}</summary>
      ${argument ? html`<p>${argument}</p>` : nothing}
      <ul>${assumptions.map((text) => html`<li>${withCode(text)}</li>`)}</ul>
    </details>`;
}

/** @param {Side} side */
export function proofView(side) {
  const toggled = (/** @type {Event & {target: HTMLDetailsElement}} */ { target }) => {
    side.proofOpen = target.open;
    if (!target.open) side.proof.stop();
    else if (side.isBuiltIn && !side.proof.value) side.prove();
  };
  const typed = (/** @type {string} */ cards) => {
    side.proofCards = cards;
    side.proof.show(undefined);
    if (side.isBuiltIn) side.prove();
  };
  const submitted = (/** @type {Event} */ event) => {
    event.preventDefault();
    side.prove();
  };
  return html`
    <details .open=${side.proofOpen} @toggle=${toggled}>
      <summary>Exact probabilities <span class="hint">for a small deck</span></summary>
      <div class="stack" data-testid="proof">
        <form class="row" @submit=${submitted}>
          ${numberField("Small deck", side.proofCards, typed)}
          <button>${side.code ? "Run the proof" : "Prove"}</button>
        </form>
        ${progressView(side.proof, "Following every draw")}
        ${answerView(side.proof, (proof) => probabilitiesView(side, proof))}
      </div>
    </details>`;
}

/**
 * @param {Side} side
 * @param {import("../types.js").Proof} proof
 */
function probabilitiesView(side, { sentence, chart, figures, assumptions }) {
  return html`
    <p>${withCode(sentence)}</p>
    ${chart ? chartView(side, chart) : nothing}
    ${figures.map((text) => html`<p class="hint">${text}.</p>`)}
    ${assumptionsView(assumptions)}`;
}

/** @param {Side} side */
export function riffleCurveView(side) {
  if (side.curve.problem === side.lab.settingsProblem && side.curve.problem) return nothing;
  return answerView(side.curve, (curve) => {
    const { distances, cards } = curve;
    return html`
      <h3>Exact distance from fair after each riffle</h3>
      ${barChart(
        curve,
        side.lab.draw,
        () => ({
          label: `Total variation distance after each riffle of ${cards} cards`,
          values: distances,
          levels: distances.map(() => 0.5),
          levelLabel: "½",
          ends: ["0 riffles", `${distances.length - 1} riffles`],
          describe: (k) =>
            `After ${k} ${k === 1 ? "riffle" : "riffles"}: ${distances[k].toPrecision(4)}`,
        }),
        side.riffles,
      )}
      <p class="hint">${curve.sentence}</p>`;
  });
}
