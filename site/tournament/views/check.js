// Every row of the entries, good or bad, to be mended or left out where it stands.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import { checkbox, segmented } from "../../ui/controls.js";
import { count, problemView } from "../../ui/feedback.js";
import { ROWS_CHECKED } from "../questions.js";
import { selectLine } from "./entries.js";
import { focusSoon } from "./parts.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../types.js").Entry} Entry */

/** @type {[string, string][]} */
const FILTERS = [
  ["", "All"],
  ["problems", "Problems"],
  ["leftOut", "Left out"],
];

/** @param {Lab} lab */
export function checkView(lab) {
  const { questions, session, state } = lab;
  const [table, counts] = [questions.table.value, session.latestIntake?.counts];
  if (!table || !counts) return problemView(questions.table.problem);
  const show = (/** @type {Partial<typeof questions.checked>} */ part) => {
    Object.assign(questions.checked, part);
    questions.askTable();
    lab.draw();
  };
  const canSkip = counts.problems > 0 || counts.unfinished > 0 || state.skipBad;
  const skip = checkbox(
    "Leave out every bad or unfinished row",
    Boolean(state.skipBad),
    (skipBad) => lab.set({ skipBad }),
  );
  return html`
    <section class="card stack check" aria-labelledby="check-title">
      <div class="row spread">
        <h2 id="check-title">Check the entrants</h2>
        ${counts.rows > ROWS_CHECKED || questions.checked.only ? segmented("Rows shown", FILTERS, questions.checked.only, (only) => show({ only, start: 0 })) : nothing}
      </div>
      ${canSkip ? skip : nothing}
      <table data-testid="entrants">
        <thead><tr><th class="figure">Line</th><th>Name</th><th>Strategy</th><th><span class="sr-only">Actions</span></th></tr></thead>
        <tbody>${repeat(
          table.rows,
          ({ id }) => id,
          (row) => rowView(lab, row),
        )}</tbody>
      </table>
      ${table.total > ROWS_CHECKED ? pager(table, (start) => show({ start })) : nothing}
    </section>`;
}

/**
 * @param {Lab} lab
 * @param {Entry} row
 */
function rowView(lab, row) {
  const { mends = {}, leftOut = [] } = lab.state;
  const { id, line, name, problem } = row;
  const isChosenOut = leftOut.includes(id);
  const isOut = isChosenOut || (row.leftOut !== "" && row.leftOut !== "chosen");
  const isEdited = lab.questions.editing === id;
  const who = name || (line ? `line ${line}` : "this entry");
  // The tab is set too, or mending the last problem would take the table away in mid-word.
  const mend = (/** @type {typeof mends[string]} */ change) =>
    lab.set({ mends: { ...mends, [id]: { ...mends[id], ...change } }, view: "entrants" });
  /** @type {(part: "name" | "strategy", written: string) => unknown} */
  const field = (part, written) => {
    const typed = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
      mend({ [part]: target.value });
    return html`<input class=${part === "strategy" ? "mono" : ""} spellcheck="false" autocapitalize="off" autocomplete="off"
      aria-label=${part === "name" ? `Name of ${who}` : `Strategy of ${who}`} aria-invalid=${Boolean(problem) && part === "strategy"}
      .value=${live(mends[id]?.[part] ?? written)} @input=${typed} />`;
  };
  const toggle = () =>
    lab.set({ leftOut: isChosenOut ? leftOut.filter((each) => each !== id) : [...leftOut, id] });
  const edit = () => {
    lab.questions.editing = id;
    lab.draw();
    focusSoon('.check [aria-label^="Name of"]');
  };
  const isConfirmed = Boolean(mends[id]?.confirmed);
  const confirm = () => mend({ confirmed: isConfirmed ? undefined : "yes" });
  const isBad = Boolean(problem) && !isOut;
  const said = [problem, isOut && `Left out: ${row.why}`, row.remark].filter(Boolean).join(" · ");
  return html`
    <tr class=${isOut ? "out" : isBad ? "bad" : ""}>
      <td class="figure">${lineView(lab, row)}</td>
      <th scope="row">
        ${isEdited ? field("name", name) : html`<span class="who">${name}</span>`}
        ${said ? html`<p class="said">${said}</p>` : nothing}
      </th>
      <td>${isEdited || (problem && !row.isInDoubt) || mends[id]?.strategy !== undefined ? field("strategy", row.written) : html`<code>${row.strategy || row.written}</code>`}</td>
      <td class="actions">
        ${
          (row.isInDoubt || isConfirmed) && !isOut
            ? html`<button aria-label="Confirm ${who}" aria-pressed=${isConfirmed} @click=${confirm}>Confirm${isConfirmed ? "ed" : ""}</button>`
            : nothing
        }
        ${isEdited ? nothing : html`<button class="quiet" aria-label="Edit ${who}" @click=${edit}>Edit</button>`}
        ${
          isOut && !isChosenOut
            ? nothing
            : html`<button class=${isBad ? "" : "quiet"} aria-label="${isChosenOut ? "Put back" : "Leave out"} ${who}"
                @click=${toggle}>${isChosenOut ? "Put back" : "Leave out"}</button>`
        }
      </td>
    </tr>`;
}

/**
 * The text box has no line numbers, so a bad row's number leads to its line.
 * @param {Lab} lab
 * @param {Entry} row
 */
function lineView(lab, { line, late, problem }) {
  if (late) return html`<span class="badge">late</span>`;
  if (!line || !problem || !lab.text) return line && count(line);
  return html`<button class="quiet" aria-label="Go to line ${line}" @click=${() => selectLine(line)}>${line}</button>`;
}

/**
 * @param {import("../types.js").Table} table
 * @param {(start: number) => void} go
 */
function pager({ start, total, rows }, go) {
  return html`
    <div class="row">
      <button ?disabled=${start === 0} @click=${() => go(start - ROWS_CHECKED)}>Previous</button>
      <button ?disabled=${start + rows.length >= total} @click=${() => go(start + ROWS_CHECKED)}>Next</button>
      <span class="hint">Rows ${count(start + 1)} to ${count(start + rows.length)} of ${count(total)}</span>
    </div>`;
}
