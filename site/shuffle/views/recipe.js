// The way to a verdict for code in a language that Parlour cannot run.

import { html } from "lit-html";
import { manualLink } from "../../ui/manual.js";
import { copy } from "../../ui/transfer.js";

/** @param {import("../types.js").Recipe} recipe */
export function recipeView({ sentence, steps, code, command }) {
  const toFile = `${command} > deals.log`;
  return html`
    <div class="note stack tight" role="alert" data-testid="problem">
      <p><b>${sentence}</b></p>
      <p>${steps}</p>
      <pre tabindex="0" role="group" aria-label="The lines" data-testid="recipe">${code}</pre>
      <p class="no-print"><button class="primary" @click=${() => copy(code)}>Copy the lines</button></p>
      <p>Then run this, and drop <code>deals.log</code> on this page:</p>
      <pre tabindex="0" role="group" aria-label="The command">${toFile}</pre>
      <p class="row no-print">
        <button @click=${() => copy(toFile)}>Copy the command</button>${manualLink("recipe")}
      </p>
    </div>`;
}
