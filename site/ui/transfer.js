// Getting things in and out: the clipboard, downloads, picked and dropped files.

import { html, render } from "lit-html";
import { toast } from "./feedback.js";

/** The event that hands the shell a file of exported work, wherever that was picked or dropped. */
export const WORK_FILE = "work-file";

/**
 * Safari allows this only within a click, so let no `await` come before it.
 * @param {string} text
 * @param {string} [confirmation]
 */
export async function copy(text, confirmation = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    showToCopy(text, confirmation);
  }
}

/**
 * Where the clipboard is refused or, as on plain http, missing.
 * @param {string} text
 * @param {string} confirmation
 */
function showToCopy(text, confirmation) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "card" });
  const select = () => dialog.querySelector("textarea")?.select();
  const copySelected = () => {
    select();
    if (!document.execCommand("copy")) return;
    dialog.close();
    toast(confirmation);
  };
  const view = html`
    <div class="stack">
      <label class="field"><span>The browser did not allow copying, so here it is</span>
        <textarea readonly rows="5" .value=${text}></textarea>
      </label>
      <div class="row">
        <button class="primary" @click=${copySelected}>Copy</button>
        <button @click=${() => dialog.close()}>Close</button>
      </div>
    </div>`;
  render(view, dialog);
  dialog.ariaLabel = "Copy by hand";
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
  select();
}

/**
 * @param {string} name
 * @param {BlobPart} content
 * @param {string} type a MIME type
 */
export function download(name, content, type) {
  // Without a byte-order mark, Excel reads a CSV file in the system's old encoding.
  const parts = type === "text/csv" ? ["\ufeff", content] : [content];
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} label
 * @param {(file: File) => void} onFile
 */
export function filePicker(label, onFile) {
  const picked = (/** @type {Event & {target: HTMLInputElement}} */ { target }) => {
    if (target.files?.[0]) deliver(target.files[0], target, onFile);
    // So that picking the same file again, once it is corrected, is a change.
    target.value = "";
  };
  return html`
    <label class="button">${label}<input class="sr-only" type="file" @change=${picked} /></label>`;
}

/**
 * Lets a file be dropped anywhere on the page while `root` is shown.
 * @param {HTMLElement} root
 * @param {(file: File, place: Element) => void} onFile
 */
export function acceptDrops(root, onFile) {
  /** @param {DragEvent} event */
  const handle = (event) => {
    if (!root.isConnected || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    const { files } = event.dataTransfer;
    const place =
      event.target instanceof Element && root.contains(event.target) ? event.target : root;
    if (files.length === 1) deliver(files[0], place, onFile);
    else toast("Drop one file at a time.");
  };
  document.addEventListener("dragover", handle);
  document.addEventListener("dragleave", handle);
  document.addEventListener("drop", handle);
}

/**
 * @param {File} file
 * @param {Element} place
 * @param {(file: File, place: Element) => void} onFile
 */
function deliver(file, place, onFile) {
  if (!file.name.endsWith(".parlour")) return onFile(file, place);
  place.dispatchEvent(new CustomEvent(WORK_FILE, { detail: file, bubbles: true }));
}
