// What stands beside every tool's title: Undo, Redo, and the list of saved work.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { reasonOf } from "../runtime/problem.js";
import { toast } from "../ui/feedback.js";
import { download } from "../ui/transfer.js";
import { element } from "./dom.js";
import { filesIn, isFile, isTooLarge, MOST_KEPT_MB } from "./files.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {import("./store.js").Work} Work */

const LONGEST_PREVIEW = 160;
// A phone's list shows no more of a title than this.
const SURELY_SEEN = 20;
const FAILURES = {
  blocked: "This browser has blocked storage, so your work is not being saved.",
  full: "This browser's storage is full, so your work is not being saved.",
};

/** @type {Intl.DateTimeFormat | undefined} made when the list first opens: it loads locale data */
let dates;

export class WorkBar {
  /** @type {string | undefined} the id of the work whose name is being typed */
  #renaming;
  #export;
  #store;
  #draw;

  /**
   * @param {Store} store
   * @param {() => void} draw
   * @param {(work: Work) => Promise<{name: string, content: Blob}>} asFile
   */
  constructor(store, draw, asFile) {
    this.#export = asFile;
    this.#store = store;
    this.#draw = draw;
    document.addEventListener("pointerdown", ({ target }) => {
      const list = document.querySelector(".work-bar details");
      if (target instanceof Node && !list?.contains(target)) list?.removeAttribute("open");
    });
  }

  view() {
    const store = this.#store;
    const { saved } = store;
    const numbers = numbersOfLookalikes(store);
    return html`
      <div class="work-bar no-print">
        <button class="quiet" aria-disabled=${!store.canUndo} @click=${() => store.undo()}>Undo</button>
        <button class="quiet" aria-disabled=${!store.canRedo} @click=${() => store.redo()}>Redo</button>
        <details data-testid="saved" @keydown=${closeOnEscape} @toggle=${() => this.#showDates()}>
          <summary>Saved work${saved.length > 0 ? ` (${saved.length})` : ""}</summary>
          <div class="card stack tight">
            <p class="hint">What you type or open is saved in this browser, and nowhere else.</p>
            <ul>${repeat(
              saved,
              ({ id }) => id,
              (work) => this.#itemView(work, numbers.get(work.id)),
            )}</ul>
            <p><button @click=${this.#opener(undefined)}>Back to the example</button></p>
          </div>
        </details>
      </div>
      ${this.#warnings().map((words) => html`<p class="note unsaved no-print" role="status">${words}</p>`)}`;
  }

  #showDates() {
    dates ??= new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    this.#draw();
  }

  #warnings() {
    const { failure, state } = this.#store;
    if (failure) return [`${FAILURES[failure]} Export it from Saved work before you leave.`];
    return filesIn(state)
      .filter(isTooLarge)
      .map(
        ({ name }) =>
          `“${name}” is too large to keep (over ${MOST_KEPT_MB} MB): you will have to open it again next time.`,
      );
  }

  /**
   * @param {Work} work
   * @param {number} [number]
   */
  #itemView(work, number) {
    const store = this.#store;
    const preview = previewOf(store, work);
    const save = () =>
      this.#export(work).then(
        ({ name, content }) => download(name, content, "application/octet-stream"),
        (error) => toast(reasonOf(error)),
      );
    const remove = async (/** @type {Event & {target: Element}} */ { target }) => {
      target.closest("details")?.querySelector("summary")?.focus();
      await store.remove(work.id);
      toast("Deleted. Undo brings it back.");
    };
    return html`
      <li aria-current=${work.id === store.work.id}>
        ${
          this.#renaming === work.id
            ? this.#nameField(work)
            : html`<button class="title" @click=${this.#opener(work.id)}>
                ${work.picture ? html`<img src=${work.picture} alt="" />` : nothing}
                <b><span>${work.name ?? preview}</span>${number ? html` <span>(${number})</span>` : nothing}</b>
                ${work.name ? html`<span class="hint">${preview}</span>` : nothing}
              </button>`
        }
        <div class="row">
          <span class="hint">${dates?.format(work.edited)}</span>
          <button class="quiet" @click=${() => this.#rename(work.id)}>Rename</button>
          <button class="quiet" @click=${save}>Export</button>
          <button class="quiet" @click=${remove}>Delete</button>
        </div>
      </li>`;
  }

  /** @param {Work} work */
  #nameField({ id, name }) {
    /** @typedef {{target: HTMLInputElement}} Field */
    const done = (/** @type {Field} */ { target }) => {
      if (this.#renaming !== id) return;
      this.#store.label(id, { name: target.value.trim() || undefined });
      this.#rename(undefined);
    };
    const pressed = (/** @type {KeyboardEvent & Field} */ event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      if (event.key === "Escape") event.target.value = name ?? "";
      event.stopPropagation();
      event.preventDefault();
      event.target.closest("li")?.querySelector("button")?.focus();
    };
    return html`<input aria-label="New name" maxlength="80" .value=${name ?? ""} @blur=${done} @keydown=${pressed} />`;
  }

  /** @param {string | undefined} id */
  #rename(id) {
    this.#renaming = id;
    this.#draw();
    if (id) setTimeout(() => element(".work-bar input").focus());
  }

  /** @param {string | undefined} id */
  #opener(id) {
    return (/** @type {Event & {target: Element}} */ { target }) => {
      fold(target);
      this.#store.reopen(id);
    };
  }
}

/**
 * Numbers work whose titles begin alike, oldest first.
 * @param {Store} store
 * @returns {Map<string, number>} by id
 */
function numbersOfLookalikes(store) {
  /** @type {Map<string, string[]>} */
  const alike = new Map();
  const byAge = store.saved.sort((a, b) => (a.made ?? 0) - (b.made ?? 0) || (a.id < b.id ? -1 : 1));
  for (const work of byAge) {
    const start = (work.name ?? previewOf(store, work)).slice(0, SURELY_SEEN);
    alike.set(start, [...(alike.get(start) ?? []), work.id]);
  }
  const groups = [...alike.values()].filter((ids) => ids.length > 1);
  return new Map(groups.flatMap((ids) => ids.map((id, at) => [id, at + 1])));
}

/**
 * What the page made of it, or else the first lines of its input, or its file's name.
 * @param {Store} store
 * @param {Work} work
 */
function previewOf(store, { preview, state }) {
  if (preview) return preview;
  const inputs = store.inputsOf(state).map((key) => state[key]);
  const texts = inputs.map((input) => (isFile(input) ? input.name : input));
  const start = texts.filter((text) => typeof text === "string").map((t) => t.slice(0, 4000));
  return start.join(" ").replace(/\s+/g, " ").trim().slice(0, LONGEST_PREVIEW) || "Untitled";
}

/** @param {KeyboardEvent & {target: Element}} event */
const closeOnEscape = ({ key, target }) => key === "Escape" && fold(target);

/** @param {Element} inside */
function fold(inside) {
  const list = inside.closest("details");
  list?.removeAttribute("open");
  list?.querySelector("summary")?.focus();
}
