// What is known exactly: each order's probability, and the distance from fair after k riffles.

import { html, nothing } from "lit-html";
import { numberField } from "../../ui/controls.js";
import { answerView, count, progressView } from "../../ui/feedback.js";
import { barChart } from "./bars.js";

/** @typedef {import("../side.js").Side} Side */

/**
 * @param {string[]} assumptions
 * @param {string} [argument] the part of a proof that is too heavy for the verdict
 */
export function assumptionsView(assumptions, argument) {
  if (assumptions.length === 0) return nothing;
  return html`
    <details class="hint">
      <summary>${argument ? "The proof, and what it assumes" : "What the proof assumes"}</summary>
      ${argument ? html`<p>${argument}</p>` : nothing}
      <ul>${assumptions.map((text) => html`<li>${text}</li>`)}</ul>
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
function probabilitiesView(side, proof) {
  const { cards, probabilities, total_variation, unresolved } = proof;
  const bound = unresolved === "0" ? "" : "at least ";
  const chart = () => html`
    ${barChart(proof, side.lab.draw, () => ({
      label: `Probability of each of the ${count(probabilities.length)} orders`,
      values: probabilities.map(fractionValue),
      line: { value: 1 / probabilities.length, label: `fair: 1/${count(probabilities.length)}` },
      ends: [orderAt(0, cards), orderAt(probabilities.length - 1, cards)],
      describe: (index) => `Order ${orderAt(index, cards)}: ${bound}${shown(probabilities[index])}`,
    }))}
    <p class="hint">Total variation from fair: ${bound}${shown(total_variation)}.
      ${bound ? `Unresolved probability: ${shown(unresolved)}.` : nothing}</p>`;
  return html`
    <p>${proof.sentence}</p>
    ${probabilities.some((chance) => chance !== "0") ? chart() : nothing}
    ${assumptionsView(proof.assumptions)}`;
}

/** @param {string} fraction */
function fractionValue(fraction) {
  const [numerator, denominator = 1] = fraction.split("/").map(Number);
  return numerator / denominator;
}

const LONGEST_FRACTION = 24;

/** @param {string} fraction */
const shown = (fraction) =>
  fraction.length > LONGEST_FRACTION ? `about ${fractionValue(fraction).toPrecision(3)}` : fraction;

const MOST_NAMED_CARDS = 8;

/**
 * The order at this place in the lexicographic list.
 * @param {number} index
 * @param {number} cards
 */
function orderAt(index, cards) {
  /** @type {number[]} */
  let order = [];
  for (let size = 1, rest = index; size <= Math.min(cards, MOST_NAMED_CARDS); size++) {
    const first = rest % size;
    order = [first, ...order.map((card) => (card >= first ? card + 1 : card))];
    rest = Math.floor(rest / size);
  }
  return order.join(" ");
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
          line: { value: 0.5, label: "½" },
          ends: ["0 riffles", `${distances.length - 1} riffles`],
          describe: (k) =>
            `After ${k} ${k === 1 ? "riffle" : "riffles"}: ${distances[k].toPrecision(4)}`,
        }),
        side.riffles,
      )}
      <p class="hint">${curve.sentence}</p>`;
  });
}
