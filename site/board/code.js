// Code that applies the transform to the user's own layout, to paste into a program.

import { html, nothing } from "lit-html";
import { segmented } from "../ui/controls.js";
import { answerView } from "../ui/feedback.js";
import { copy, download } from "../ui/transfer.js";
import { codeField, foldView } from "./parts.js";

/** @typedef {import("./lab.js").Lab} Lab */

const MOST_SHOWN = 30_000;
/** @type {[string, string][]} */
const LANGUAGES = [
  ["python", "Python"],
  ["javascript", "JavaScript"],
  ["json", "All tables, as JSON"],
];
/** @type {Record<string, string>} */
const FILES = { python: "transform.py", javascript: "transform.js", json: "star-tables.json" };

/** @param {Lab} lab */
export function codeView(lab) {
  const { language, directions } = lab.question;
  const textView = (/** @type {string} */ text) => html`
    <div class="row">
      <button @click=${() => copy(text)}>Copy code</button>
      <button @click=${() => download(FILES[language], `${text}\n`, "text/plain")}>Save code</button>
    </div>
    <pre class="code" data-testid="tables" tabindex="0" role="region" aria-label="Code">${
      text.length > MOST_SHOWN
        ? `${text.slice(0, MOST_SHOWN)}\n… Copy or save to get the rest.`
        : text
    }</pre>`;
  const order = (/** @type {string} */ directions) => lab.change({ directions });
  const content = () => html`
    <div class="stack">
      <p class="hint prose">
        It does this turn or mirror to boards laid out like yours, and to their moves. It needs no library.
      </p>
      <div class="row">
        ${segmented("Language", LANGUAGES, language, (language) => lab.change({ language }))}
        ${language === "json" ? nothing : codeField("Your order of directions", directions, order, "E SE SW W NW NE")}
      </div>
      ${lab.answer.problem ? html`<p class="waiting">There is no code until the input is put right.</p>` : answerView(lab.code, textView)}
    </div>`;
  return foldView(lab, "code", "Code for your program", content);
}
