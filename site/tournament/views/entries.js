// The entries: the text box, files, late arrivals, examples, and the rules.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { filePicker } from "../../ui/transfer.js";
import { onTyped } from "../../ui/typing.js";
import { isEditable } from "../source.js";
import { settingsOf } from "../state.js";
import { gameView } from "./game.js";
import { readingView } from "./reading.js";

/** @typedef {import("../lab.js").Lab} Lab */

/** @param {Lab} lab */
export function entriesView(lab) {
  const { before, after } = lab.state;
  const round = before.length + after.length > 0 ? `, round ${before.length + 1}` : "";
  return html`
    <section class="card stack entries" aria-labelledby="entries-title">
      <div class="stack tight">
        <div class="row spread">
          <h2 id="entries-title">Entries${round}</h2>
          ${filePicker("Open a file", (file) => lab.load(file, file.name))}
        </div>
        ${textBox(lab)} ${readingView(lab)}
      </div>
      ${gameView(lab)}
      <div class="more">${examples(lab)} ${lateView(lab)}</div>
    </section>`;
}

/** @param {Lab} lab */
function lateView(lab) {
  const { late } = lab.state;
  const typed = onTyped((late, isNew) => lab.store.write({ late, saved: undefined }, isNew));
  return html`
    <details ?open=${late !== undefined}>
      <summary>Late arrivals</summary>
      <textarea rows="3" wrap="off" spellcheck="false" autocapitalize="off" maxlength=${lab.limits.editable}
        aria-label="Late arrivals" placeholder="Name: letters, or a link"
        .value=${live(late ?? "")} @input=${typed}></textarea>
    </details>`;
}

/** @param {Lab} lab */
function textBox(lab) {
  const { text } = lab;
  if (text === undefined) {
    return html`
      <div class="large stack tight">
        <p><strong>${lab.source.file?.name ?? "This list"}</strong> is too long to edit here.</p>
        <p><button @click=${() => lab.type("", true)}>Start a new list</button></p>
      </div>`;
  }
  /** @param {ClipboardEvent} event */
  const pasted = (event) => {
    const clip = event.clipboardData?.getData("text") ?? "";
    if (isEditable(clip, lab.limits)) return;
    // The browser would take seconds to lay this out.
    event.preventDefault();
    lab.load(new Blob([clip]), "Pasted text");
  };
  const typed = onTyped((text, isNew) => lab.type(text, isNew));
  return html`
    <textarea rows=${Math.max(5, text.split("\n", 12).length)} id="entries" wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off"
      aria-labelledby="entries-title" aria-describedby="entries-hint"
      aria-invalid=${Boolean(lab.session.overview.problem?.faults[0].line)}
      placeholder="Team Otter: ${lab.game?.example.strategy}" .value=${live(text)} @input=${typed} @paste=${pasted}
    ></textarea>
    <p class="hint" id="entries-hint">
      Paste strategies, with or without names, or a chat with hand-ins. Or drop a form's export or a mail.
    </p>`;
}

/** @param {number} line from 1 */
export function selectLine(line) {
  const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("entries"));
  const lines = box.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  box.focus();
  box.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  box.scrollTop = (box.scrollHeight * line) / lines.length - box.clientHeight / 2;
}

/** @param {Lab} lab */
function examples(lab) {
  /** @param {Record<string, string>} params */
  const load = (params) => lab.showExample(params);
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const draw = (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    load({ field: "random", size: `${form.get("size")}`, seed: `${form.get("seed")}` });
  };
  const { size = "30", seed = "1" } = lab.source.params ?? {};
  return html`
    <div class="examples" role="group" aria-label="Examples">
      <span class="hint">Try</span>
      <button class="quiet" @click=${() => lab.showExample(lab.puzzle, lab.state.game === lab.usual.game ? {} : { ...settingsOf(lab.usual), build: lab.usual.build })}>The puzzle</button>
      <button class="quiet" ?disabled=${!lab.game} @click=${() => lab.game && load(lab.game.classicsLink)}>Classics</button>
      <button class="quiet" ?hidden=${!lab.game?.everyone} @click=${() => load({ field: "all" })}>All ${lab.game?.everyone}</button>
    </div>
    <details>
      <summary>A random field</summary>
      <form class="row random" @submit=${draw}>
        <label class="field"><span>Size</span><input name="size" inputmode="numeric" .value=${size} /></label>
        <label class="field"><span>Seed</span><input name="seed" inputmode="numeric" .value=${seed} /></label>
        <button>Draw</button>
      </form>
    </details>`;
}
