// The entries: the text box, files, examples, what was understood, and the rules.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { numberField, selectField } from "../../ui/controls.js";
import { filePicker } from "../../ui/transfer.js";
import { isEditable } from "../source.js";

/** @typedef {import("../lab.js").Lab} Lab */

/** @type {[string, string][]} */
const ENCODINGS = [
  ["", "Automatic"],
  ["cp1252", "Western (Windows)"],
  ["mac_roman", "Western (Mac)"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["gb18030", "Chinese, simplified"],
  ["cp950", "Chinese, traditional"],
  ["cp932", "Japanese"],
  ["cp949", "Korean"],
];

/** @param {Lab} lab */
export function entriesView(lab) {
  const { rounds, mistakes } = lab.settings;
  return html`
    <section class="card stack entries no-print" aria-labelledby="entries-title">
      <div class="stack tight">
        <div class="row spread">
          <h2 id="entries-title">Entries</h2>
          ${filePicker("Open a file", (file) => lab.load(file, file.name))}
        </div>
        ${textBox(lab)}
        ${understood(lab)}
      </div>
      <div class="row">
        ${numberField("Rounds", rounds, (value) => lab.set({ rounds: value }))}
        ${numberField("Mistakes (%)", mistakes, (value) => lab.set({ mistakes: value }), "decimal")}
      </div>
      <div class="more">${examples(lab)} ${rules()}</div>
    </section>`;
}

/** @param {Lab} lab */
function textBox(lab) {
  const { text } = lab;
  if (text === undefined) {
    return html`
      <div class="large stack tight">
        <p><strong>${lab.source.file?.name ?? "This list"}</strong> is too long to edit here.</p>
        <p><button @click=${() => lab.replace({ text: "" })}>Start a new list</button></p>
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
  const typed = (/** @type {Event & {target: HTMLTextAreaElement}} */ event) =>
    lab.type(event.target.value);
  return html`
    <textarea rows=${Math.max(5, text.split("\n", 12).length)} id="entries" wrap="off" spellcheck="false" autocapitalize="off" autocomplete="off"
      aria-labelledby="entries-title" aria-describedby="entries-hint"
      aria-invalid=${Boolean(lab.session.overview.problem?.faults[0].line)}
      placeholder="Team Otter: rrpsrpsrps" .value=${live(text)} @input=${typed} @paste=${pasted}
    ></textarea>
    <p class="hint" id="entries-hint">
      Type or paste strategies, with or without names, or drop a form's export: CSV, Excel or JSON.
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
function understood(lab) {
  const intake = lab.session.latestIntake;
  if (!intake) return nothing;
  const choosers = choices(lab, intake);
  const details = html`
    <details open>
      <summary>What was understood</summary>
      <div class="stack tight" data-testid="understood">
        <p class="hint">${intake.summary}</p>
        <ul class="hint">${intake.notes.map((note) => html`<li>${note}</li>`)}</ul>
        <div class="choices">${choosers}</div>
      </div>
    </details>`;
  return html`
    <div class="answer stack tight" aria-busy=${!lab.session.intake}>
      ${intake.warnings.map((warning) => html`<p class="note">${warning}</p>`)}
      ${intake.notes.length || choosers.length ? details : nothing}
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {import("../types.js").Intake} intake
 */
function choices(lab, { columns, sheets }) {
  const { choices: chosen = {}, file } = lab.source;
  /** @type {(label: string, key: string, options: [string, string][]) => unknown} */
  const chooser = (label, key, options) =>
    selectField(label, options, chosen[key] ?? "", (value) => lab.choose({ [key]: value }));
  /** @type {(options: [string, string][]) => [string, string][]} */
  const orAutomatic = (options) => [["", "Automatic"], ...options];
  const numbered = orAutomatic(columns.map((text, i) => [`${i + 1}`, `${i + 1}: ${text}`]));
  const hasColumns = columns.length > 1 || chosen.strategy_column || chosen.name_column;
  return [
    hasColumns && chooser("Strategy column", "strategy_column", numbered),
    hasColumns && chooser("Name column", "name_column", [...numbered, ["0", "None"]]),
    sheets.length > 1 && chooser("Sheet", "sheet", orAutomatic(sheets.map((name) => [name, name]))),
    file && !sheets.length && chooser("Encoding", "encoding", ENCODINGS),
  ].filter(Boolean);
}

/** @param {Lab} lab */
function examples(lab) {
  /** @param {Record<string, string>} params */
  const load = (params) => lab.replace({ params });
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
      <button class="quiet" @click=${() => load(lab.examples.puzzle)}>The puzzle</button>
      <button class="quiet" @click=${() => load(lab.examples.classics)}>Classics</button>
      <button class="quiet" @click=${() => load({ field: "all" })}>All 59,049</button>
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

const rules = () => html`
  <details>
    <summary>The rules</summary>
    <div class="stack tight hint">
      <p>
        A strategy is ten letters from <code>r</code>, <code>p</code> and <code>s</code>. The first is
        the opening move. The others reply to the last round, in the order RvR RvP RvS PvR PvP PvS
        SvR SvP SvS, own sign first.
      </p>
      <p>A round gives the winner 2 points, and a tie gives 1 each. Points decide the standings.</p>
      <p>
        A mistake shows one of the two other signs. With mistakes, scores are the exact averages
        over all that could happen.
      </p>
    </div>
  </details>`;
