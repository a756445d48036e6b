// The board in SVG. Python says where the holes are and what colour each symbol has.

import { nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";

/** @typedef {import("./types.js").Drawing} Drawing */
/** @typedef {import("./types.js").Look} Look */

// Past a star of size 8 a symbol is too small to read, and an element for each hole would stall the page.
const MOST_DETAILED_HOLES = 433;
const PEG = 17;
const HOLE = 12;

/** @param {Drawing} drawing */
export const isDetailed = ({ holes }) => holes.length <= MOST_DETAILED_HOLES;

/** @param {import("./types.js").View} view */
export const turnedMoves = ({ moves, destinations }) =>
  moves.paths.map((path) => path.map((hole) => destinations[hole]));

/** @param {Drawing} drawing */
export const viewBox = ({ radius }) => `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;

/** @param {Drawing} drawing */
export const looksOf = ({ looks }) => new Map(looks.map((look) => [look.symbol, look]));

/**
 * @param {Drawing} drawing
 * @param {string[]} cells
 * @param {number[]} [ringed] holes to single out
 * @param {number[][]} [moves] the holes of each
 */
export function boardView(drawing, cells, ringed = [], moves = []) {
  const pegs = isDetailed(drawing) ? labelledPegs : plainPegs;
  const ring = Math.max(PEG + 4, drawing.radius / 40);
  const circle = (/** @type {number} */ hole) => {
    const [left, top] = drawing.holes[hole];
    return `M${left - ring} ${top}a${ring} ${ring} 0 1 0 0-.01`;
  };
  return svg`
    <circle class="table" r=${drawing.radius} />
    <g class="turning">${guard([cells], () => pegs(drawing, cells))}${moves.map((move) => moveView(drawing, move))}</g>
    ${ringed.length > 0 ? svg`<path class="ring" d=${ringed.map(circle).join("")} />` : nothing}`;
}

/**
 * A small picture that needs no style sheet, as an image's address.
 * @param {Drawing} drawing
 * @param {string[]} cells
 */
export function thumbnail(drawing, cells) {
  if (!isDetailed(drawing)) return undefined;
  const dots = drawing.looks.map(({ symbol, fill }) => {
    const holes = drawing.holes.filter((_, hole) => cells[hole] === symbol);
    const d = holes.map(([left, top]) => `M${left} ${top}h0`).join("");
    return `<path stroke="${fill ?? "#8885"}" stroke-width="${fill ? 2 * PEG : PEG}" d="${d}"/>`;
  });
  const image = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox(drawing)}" stroke-linecap="round">${dots.join("")}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(image)}`;
}

/**
 * An arrow from the first hole, through the others, to the last.
 * @param {Drawing} drawing
 * @param {number[]} move
 */
function moveView({ holes }, move) {
  const points = move.map((hole) => holes[hole].slice(0, 2));
  const [[x, y], [fromX, fromY] = [x, y]] = points.toReversed();
  const angle = Math.atan2(fromY - y, fromX - x);
  const barb = (/** @type {number} */ side) =>
    `${x + HOLE * Math.cos(angle + side)} ${y + HOLE * Math.sin(angle + side)}`;
  const head = move.length > 1 ? `M${barb(0.6)}L${x} ${y}L${barb(-0.6)}` : "h0";
  const d = `M${points.join("L")}${head}`;
  return svg`<path class="move-edge" d=${d} /><path class="move" d=${d} />`;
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
  const [wide, base] = drawing.kind === "star" ? [Math.sin(Math.PI / 3), tip / 2] : [3 ** -0.5, 0];
  const triangle = `M0 ${-tip}L${tip * wide} ${base}H${-tip * wide}z`;
  return svg`
    <path class="star" d=${triangle} /><path class="star" d=${triangle} transform="rotate(180)" />
    ${[...paths].map(([fill, d]) => svg`<path class="discs" stroke=${fill} stroke-width=${2 * PEG} d=${d} />`)}`;
}

/**
 * The hole under the pointer.
 * @param {PointerEvent | MouseEvent} event on the svg element
 * @param {Drawing} drawing
 */
export const holeAt = (event, drawing) => holeNear(pointOf(event), drawing);

/**
 * The pointer's place in the picture.
 * @param {PointerEvent | MouseEvent} event on the svg element
 */
export function pointOf(event) {
  const toPicture = /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM()?.inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
}

/**
 * @param {{x: number, y: number}} point
 * @param {Drawing} drawing
 */
export function holeNear({ x, y }, { holes, pitch }) {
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
