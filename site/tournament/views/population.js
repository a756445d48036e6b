// The field as a population: how it evolves, and a mix that nothing in it beats.

import { html, svg } from "lit-html";
import { join } from "lit-html/directives/join.js";
import { numberField } from "../../ui/controls.js";
import { count } from "../../ui/feedback.js";
import { jobView, saveSvg } from "./parts.js";

/** @typedef {import("../lab.js").Lab} Lab */

/** @param {Lab} lab */
export function evolutionView(lab) {
  const again = () => lab.questions.fill(lab.state);
  return html`
    <section class="card stack" aria-labelledby="evolution-title">
      <div class="row spread">
        <div class="prose">
          <h2 id="evolution-title">Evolution</h2>
          <p class="hint">
            Everyone starts with an equal share of a population. In each generation a share grows or
            shrinks with the points that it earns against the rest.
          </p>
        </div>
        ${numberField("Generations", lab.state.generations, (generations) => lab.set({ generations }))}
      </div>
      ${jobView(lab.questions.evolution, "Breeding", again, (value) => chart(lab, value))}
    </section>`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Evolution} evolution
 */
function chart(lab, evolution) {
  const { sentence, generations, ticks, named, others, entrants } = evolution;
  return html`
    <p class="sentence">${sentence}</p>
    <div class="evolution">
      <div class="chart">
        <div class="ticks" aria-hidden="true">${ticks.map((tick) => html`<span>${tick}</span>`)}</div>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img"
          aria-label="Shares of the population by generation">
          <path class="rule" d="M0 0H100M0 25H100M0 50H100M0 75H100M0 100H100" />
          ${others.map((points) => svg`<polyline class="other" points=${points} />`)}
          ${named.map(({ points }, i) => svg`<polyline class="line line-${i}" points=${points} />`)}
        </svg>
        <div class="span" aria-hidden="true"><span>Start</span><span>Generation ${count(generations)}</span></div>
      </div>
      <div class="stack tight">
        ${sharesView(named, "with lines")}
        <p>${saveSvg(lab, "evolution", evolution)}</p>
      </div>
    </div>
    <details ?hidden=${entrants.length <= named.length}>
      <summary>All ${count(entrants.length)} entrants</summary>
      ${sharesView(entrants)}
    </details>`;
}

/**
 * @param {{name: string, share: string, peak: string}[]} entrants
 * @param {"with lines"} [key] to the chart
 */
function sharesView(entrants, key) {
  const line = html`<svg width="28" height="8" aria-hidden="true"><path class="line" d="M0 4H28" /></svg>`;
  return html`
    <table class="legend">
      <thead><tr><th>Entrant</th><th class="figure">Peak</th><th class="figure">End</th></tr></thead>
      <tbody>
        ${entrants.map(
          ({ name, share, peak }, i) => html`
            <tr class=${key ? `line-${i}` : ""}>
              <th scope="row" title=${name}>${key && line} ${name}</th>
              <td class="figure">${peak}</td>
              <td class="figure">${share}</td>
            </tr>`,
        )}
      </tbody>
    </table>`;
}

/** @param {Lab} lab */
export function equilibriumView(lab) {
  const again = () => lab.questions.fill(lab.state);
  return html`
    <section class="card stack" aria-labelledby="equilibrium-title">
      <div class="prose">
        <h2 id="equilibrium-title">Equilibrium</h2>
        <p class="hint">
          If everybody draws a strategy by lot, with these chances, then no entrant in the field
          can expect more points against them than they get themselves.
        </p>
      </div>
      ${jobView(lab.questions.equilibrium, "Solving the game", again, mixView)}
    </section>`;
}

/** @param {import("../types.js").Equilibrium} equilibrium */
function mixView({ sentence, mix }) {
  return html`
    <p class="sentence">${sentence}</p>
    <table class="mix" data-testid="mix">
      <thead><tr><th>Entrant</th><th>Chance</th><th ?hidden=${!mix[0].fraction}>Exactly</th></tr></thead>
      <tbody>
        ${mix.map(
          ({ name, fraction, percent, share }) => html`
            <tr>
              <th scope="row">${name}</th>
              <td><span class="bar" style="--share: ${share}"></span> ${percent}</td>
              <td class="mono" ?hidden=${!fraction}>${join(fraction.split("/"), html`/<wbr />`)}</td>
            </tr>`,
        )}
      </tbody>
    </table>
    <p class="hint">
      Checked against every entrant. There may be other such mixes.
    </p>`;
}
