// The faulty line, and the edit that is proved to mend it.

import { html, nothing } from "lit-html";
import { applyFix } from "../edits.js";
import { withCode } from "./reading.js";

/** @type {Record<string, string | undefined>} */
const CHANGES = { "+": "added", "-": "removed" };

/** @param {import("../side.js").Side} side */
export function repairView(side) {
  const { fault, fix, advice, gives, diff = [] } = side.report ?? {};
  const advised = advice ? html`<p>${withCode(advice)}</p>` : nothing;
  if (!fault) return advised;
  return html`
    <div class="repair stack tight">
      <p data-testid="fault" data-line=${fault.line}><b>Line ${fault.line}.</b> ${withCode(fault.reason)}</p>
      ${
        fix
          ? html`
            <pre class="diff" tabindex="0" role="group" aria-label="The fix, as a diff"
              >${diff.slice(1).map(lineView)}</pre>
            <p class="row no-print">
              <button class=${side.code ? "primary" : ""} @click=${() => applyFix(side, fix)}>Apply the fix</button>
              <span class="hint">With it, ${gives === "order" ? "every order is proved equally likely" : "the draw is proved fair"}.</span>
            </p>`
          : advised
      }
    </div>`;
}

/** @param {string} line of a unified diff */
const lineView = (line) =>
  html`<span class=${CHANGES[line[0]] ?? ""}>${line.startsWith("@@") ? "⋯" : line}\n</span>`;
