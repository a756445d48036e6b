// The page's first step: paste code or a log, or open a file.

import { html, nothing } from "lit-html";
import { filePicker } from "../../ui/transfer.js";
import { openFile, openText } from "../edits.js";
import { LOOT_TABLE } from "../starters.js";
import { focusSource } from "./source.js";

/** @param {import("../side.js").Side} side the first, which takes what is pasted */
export function startView(side) {
  if (side.isLog) return nothing; // its own box takes code too
  const typed = (/** @type {Event & {target: HTMLTextAreaElement}} */ event) => {
    const text = event.target.value;
    if (Reflect.get(event, "isComposing") || !text.trim()) return;
    event.target.value = "";
    openText(side, text);
    focusSource(side);
  };
  const isFirst = side.isBuiltIn;
  const words = isFirst
    ? "Paste your shuffle, hand, pick, die or loot table, or a log of deals"
    : "Paste other code, or a log";
  return html`
    <div class="start no-print ${isFirst ? "first" : ""}">
      <label class="field">
        <span class=${isFirst ? "" : "sr-only"}>${words}</span>
        <textarea rows=${isFirst ? 2 : 1} spellcheck="false" autocapitalize="off"
          placeholder=${isFirst ? "Python, JavaScript or TypeScript, just as it stands" : "Paste another"}
          @input=${typed} @compositionend=${typed}></textarea>
      </label>
      ${filePicker("Open a file", (file) => openFile(side, file, { alone: true }))}
      ${
        isFirst
          ? html`<p class="hint">Or drop a file here; nothing leaves this device.
        <button class="quiet" @click=${() => openText(side, LOOT_TABLE)}>Try a loot table</button></p>`
          : nothing
      }
    </div>`;
}
