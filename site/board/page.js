// The Board page: puts the panels together and draws them.

import { html } from "lit-html";
import { codeView } from "./code.js";
import { compareView } from "./compare.js";
import { editorView, openFile } from "./editor.js";
import { galleryView } from "./gallery.js";
import { Lab } from "./lab.js";
import { swing } from "./picture.js";
import { paramsOf } from "./question.js";
import { resultView } from "./result.js";
import { seatsView } from "./seats.js";

const LEDE = "Paste a Chinese-checkers position in any form, and get it back turned or mirrored.";

export { INPUTS, settingsOfFile, stateIn, upgrade } from "./question.js";

/** @type {import("../shell/tools.js").Tool["mount"]} */
export function mount(root, context) {
  /** @type {import("./types.js").View | undefined} */
  let shown;
  const lab = new Lab(context);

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
    if (!lab.position?.isPlain) return;
    for (const grid of root.querySelectorAll(".boards .grid")) {
      grid.scrollLeft = (grid.scrollWidth - grid.clientWidth) / 2;
    }
  }

  document.addEventListener("keydown", (event) => root.isConnected && press(lab, event));
  return {
    update: () => lab.update(),
    view: () => html`
      <div class="stack">
        ${context.header("Board", LEDE)}
        <div class="boards">${editorView(lab)} ${resultView(lab)}</div>
        <div class="stack tight">${galleryView(lab)} ${seatsView(lab)} ${compareView(lab)} ${codeView(lab)}</div>
      </div>`,
    drawn,
    link: () => paramsOf(lab.question, lab.position),
    drop: (file) => openFile(lab, file),
    restart: () => lab.ask(),
  };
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
