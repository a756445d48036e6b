// The visitor's own code: its editor, and the click that runs it.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { warmSandbox } from "../../runtime/sandbox/sandbox.js";
import { onTyped } from "../../ui/typing.js";
import { edit } from "../edits.js";

/** @typedef {import("../side.js").Side} Side */
/** @typedef {import("../runs.js").Code} Code */
/** @typedef {{editor?: import("../editor.js").Editor, failed?: boolean, ready: Promise<void>}} Slot */

const RANDOM = { python: "random", javascript: "Math.random" };

/** @type {Map<string, Slot>} one for each side and language */
const slots = new Map();

/**
 * @param {Side} side
 * @param {Code} code
 */
export function codeView(side, code) {
  return html`
    ${
      side.fromLink
        ? html`<p class="note">This code came with the link, and has not been run. Read it first.
            It will run in a sandbox, with no network, storage or page.</p>`
        : nothing
    }
    <div class="editor">${editorView(side, code)}</div>
    <div class="run-code">
      <button class="primary" title="Ctrl+Enter" @click=${() => side.start()}>Run this code</button>
      <p class="hint">A function, a class or a whole file. <code>${RANDOM[code.language]}</code> is
        seeded, and needs no import.</p>
    </div>`;
}

/** @param {Side} side */
export async function focusEditor(side) {
  if (!side.code) return;
  const slot = slotFor(side, side.code.language);
  await slot.ready;
  requestAnimationFrame(() => slot.editor?.focus());
}

/**
 * @param {Side} side
 * @param {Code} code
 */
function editorView(side, { language, source }) {
  const { editor, failed } = slotFor(side, language);
  // Code in another language is not at fault where it failed to parse.
  const fault = side.recipe ? undefined : (side.run.problem?.faults[0] ?? side.report?.fault);
  if (editor) return editor.show(source, fault?.line ?? null);
  if (!failed) return html`<pre>${source}</pre>`;
  const typed = onTyped((text, isNew) => edit(side, language, text, isNew));
  return html`<textarea rows="10" spellcheck="false" aria-label=${labelOf(side)}
    .value=${live(source)} @input=${typed}></textarea>`;
}

/** @param {Side} side */
const labelOf = (side) => `Code of the ${side.label.toLowerCase()}`;

/**
 * @param {Side} side
 * @param {Code["language"]} language
 */
function slotFor(side, language) {
  const key = `${side.label} ${language}`;
  const slot = slots.get(key) ?? load(side, language);
  slots.set(key, slot);
  return slot;
}

/**
 * @param {Side} side
 * @param {Code["language"]} language
 */
function load(side, language) {
  warmSandbox();
  const onEdit = (/** @type {string} */ source, /** @type {boolean} */ isNew) => {
    edit(side, language, source, isNew);
    if (side.choice !== language) focusEditor(side);
  };
  /** @type {Slot} */
  const slot = {
    ready: import("../editor.js")
      .then(({ Editor }) => {
        slot.editor = new Editor(language, labelOf(side), { onEdit, onRun: () => side.start() });
      })
      .catch(() => {
        slot.failed = true;
      })
      .finally(side.lab.draw),
  };
  return slot;
}
