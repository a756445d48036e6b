// Where a side's orders come from: the gallery, the visitor's code, or a log.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { count } from "../../ui/feedback.js";
import { filePicker } from "../../ui/transfer.js";
import { onTyped } from "../../ui/typing.js";
import { edit, LONGEST_SHOWN_LOG, openFile } from "../edits.js";
import { NO_SHUFFLE, UNREAD } from "../params.js";
import { codeView, focusEditor } from "./code.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {Event & {target: HTMLInputElement}} Typed */

const OWN = [
  ["python", "Your Python"],
  ["javascript", "Your JavaScript or TypeScript"],
  ["log", "Your log"],
];

/**
 * Moves the keyboard to the box that now holds the side's material.
 * @param {Side} side
 */
export function focusSource(side) {
  if (side.code) return focusEditor(side);
  requestAnimationFrame(() => document.getElementById(`log-${side.index}`)?.focus());
}

/** @param {Side} side */
export function chooserView(side) {
  const classics = side.lab.example.gallery.map(({ name, title, fair }) =>
    name.startsWith("riffle-")
      ? { fair, option: [side.riffles ? side.choice : name, "Riffles"] }
      : { fair, option: [name, title] },
  );
  const group = (/** @type {boolean} */ fair) =>
    classics.filter((classic) => classic.fair === fair).map(({ option }) => option);
  const groups = Object.entries({ "Your own": OWN, Fair: group(true), Flawed: group(false) });
  const listed = groups.some(([, options]) => options.some(([name]) => name === side.choice));
  const option = (/** @type {string[]} */ [name, title]) =>
    html`<option value=${name} .selected=${live(name === side.choice)}>${title}</option>`;
  const chosen = (/** @type {Typed} */ { target }) =>
    side.set({ ...UNREAD, algorithm: target.value });
  return html`
    <div class="row spread">
      <select class="chooser" aria-label=${side.label} @change=${chosen}>
        ${groups.map(([label, options]) => html`<optgroup label=${label}>${options.map(option)}</optgroup>`)}
        ${side.index > 0 ? option([NO_SHUFFLE, "No comparison"]) : nothing}
        ${listed ? nothing : option([side.choice, "Choose a shuffle"])}
      </select>
      ${side.riffles ? rifflesView(side) : nothing}
    </div>`;
}

/** @param {Side} side */
function rifflesView(side) {
  const slid = (/** @type {Typed} */ { target }) =>
    side.set({ algorithm: `riffle-${target.value}` });
  return html`
    <div class="row">
      <input type="range" aria-label="Number of riffles" min="1"
        max=${side.lab.example.limits.riffles} .value=${live(String(side.riffles))} @input=${slid} />
      <b class="figure riffle-count" aria-hidden="true">${side.riffles}</b>
    </div>`;
}

/** @param {Side} side */
export function sourceView(side) {
  if (side.code) return codeView(side, side.code);
  return side.isLog ? logView(side) : classicView(side);
}

/** @param {Side} side */
function classicView(side) {
  const { classic } = side;
  if (!classic) return nothing;
  const editCopy = () => {
    side.lab.store.replace(side.keyed({ ...UNREAD, algorithm: "python", python: classic.source }));
    focusEditor(side);
  };
  return html`
    <div class="stack tight">
      <pre tabindex="0" role="group" aria-label="Source of ${classic.title}">${classic.source}</pre>
      <p class="hint">${classic.note}</p>
      <p class="no-print"><button @click=${editCopy}>Edit this code</button></p>
    </div>`;
}

/** @param {Side} side */
function logView(side) {
  const { file } = side;
  const pasted = (/** @type {ClipboardEvent} */ event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_SHOWN_LOG) return;
    event.preventDefault();
    openFile(side, new File([text], "Pasted text"));
  };
  const typed = onTyped((text, isNew) => {
    edit(side, "log", text, isNew);
    if (!side.code) return;
    side.update();
    side.start();
    focusEditor(side);
  });
  return html`
    <label class="field">
      <span>One order a line, or hands or deals: as text, CSV, JSON or PBN</span>
      <textarea id="log-${side.index}" rows=${file ? 2 : 8} wrap="off" spellcheck="false"
        placeholder=${file ? "Paste another log, or code" : "2 0 3 1\n1 3 0 2\n…"}
        .value=${live(file ? "" : side.log)} @paste=${pasted} @input=${typed}></textarea>
    </label>
    <div class="row">
      ${filePicker("Pick a file", (picked) => openFile(side, picked))}
      <span class="hint file-name">
        ${file ? `${file.name} (${count(file.size)} bytes)` : "or drop one here. It stays on this device."}
      </span>
    </div>`;
}
