// The star in SVG. Python says where the holes are and what colour each symbol has.

import { nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";

/** @typedef {import("./types.js").Drawing} Drawing */
/** @typedef {import("./types.js").Look} Look */

// Past this size a symbol is too small to read, and an element for each hole would stall the page.
export const LARGEST_DETAILED = 8;
const PEG = 17;
const HOLE = 12;

/** @param {Drawing} drawing */
export const viewBox = ({ radius }) => `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;

/** @param {Drawing} drawing */
export const looksOf = ({ looks }) => new Map(looks.map((look) => [look.symbol, look]));

/**
 * @param {Drawing} drawing
 * @param {string[]} cells
 * @param {number[]} [ringed] holes to single out
 */
export function boardView(drawing, cells, ringed = []) {
  const pegs = drawing.size <= LARGEST_DETAILED ? labelledPegs : plainPegs;
  const ring = Math.max(PEG + 4, drawing.radius / 40);
  const circle = (/** @type {number} */ hole) => {
    const [left, top] = drawing.holes[hole];
    return `M${left - ring} ${top}a${ring} ${ring} 0 1 0 0-.01`;
  };
  return svg`
    <circle class="table" r=${drawing.radius} />
    <g class="turning">${guard([cells], () => pegs(drawing, cells))}</g>
    ${ringed.length > 0 ? svg`<path class="ring" d=${ringed.map(circle).join("")} />` : nothing}`;
}

/**
 * @param {Drawing} drawing
 * @param {string[]} cells
 */
function labelledPegs(drawing, cells) {
  const looks = looksOf(drawing);
  return drawing.holes.map(([left, top], hole) => {
    const look = looks.get(cells[hole]);
    return svg`<g transform="translate(${left} ${top})">${look && pegView(look)}</g>`;
  });
}

/** @param {Look} look */
export function pegView({ label, font, fill, ink }) {
  return svg`<circle class=${fill ? "peg" : "hole"} r=${fill ? PEG : HOLE} fill=${fill ?? nothing} /><text
    class=${fill ? nothing : "hole"} dy=".35em" font-size=${font} fill=${ink}>${label}</text>`;
}

/**
 * One path for each colour: a line of no length with round ends is a disc.
 * @param {Drawing} drawing
 * @param {string[]} cells
 */
export function plainPegs(drawing, cells) {
  const looks = looksOf(drawing);
  /** @type {Map<string, string>} */
  const paths = new Map();
  drawing.holes.forEach(([left, top], hole) => {
    const fill = looks.get(cells[hole])?.fill;
    if (fill) paths.set(fill, `${paths.get(fill) ?? ""}M${left} ${top}h0`);
  });
  const tip = -drawing.holes[0][1];
  const triangle = `M0 ${-tip}L${tip * Math.sin(Math.PI / 3)} ${tip / 2}H${-tip * Math.sin(Math.PI / 3)}z`;
  return svg`
    <path class="star" d=${triangle} /><path class="star" d=${triangle} transform="rotate(180)" />
    ${[...paths].map(([fill, d]) => svg`<path class="discs" stroke=${fill} stroke-width=${2 * PEG} d=${d} />`)}`;
}

/**
 * The hole under the pointer.
 * @param {PointerEvent | MouseEvent} event on the svg element
 * @param {Drawing} drawing
 */
export function holeAt(event, { holes, pitch }) {
  const toPicture = /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  const hole = nearest(holes, x, y);
  return Math.hypot(holes[hole][0] - x, holes[hole][1] - y) < 0.7 * pitch ? hole : undefined;
}

/**
 * @param {import("./types.js").Hole[]} holes
 * @param {number} x
 * @param {number} y
 * @param {(hole: import("./types.js").Hole) => boolean} [allowed]
 * @returns {number} -1 if none is allowed
 */
export function nearest(holes, x, y, allowed = () => true) {
  let [best, least] = [-1, Number.POSITIVE_INFINITY];
  holes.forEach((hole, index) => {
    const distance = Math.hypot(hole[0] - x, hole[1] - y);
    if (distance < least && allowed(hole)) [best, least] = [index, distance];
  });
  return best;
}

/**
 * Moves a picture that already shows `to` as if it came from `from`.
 * @param {Element | null} group
 * @param {import("./types.js").Transform} from
 * @param {import("./types.js").Transform} to
 */
export function swing(group, from, to) {
  if (from.name === to.name || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const timing = { duration: 320, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
  if (from.mirror === to.mirror) {
    const shortest = ((from.turns - to.turns + 9) % 6) - 3;
    const frames = { "--swing": [`${60 * shortest}deg`, "0deg"] };
    group?.animate(frames, { ...timing, composite: "add" });
  } else {
    const axis = 30 * (from.turns + to.turns);
    const flip = (/** @type {number} */ side) =>
      `rotate(${axis}deg) scaleX(${side}) rotate(${-axis}deg)`;
    group?.animate({ transform: [flip(-1), flip(1)] }, timing);
  }
}
