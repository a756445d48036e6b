// A bar chart whose bars can be read by pointer or by the arrow keys.

import { html } from "lit-html";
import { announce } from "../../ui/feedback.js";
import { within } from "./heatmap.js";

/**
 * @typedef {object} Bars
 * @property {string} label
 * @property {number[]} values
 * @property {number[]} levels to compare the bars with
 * @property {string} levelLabel
 * @property {string[]} ends what the first and last bars stand for
 * @property {(index: number) => string} describe
 */
/** @typedef {Bars & {top: number, path: string, dashes: string, pointed?: number}} Chart */

const HEADROOM = 1.08;
const MOST_BARS_APART = 120;
const MOST_COLUMNS = 1500;
/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @type {WeakMap<object, Chart>} there can be 40,320 bars, so each chart is laid out once */
const charts = new WeakMap();

/**
 * @param {object} subject what the bars are of
 * @param {() => void} draw
 * @param {() => Bars} bars
 * @param {number} [marked] the bar to describe when none is pointed at
 */
export function barChart(subject, draw, bars, marked) {
  const chart = charts.get(subject) ?? laidOut(bars());
  charts.set(subject, chart);
  const { values, top } = chart;
  const size = values.length;
  const lit = chart.pointed ?? (marked !== undefined && marked < size ? marked : undefined);
  const point = (/** @type {number | undefined} */ index) => {
    chart.pointed = index === undefined ? index : within(index, size);
    draw();
  };
  const hover = (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
    const box = event.currentTarget.getBoundingClientRect();
    point(((event.clientX - box.left) / box.width) * size);
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    const move = MOVES[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    point((lit ?? -1) + move);
    announce(chart.describe(chart.pointed ?? 0));
  };
  return html`
    <figure class="bars">
      <div class="plot" tabindex="0" role="application"
        aria-label="${chart.label}. Arrow keys read each bar."
        @pointermove=${hover} @pointerdown=${hover} @keydown=${key}
        @pointerleave=${() => point(undefined)} @blur=${() => point(undefined)}>
        <svg viewBox="0 0 ${size} 1" preserveAspectRatio="none" aria-hidden="true">
          <path d=${chart.path}></path>
          <path class="lit" d=${lit === undefined ? "" : bar(lit, 1, values[lit] / top, size)}></path>
          <path class="level" d=${chart.dashes}></path>
        </svg>
      </div>
      <div class="axis" aria-hidden="true">${chart.ends.map((end) => html`<span>${end}</span>`)}</div>
      <figcaption class="hint">
        ${lit === undefined ? `${chart.label}.${chart.dashes && ` The dashes are ${chart.levelLabel}.`} Point at a bar.` : chart.describe(lit)}
      </figcaption>
    </figure>`;
}

/**
 * Where bars outnumber pixels, a column shows the tallest of its bars.
 * @param {Bars} bars
 * @returns {Chart}
 */
function laidOut(bars) {
  const { values, levels } = bars;
  const top = HEADROOM * [...values, ...levels].reduce((most, value) => Math.max(most, value));
  const width = Math.ceil(values.length / MOST_COLUMNS);
  let [path, dashes] = ["", ""];
  for (let index = 0; index < values.length; index += width) {
    const tallest = Math.max(...values.slice(index, index + width));
    path += bar(index, width, tallest / top, values.length);
    const level = levels[index];
    const start = level === levels[index - width] ? "" : `M${index} ${1 - level / top}`;
    if (level) dashes += `${start}h${width}`;
  }
  return { ...bars, top, path, dashes };
}

/**
 * @param {number} index
 * @param {number} width
 * @param {number} height from 0 to 1
 * @param {number} size how many bars there are
 */
function bar(index, width, height, size) {
  const gap = size > MOST_BARS_APART ? 0 : 0.1;
  return `M${index + gap} 1v${(-height).toFixed(4)}h${width - 2 * gap}V1z`;
}
