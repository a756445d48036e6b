// The Board page: puts the panels together and draws them.

import { html, nothing } from "lit-html";
import { numberField } from "../ui/controls.js";
import { problemView } from "../ui/feedback.js";
import { compareView } from "./compare.js";
import { editorView, openFile } from "./editor.js";
import { galleryView } from "./gallery.js";
import { Lab } from "./lab.js";
import { swing } from "./picture.js";
import { paramsOf } from "./question.js";
import { resultView } from "./result.js";
import { seatsView } from "./seats.js";
import { TablesPanel } from "./tables.js";

const LEDE = "Turn and mirror a Chinese-checkers position. Paste it in any form, or paint it.";

export { INPUTS, stateIn } from "./question.js";

/** @type {import("../shell/tools.js").Tool["mount"]} */
export function mount(root, context) {
  /** @type {import("./types.js").View | undefined} */
  let shown;
  const lab = new Lab(context);
  const tables = new TablesPanel(context.draw);

  function drawn() {
    const view = lab.answer.value;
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

  document.addEventListener("keydown", (event) => root.isConnected && press(lab, event));
  return {
    update: () => lab.update(),
    view() {
      tables.follow(lab.answer.value);
      return pageView(lab, tables, context.header("Board", LEDE));
    },
    drawn,
    link: () => paramsOf(lab.question, lab.position?.link),
    drop: (file) => openFile(lab, file),
    restart: () => lab.ask(),
  };
}

/**
 * @param {Lab} lab
 * @param {TablesPanel} tables
 * @param {unknown} header
 */
function pageView(lab, tables, header) {
  const { turns, mirror } = lab.question;
  const { value, problem, busy } = lab.answer;
  return html`
    <div class="stack">
      ${header}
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
  if (isCommand || shiftKey) return;
  if (key === "ArrowLeft") lab.turn(-1);
  else if (key === "ArrowRight") lab.turn(1);
  else return;
  event.preventDefault();
}
