// A heatmap, with each cell's numbers under the pointer or the arrow keys.

import { html, nothing } from "lit-html";
import { announce, count } from "../../ui/feedback.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../types.js").Heatmap} Heatmap */
/** @typedef {import("../types.js").Cell} Cell */

const BLANK = 255;
const STRIDE = 10;
/** @type {Record<string, [number, number] | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-STRIDE, 0],
  PageDown: [STRIDE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {WeakMap<object, {canvas: HTMLCanvasElement, shades?: string, colours?: string[]}>} */
const pictures = new WeakMap();

/** @param {Side} side */
export function heatmapView(side) {
  const { lab } = side;
  const heatmaps = side.report?.heatmaps ?? side.partial;
  const map = heatmaps?.[lab.heatmap] ?? heatmaps?.position ?? side.run.progress?.heatmap;
  const sampled = figureView(lab, side.run, map, "heatmap");
  const exact = lab.heatmap === "position" ? heatmaps?.exact : undefined;
  // Its place is kept while it may still come, so that the sampled one does not jump.
  const isAwaited = lab.heatmap === "position" && !side.isLog && side.running;
  const legend = legendView(lab.example.scale, lab.example.scale.palettes[lab.palette]);
  const { pointer } = lab;
  const cell = map && isWithin(pointer, map) ? pointer : undefined;
  const words = map && [readout(map, cell), exact?.ratios && cell && readout(exact, cell)];
  return html`
    <div class="figures">
      <div>${exact || isAwaited ? html`<h3>Sampled</h3>` : nothing}${sampled}</div>
      ${exact || isAwaited ? html`<div><h3>Exact</h3>${figureView(lab, side.proof, exact, "exact-heatmap")}</div>` : nothing}
    </div>
    ${legend}
    <p class="hint readout" data-testid="readout">${words?.filter(Boolean).join(" ")}</p>`;
}

/**
 * Pointing at a cell lights it in every figure on the page.
 * @param {import("../types.js").Lab} lab
 * @param {object} owner keeps the figure's canvas
 * @param {Heatmap | undefined} map
 * @param {string} testid
 */
function figureView(lab, owner, map, testid) {
  const colours = lab.example.scale.palettes[lab.palette];
  const size = sizeOf(map);
  const { pointer } = lab;
  const cell = map && isWithin(pointer, map) ? pointer : undefined;
  const point = (/** @type {Cell | undefined} */ pointer) => Object.assign(lab, { pointer }).draw();
  const hover = (/** @type {PointerEvent} */ event) => map && point(cellAt(event, size));
  const key = (/** @type {KeyboardEvent} */ event) => {
    const next = map && moved(cell, event, size);
    if (!next) return;
    event.preventDefault();
    point(next);
    announce(readout(map, next));
  };
  const leave = (/** @type {PointerEvent} */ event) =>
    event.pointerType === "mouse" && point(undefined);
  const cursor = `--rows: ${size.row}; --columns: ${size.column}; --row: ${cell?.row}; --column: ${cell?.column}`;
  return html`
    <figure class="heatmap">
      ${axisView("across", map?.columns, map?.column_names)}
      ${axisView("down", map?.rows, map?.names)}
      <div class="cells" tabindex=${map ? 0 : nothing} role="application"
        aria-label="${map?.title ?? "Empty"} heatmap. Arrow keys read each cell."
        @pointermove=${hover} @pointerdown=${hover} @pointerleave=${leave} @keydown=${key}
        @focus=${() => point(cell ?? { row: 0, column: 0 })} @blur=${() => point(undefined)}>
        ${picture(owner, map, colours, testid)}
        ${map ? nothing : html`<span class="hint">It will fill in here.</span>`}
        ${cell ? html`<span class="cursor" style=${cursor}></span>` : nothing}
      </div>
    </figure>`;
}

/** @type {(cell: Cell | undefined, map: Heatmap) => boolean} */
const isWithin = (cell, map) =>
  cell !== undefined && cell.row < map.names.length && cell.column < map.column_names.length;

/** @type {(map: Heatmap | undefined) => Cell} how many rows and columns it has */
const sizeOf = (map) => ({ row: map?.names.length ?? 1, column: map?.column_names.length ?? 1 });

/**
 * @param {"across" | "down"} direction
 * @param {string} [title]
 * @param {string[]} [names]
 */
function axisView(direction, title, names = []) {
  return html`
    <div class="axis ${direction}" aria-hidden="true">
      <span>${names[0]}</span><b>${title}</b><span>${names.at(-1)}</span>
    </div>`;
}

