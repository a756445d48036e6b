// Transforms as index tables, to paste into a program.

import { html } from "lit-html";
import { Answer } from "../runtime/answer.js";
import { python } from "../runtime/python.js";
import { segmented } from "../ui/controls.js";
import { answerView } from "../ui/feedback.js";
import { copy, download } from "../ui/transfer.js";

const MOST_SHOWN = 30_000;
/** @type {[string, string][]} */
const SCOPES = [
  ["one", "This transform"],
  ["all", "All 12"],
];
/** @type {[string, string][]} */
const LANGUAGES = [
  ["json", "JSON"],
  ["python", "Python"],
];

/** Asks only while it is open, and only when the size or the transform has changed. */
export class TablesPanel {
  #choices = { scope: "one", language: "json", isOpen: false };
  #asked = "";
  #draw;
  /** @type {Answer<string>} */
  #answer;

  /** @param {() => void} draw */
  constructor(draw) {
    this.#draw = draw;
    this.#answer = new Answer(draw);
  }

  /** @param {import("./types.js").View | undefined} view */
  follow(view) {
    const { scope, language, isOpen } = this.#choices;
    const args = {
      size: view?.size,
      language,
      transform: scope === "one" ? view?.transform : null,
    };
    const question = view && isOpen ? JSON.stringify(args) : "";
    if (question === this.#asked) return;
    this.#asked = question;
    if (question) this.#answer.ask((options) => python.call("board.table", args, options));
    else this.#answer.show(undefined);
  }

  view() {
    const { scope, language } = this.#choices;
    const choose = (/** @type {object} */ change) => {
      Object.assign(this.#choices, change);
      this.#draw();
    };
    const toggled = (/** @type {Event & {target: HTMLDetailsElement}} */ { target }) =>
      choose({ isOpen: target.open });
    const name = language === "json" ? "star-tables.json" : "star_tables.py";
    const tableView = (/** @type {string} */ text) => html`
      <pre class="code" data-testid="tables" tabindex="0" role="region" aria-label="Index tables">${
        text.length > MOST_SHOWN
          ? `${text.slice(0, MOST_SHOWN)}\n… Copy or save to get the rest.`
          : text
      }</pre>
      <div class="row">
        <button @click=${() => copy(text)}>Copy tables</button>
        <button @click=${() => download(name, `${text}\n`, "text/plain")}>Save tables</button>
      </div>`;
    return html`
      <details class="card no-print" @toggle=${toggled}>
        <summary>Index tables for your program</summary>
        <div class="stack">
          <div class="row">
            ${segmented("Tables for", SCOPES, scope, (scope) => choose({ scope }))}
            ${segmented("Language", LANGUAGES, language, (language) => choose({ language }))}
          </div>
          ${answerView(this.#answer, tableView)}
        </div>
      </details>`;
  }
}
