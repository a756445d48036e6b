// The board that goes in: as text, as a picture to paint on, from a preset or from a file.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { python } from "../runtime/python.js";
import { numberField } from "../ui/controls.js";
import { answersView, problemView } from "../ui/feedback.js";
import { filePicker } from "../ui/transfer.js";
import { onTyped } from "../ui/typing.js";
import { saveText } from "./export.js";
import { brushesView, paintableView } from "./painting.js";
import { foldView } from "./parts.js";
import { choicesView, readingView } from "./reading.js";

/** @typedef {import("./lab.js").Lab} Lab */

// Python refuses a file past its limit, and needs to see no more than this to do so.
const MOST_BYTES_SENT = 2 ** 21;
const BROAD = /^.{29}/m;
const PRESETS = [
  ["empty", "Empty"],
  ["2", "2 players"],
  ["3", "3 players"],
  ["4", "4 players"],
  ["6", "6 players"],
  ["random", "Random"],
];

/** @param {Lab} lab */
export function editorView(lab) {
  const problem = lab.position ? undefined : lab.answer.problem;
  const typed = onTyped((text, isNew) => lab.type(text, isNew));
  return html`
    <section class="card stack editor" aria-labelledby="board-editor">
      <div class="row spread">
        <h2 id="board-editor">Your board</h2>
        <div class="row no-print">
          ${filePicker("Open a file", (file) => openFile(lab, file))}
          <button @click=${() => saveText({ text: lab.text, steps: "" })}>Save as it is</button>
        </div>
      </div>
      <div class="input ${BROAD.test(lab.text) ? "broad" : ""}">
        <textarea class="grid" aria-label="Board as text" rows="17" wrap=${lab.text.trim().includes("\n") ? "off" : "soft"} spellcheck="false"
          autocapitalize="off" autocomplete="off" placeholder="Paste a star, a matrix, a list or your pieces."
          aria-invalid=${Boolean(problem)} aria-describedby=${problem ? "board-problem" : nothing}
          .value=${live(lab.text)} @input=${typed}></textarea>
        <div class="stack tight said">
          ${problemView(problem, "board-problem")} ${answersView(problem, (_, layout) => lab.change({ layout }))}
          ${problemView(lab.loading.problem)}
          ${answersView(lab.loading.problem, (_, encoding) => lab.file && openFile(lab, lab.file, encoding))}
          ${readingView(lab)}
        </div>
        ${paintableView(lab)}
      </div>
      ${brushesView(lab)}
      <div>${movesView(lab)} ${presetsView(lab)}</div>
    </section>`;
}

/** @param {Lab} lab */
function movesView(lab) {
  const { problem, choices = [] } = lab.answer.value?.moves ?? {};
  const typed = (/** @type {Event & {target: HTMLTextAreaElement}} */ { target }) =>
    lab.change({ moves: target.value });
  const content = () => html`
    <div class="stack tight">
      <label class="field"><span>Moves, as holes or coordinates</span>
        <textarea class="mono" rows="3" spellcheck="false" autocapitalize="off" placeholder="3-14-27"
          .value=${live(lab.question.moves)} @input=${typed}></textarea>
      </label>
      ${problem ? html`<p class="problem" role="alert" data-testid="problem">${problem}</p>` : nothing}
      ${choices.length > 0 ? choicesView(lab, choices) : nothing}
      <p class="hint">Holes count from 0. In (3,9)-(4,8) they are a matrix's row and column; three numbers
        are cube coordinates; a3 works too. Other axes can be stated under Change.</p>
    </div>`;
  return foldView(lab, "moves", "Turn moves too", content, "");
}

/** @param {Lab} lab */
function presetsView(lab) {
  const { size, seed } = lab.question;
  const start = async (/** @type {string} */ name) => {
    const args = { name, size, seed };
    const cells = await lab.loading.ask((options) => python.call("board.start", args, options));
    if (cells) lab.replace({ text: cells, isCells: true });
  };
  return html`
    <details class="no-print">
      <summary>Start from a preset</summary>
      <div class="stack tight">
        <div class="row">
          ${PRESETS.map(([name, words]) => html`<button @click=${() => start(name)}>${words}</button>`)}
        </div>
        <div class="row">
          ${numberField("Size, 1 to 30", size, (size) => lab.change({ size }))}
          ${numberField("Seed for Random", seed, (seed) => lab.change({ seed }))}
        </div>
      </div>
    </details>`;
}

/**
 * @param {Lab} lab
 * @param {File} file
 * @param {string} [encoding]
 */
export async function openFile(lab, file, encoding) {
  lab.file = file;
  const data = file.slice(0, MOST_BYTES_SENT);
  const text = await lab.loading.ask((options) =>
    python.call("board.file_text", { encoding }, { ...options, data }),
  );
  if (text !== undefined) lab.replace({ text, isCells: false }, "own");
}