/**
 * @param {import("../types.js").Scale} scale
 * @param {string[]} colours
 */
function legendView({ legend, title }, colours) {
  const ramp = [colours[0], colours[(BLANK - 1) / 2], colours[BLANK - 1]];
  return html`
    <div class="legend">
      <div class="ramp" style="background: linear-gradient(to right, ${ramp.join()})"></div>
      <span>${legend[0]}</span><span>${title}</span><span>${legend.at(-1)}</span>
    </div>`;
}

/**
 * A canvas of one pixel a cell, painted again only when there is something new.
 * @param {object} owner
 * @param {Heatmap | undefined} map
 * @param {string[]} colours
 * @param {string} testid
 */
function picture(owner, map, colours, testid) {
  const last = pictures.get(owner);
  const canvas = last?.canvas ?? document.createElement("canvas");
  if (last && last.shades === map?.shades && last.colours === colours) return canvas;
  pictures.set(owner, { canvas, shades: map?.shades, colours });
  const size = sizeOf(map);
  Object.assign(canvas, { width: size.column, height: size.row });
  Object.assign(canvas.dataset, { testid, trials: map?.trials ?? 0 });
  if (map) canvas.getContext("2d")?.putImageData(pixels(atob(map.shades), size, colours), 0, 0);
  return canvas;
}

/**
 * @param {string} shades
 * @param {Cell} size
 * @param {string[]} colours as #rrggbb
 */
function pixels(shades, size, colours) {
  const image = new ImageData(size.column, size.row);
  const bytes = new DataView(image.data.buffer);
  const opaque = colours.map((colour) => Number.parseInt(`${colour.slice(1)}ff`, 16));
  for (let cell = 0; cell < shades.length; cell++) {
    bytes.setUint32(4 * cell, opaque[shades.charCodeAt(cell)]);
  }
  return image;
}

/**
 * @param {number} value
 * @param {number} size
 */
export const within = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));

/**
 * @param {PointerEvent} event
 * @param {Cell} size
 */
function cellAt({ currentTarget, clientX, clientY }, size) {
  const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  return {
    row: within(((clientY - box.top) / box.height) * size.row, size.row),
    column: within(((clientX - box.left) / box.width) * size.column, size.column),
  };
}

/**
 * @param {Cell | undefined} cell
 * @param {KeyboardEvent} event
 * @param {Cell} size
 */
function moved(cell, { key, shiftKey, altKey, metaKey }, size) {
  const move = MOVES[key];
  if (!move || altKey || metaKey) return undefined;
  const { row = 0, column = 0 } = cell ?? {};
  const [down, across] = move.map((step) => step * (shiftKey ? STRIDE : 1));
  return { row: within(row + down, size.row), column: within(column + across, size.column) };
}

/**
 * @param {Heatmap} map
 * @param {Cell | undefined} cell
 */
function readout(map, cell) {
  if (map.ratios && cell) {
    const ratio = Number(map.ratios[cell.row][cell.column].toPrecision(7));
    return ratio === 1
      ? "Its true chance is the fair one."
      : `Its true chance is ${ratio} times the fair one.`;
  }
  if (!map.counts) return `${count(map.trials)} trials.`;
  if (!cell) return `${count(map.trials)} trials. Point at a cell for its numbers.`;
  const { row, column } = cell;
  if (row === column && map.kind !== "position") return "A card is not compared with itself.";
  const [expected, deviation] = [map.expected, map.deviation].map((figure) =>
    typeof figure === "number" ? figure : figure[row][column],
  );
  const seen = map.counts[row][column];
  const distance = (seen - expected) / (deviation || 1);
  return (
    `${phraseAt(map, cell)}: ${count(seen)} times in ${count(map.trials)} trials, ` +
    `where ${count(Math.round(expected * 10) / 10)} is fair ` +
    `(${distance < 0 ? "−" : "+"}${Math.abs(distance).toFixed(1)} standard deviations).`
  );
}

/**
 * What a cell counts, in the words of the verdict: "The second card ended first".
 * @param {Heatmap} map
 * @param {Cell} cell
 */
function phraseAt({ phrase, row_words, column_words }, { row, column }) {
  return phrase
    .replace(/\{(row|column)\}/g, (_, axis) =>
      String(axis === "row" ? row_words?.[row] : column_words?.[column]),
    )
    .replace(/^./, (letter) => letter.toUpperCase());
}
