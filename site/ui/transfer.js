// Getting things in and out: the clipboard, downloads, picked and dropped files.

import { html } from "lit-html";
import { toast } from "./feedback.js";

/**
 * @param {string} text
 * @param {string} [confirmation]
 */
export async function copy(text, confirmation = "Copied.") {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    toast("The browser did not allow copying. Select the text and copy it by hand.");
  }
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
    if (target.files?.[0]) onFile(target.files[0]);
    // So that picking the same file again, once it is corrected, is a change.
    target.value = "";
  };
  return html`
    <label class="button">${label}<input class="sr-only" type="file" @change=${picked} /></label>`;
}

/**
 * Lets a file be dropped anywhere on the page while `root` is shown.
 * @param {HTMLElement} root
 * @param {(file: File) => void} onFile
 */
export function acceptDrops(root, onFile) {
  /** @param {DragEvent} event */
  const handle = (event) => {
    if (!root.isConnected || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    const { files } = event.dataTransfer;
    if (files.length === 1) onFile(files[0]);
    else toast("Drop one file at a time.");
  };
  document.addEventListener("dragover", handle);
  document.addEventListener("dragleave", handle);
  document.addEventListener("drop", handle);
}
