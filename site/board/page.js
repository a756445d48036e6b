// The Board page: puts the panels together and draws them.

import { html, nothing, render } from "lit-html";
import { numberField } from "../ui/controls.js";
import { problemView } from "../ui/feedback.js";
import { batched } from "../ui/redraw.js";
import { acceptDrops } from "../ui/transfer.js";
import { compareView } from "./compare.js";
import { editorView, openFile } from "./editor.js";
import { galleryView } from "./gallery.js";
import { Lab } from "./lab.js";
import { swing } from "./picture.js";
import { resultView } from "./result.js";
import { seatsView } from "./seats.js";
import { TablesPanel } from "./tables.js";

/** @type {import("../shell/tools.js").Mount} */
export function mount(root, context) {
  /** @type {import("./types.js").View | undefined} */
  let shown;
  const drawSoon = batched(draw);
  const lab = new Lab(context, drawSoon);
  const tables = new TablesPanel(drawSoon);

  function draw() {
    const view = lab.answer.value;
    tables.follow(view);
    render(pageView(lab, tables), root);
    if (view && shown?.link === view.link) {
      swing(root.querySelector(".result .turning"), shown.transform, view.transform);
    }
    if (view && view.text.length !== shown?.text.length) requestAnimationFrame(centreGrids);
    shown = view ?? shown;
  }

  // The top left corner of a star too wide for its box is all blank.
  function centreGrids() {
    for (const grid of root.querySelectorAll(".pair .grid")) {
      const isWritten = grid instanceof HTMLPreElement || lab.position?.inputText;
      if (isWritten) grid.scrollLeft = (grid.scrollWidth - grid.clientWidth) / 2;
    }
  }

  acceptDrops(root, (file) => openFile(lab, file));
  document.addEventListener("keydown", (event) => root.isConnected && press(lab, event));
  return { open: (params) => lab.open(params), restart: () => lab.ask() };
}

/**
 * @param {Lab} lab
 * @param {TablesPanel} tables
 */
function pageView(lab, tables) {
  const { turns, mirror } = lab.question;
  const { value, problem, busy } = lab.answer;
  return html`
    <div class="stack">
      <header>
        <h1>Board</h1>
        <p class="lede">Turn and mirror a Chinese-checkers position. Paste it in any form, or paint it.</p>
      </header>
      <div class="row spread summary">
        ${lab.position ? problemView(problem) : nothing}
        ${value ? html`<p class="sentence answer" aria-busy=${busy}>${value.sentence}</p>` : nothing}
        <div class="row turns no-print">
          ${numberField("Turns of 60°", turns, (turns) => lab.change({ turns }), "text")}
          <button aria-label="Turn left" aria-keyshortcuts="ArrowLeft" title="Anticlockwise (left arrow key)"
            @click=${() => lab.turn(-1)}>↺ Left</button>
          <button aria-label="Turn right" aria-keyshortcuts="ArrowRight" title="Clockwise (right arrow key)"
            @click=${() => lab.turn(1)}>↻ Right</button>
          <button aria-pressed=${mirror} title="Mirror left to right, before turning"
            @click=${() => lab.change({ mirror: !mirror })}>${mirror ? "✓" : "⇄"} Mirror</button>
        </div>
      </div>
      <div class="boards">${editorView(lab)} ${resultView(lab)}</div>
      ${galleryView(lab)} ${seatsView(lab)} ${compareView(lab)} ${tables.view()}
    </div>`;
}

/**
 * Shortcuts, wherever the key has no meaning of its own.
 * @param {Lab} lab
 * @param {KeyboardEvent} event
 */
function press(lab, event) {
  const { key, target, shiftKey } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  const hasOwnKeys =
    target instanceof Element && target.matches("input, textarea, select, pre, .scroll");
  if (event.defaultPrevented || event.altKey || hasOwnKeys) return;
  if (isCommand && key.toLowerCase() === "z") lab[shiftKey ? "redo" : "undo"]();
  else if (isCommand || shiftKey) return;
  else if (key === "ArrowLeft") lab.turn(-1);
  else if (key === "ArrowRight") lab.turn(1);
  else return;
  event.preventDefault();
}
