// Ctrl+Z and its kin go to the store, from wherever the focus is.

import { difference } from "../ui/difference.js";

/** @param {() => import("./store.js").Store | undefined} shownStore */
export function startUndoKeys(shownStore) {
  /**
   * @param {Event} event
   * @param {"undo" | "redo"} action
   */
  function perform(event, action) {
    const { target } = event;
    const store = shownStore();
    // A one-line field, such as a search box, may hold text that the store has not seen.
    if (!store || (target instanceof HTMLInputElement && /text|search/.test(target.type))) return;
    event.preventDefault();
    if (target instanceof HTMLTextAreaElement) placeCaretSoon(target, target.value);
    store[action]();
  }

  document.addEventListener("keydown", (event) => {
    if (event.altKey || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key === "z") perform(event, event.shiftKey ? "redo" : "undo");
    if (key === "y" && event.ctrlKey) perform(event, "redo");
  });
  // The browser's own menu, and shaking a phone.
  document.addEventListener("beforeinput", (event) => {
    if (event.inputType === "historyUndo") perform(event, "undo");
    if (event.inputType === "historyRedo") perform(event, "redo");
  });
}

/**
 * Setting a box's text sends its caret to the end; this brings it to what changed.
 * @param {HTMLTextAreaElement} box
 * @param {string} before
 */
function placeCaretSoon(box, before) {
  setTimeout(() => {
    if (box.value === before || box.selectionStart < box.value.length) return;
    const { from, inserted } = difference(before, box.value);
    box.setSelectionRange(from + inserted.length, from + inserted.length);
  });
}
