// Painting pegs by mouse, touch and keyboard.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { announce } from "../ui/feedback.js";
import {
  boardView,
  holeAt,
  holeNear,
  looksOf,
  nearest,
  pegView,
  pointOf,
  viewBox,
} from "./picture.js";

/** @typedef {import("./lab.js").Lab} Lab */
/** @typedef {import("./types.js").View} View */

/** @type {{symbol: string, hasPainted: boolean} | undefined} while a mouse button is down */
let stroke;
let isTouch = false;
/** Where the pointer was last seen, in the picture. */
let last = { x: 0, y: 0 };

/** @param {Lab} lab */
export function paintableView(lab) {
  // The last picture stays, dimmed, while its successor is read: it may have the focus.
  const view = lab.position ?? lab.answer.value;
  if (!view) return html`<div class="picture blank"></div>`;
  const down = (/** @type {PointerEvent} */ event) => {
    // A finger may be starting to scroll, so it paints only on a tap.
    isTouch = event.pointerType === "touch";
    last = pointOf(event);
    if (!isTouch && event.button === 0) beginStroke(lab, view, holeAt(event, view));
  };
  const move = (/** @type {PointerEvent} */ event) => {
    if (event.buttons !== 1 || isTouch) stroke = undefined;
    const point = pointOf(event);
    for (const hole of stroke ? holesBetween(last, point, view) : []) extendStroke(lab, hole);
    lab.point(holeNear(point, view));
    last = point;
  };
  const focus = (/** @type {FocusEvent & {target: Element}} */ { target }) => {
    if (target.matches(":focus-visible")) moveTo(lab, view, lab.lit ?? middleOf(view));
  };
  const leave = (/** @type {PointerEvent} */ event) => {
    if (stroke) move(event);
    stroke = undefined;
    if (event.pointerType !== "touch") lab.point(undefined);
  };
  return html`
    <svg class="picture paintable answer" aria-busy=${!lab.position} viewBox=${viewBox(view)}
      tabindex="0" role="application" aria-label="Your board" aria-describedby="board-keys"
      @pointerdown=${down} @pointermove=${move} @pointerleave=${leave}
      @click=${(/** @type {MouseEvent} */ event) => isTouch && beginStroke(lab, view, holeAt(event, view))}
      @focus=${focus} @blur=${() => lab.point(undefined)}
      @keydown=${(/** @type {KeyboardEvent} */ event) => press(lab, view, event)}>
      ${boardView(view, view.before, view.holes[lab.lit ?? -1] ? [lab.lit ?? 0] : [], view.moves.paths)}
    </svg>`;
}

/** @param {Lab} lab */
export function brushesView(lab) {
  const view = lab.position ?? lab.answer.value;
  if (!view) return nothing;
  const [looks, chosen] = [looksOf(view), brushOf(lab, view)];
  const brushView = (/** @type {string} */ symbol) => {
    const look = looks.get(symbol);
    return html`
      <label class="brush">
        <input type="radio" name="brush" aria-label=${look?.fill ? `Peg ${symbol}` : "Empty hole"}
          .checked=${live(symbol === chosen)} @change=${() => lab.choose({ brush: symbol, ownBrush: "" })} />
        <svg viewBox="-20 -20 40 40" aria-hidden="true">${look && pegView(look)}</svg>
      </label>`;
  };
  const typed = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
    lab.choose({ ownBrush: target.value.replace(/\s/g, "") });
  return html`
    <div class="stack tight no-print">
      <div class="row">
        <div class="brushes" role="radiogroup" aria-label="Paint with">${view.brushes.map(brushView)}</div>
        <input class="own-brush" aria-label="Paint with another symbol" placeholder="other" maxlength="64"
          autocapitalize="off" autocomplete="off" .value=${live(lab.choices.ownBrush)} @input=${typed} />
      </div>
      <p class="hint" id="board-keys">
        Click, drag or tap to paint.
        <span class="keys">Arrows move, Space paints, Delete clears, and any character becomes a peg.</span>
      </p>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {View} view
 */
function brushOf({ choices: { brush, ownBrush } }, { brushes }) {
  return ownBrush || (brushes.includes(brush) ? brush : brushes[0]);
}

/** @param {View} view */
const middleOf = ({ holes }) => Math.floor(holes.length / 2);

/**
 * Painting a peg with its own colour takes it away.
 * @param {Lab} lab
 * @param {View} view
 * @param {number | undefined} hole
 */
function beginStroke(lab, view, hole) {
  if (hole === undefined) return;
  const brush = brushOf(lab, view);
  stroke = { symbol: view.before[hole] === brush ? view.empty : brush, hasPainted: false };
  extendStroke(lab, hole);
}

/**
 * A fast drag is reported at only a few points, and passes over the holes between them too.
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @param {View} view
 */
function holesBetween(from, to, view) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (view.pitch / 3));
  const along = (/** @type {number} */ share) =>
    holeNear({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }, view);
  return new Set(Array.from({ length: steps }, (_, step) => along((step + 1) / steps)));
}

/**
 * @param {Lab} lab
 * @param {number | undefined} hole
 */
function extendStroke(lab, hole) {
  lab.point(hole);
  if (!stroke || hole === undefined) return;
  stroke.hasPainted = lab.paint(hole, stroke.symbol, stroke.hasPainted) || stroke.hasPainted;
}

/**
 * @param {Lab} lab
 * @param {View} view
 * @param {KeyboardEvent} event
 */
function press(lab, view, event) {
  const { key } = event;
  const hole = lab.lit ?? middleOf(view);
  const next = neighbour(view, hole, key);
  if (event.metaKey || event.ctrlKey !== event.altKey) return; // both at once are AltGr
  if (next !== undefined) moveTo(lab, view, next);
  else if (key === " " || key === "Enter") beginStroke(lab, view, hole);
  else if (key === "Delete" || key === "Backspace") lab.paint(hole, view.empty);
  else if ([...key].length === 1) lab.paint(hole, key);
  else return;
  event.preventDefault();
}

/**
 * @param {View} view
 * @param {number} hole
 * @param {string} key
 */
function neighbour({ holes }, hole, key) {
  const [left, top, , row] = holes[hole];
  // Rows are staggered; leaning each way in turn keeps the cursor on a straight course.
  const lean = row % 2 === 0 ? 1 : -1;
  const inRow = (/** @type {number} */ y) => nearest(holes, left + lean, top, (at) => at[3] === y);
  /** @type {Record<string, () => number>} */
  const moves = {
    ArrowLeft: () => hole - 1,
    ArrowRight: () => hole + 1,
    ArrowUp: () => inRow(row - 1),
    ArrowDown: () => inRow(row + 1),
    Home: () => 0,
    End: () => holes.length - 1,
  };
  const next = moves[key]?.();
  return next === undefined || holes[next] ? next : hole;
}

/**
 * @param {Lab} lab
 * @param {View} view
 * @param {number} hole
 */
function moveTo(lab, view, hole) {
  lab.point(hole);
  announce(describeHole(view, hole));
}

/**
 * @param {View} view
 * @param {number} hole
 */
export function describeHole({ holes, numbers, before, destinations }, hole) {
  const place = (/** @type {number} */ index) =>
    `hole ${numbers[index]} (${holes[index].slice(2).join(",\u00a0").replaceAll("-", "−")})`;
  return `“${before[hole]}” in ${place(hole)} goes to ${place(destinations[hole])}.`;
}
