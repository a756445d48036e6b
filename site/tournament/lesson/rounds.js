// A contest of several rounds: moving between them, and the running totals.

import { html, nothing } from "lit-html";
import { Answer } from "../../runtime/answer.js";
import { python } from "../../runtime/python.js";
import { checkbox } from "../../ui/controls.js";
import { answerView, toast } from "../../ui/feedback.js";
import { download } from "../../ui/transfer.js";
import { sourceOf } from "../source.js";
import { isUnsettled, linked, MOST_ROUNDS, settingsOf } from "../state.js";
import { focusSoon } from "../views/parts.js";

/** @typedef {import("../state.js").Round} Round */
/** @typedef {import("../types.js").Totals} Totals */

export class Rounds {
  /** @type {Answer<Totals>} */
  totals;
  #lab;
  #asked = "";

  /** @param {import("../lab.js").Lab} lab */
  constructor(lab) {
    this.#lab = lab;
    this.totals = new Answer(lab.draw);
  }

  get shown() {
    return this.#lab.state.before.length;
  }

  get count() {
    return this.shown + 1 + this.#lab.state.after.length;
  }

  /** The contest and the round on show, as far as they have a name. */
  get title() {
    const { contest } = this.#lab.state;
    const round = `${contest ? ", round" : "Round"} ${this.shown + 1}`;
    return contest + (this.count > 1 ? round : "");
  }

  /** A round that is left before it is played would be missing from the totals. */
  get isBusy() {
    return this.#lab.session.overview.busy;
  }

  get byName() {
    return this.#lab.state.byName === "1";
  }

  set byName(isOn) {
    this.#lab.set({ byName: isOn ? "1" : "" });
  }

  /** Pupils who open the results are shown the teacher's choice, and do not make their own. */
  get isTeachers() {
    return this.#lab.state.page === "contest";
  }

  get canAdd() {
    return !this.isBusy && this.count < MOST_ROUNDS && Boolean(this.#lab.list?.entries);
  }

  update() {
    if (this.isBusy) return;
    const request = this.#request(this.count > 1 ? this.count : 0);
    if (JSON.stringify(request) === this.#asked) return;
    this.#asked = JSON.stringify(request);
    if (request.rounds.length === 0) this.totals.show(undefined);
    else this.totals.ask((options) => python.call("tournament.totals", request, options));
  }

  restart() {
    this.#asked = "";
  }

  add() {
    const { state } = this.#lab;
    const all = [...this.#all(), { text: "", admitted: state.admitted, ...settingsOf(state) }];
    this.#turnTo(all, all.length - 1);
    toast(`Round ${all.length} has begun. Collect its entries as before.`);
    focusSoon("#entries");
  }

  remove() {
    const { shown } = this;
    this.#turnTo(this.#all().toSpliced(shown, 1), Math.max(0, shown - 1));
    toast(`Round ${shown + 1} was removed. Undo brings it back.`);
  }

  /** @param {import("../../runtime/channel.js").CallOptions} options */
  async totalsSoFar(options) {
    const request = this.#request(this.shown + 1);
    if (request.rounds.length > 1) return python.call("tournament.totals", request, options);
  }

  /** @param {number} index */
  show(index) {
    this.#turnTo(this.#all(), index);
  }

  /** @param {"csv" | "json"} form */
  async save(form) {
    const bytes = await python.call("tournament.exportTotals", { ...this.#request(), form });
    download(`totals.${form}`, bytes, form === "csv" ? "text/csv" : "application/json");
  }

  /** @returns {Round[]} */
  #all() {
    const { state, session, list } = this.#lab;
    const shown = {
      ...sourceOf(state),
      ...settingsOf(state),
      list: session.overview.value && list,
    };
    return [...state.before, shown, ...state.after];
  }

  /** Only a round that is still empty is passed over. Python refuses one that has no result. */
  #request(count = this.count) {
    const rounds = this.#all()
      .slice(0, count)
      .flatMap((round, at) =>
        round.list || isUnsettled(round) ? [{ ...linked(round), title: `Round ${at + 1}` }] : [],
      );
    return { rounds, by_name: this.byName };
  }

  /**
   * @param {Round[]} all
   * @param {number} index
   */
  #turnTo(all, index) {
    const [before, after] = [all.slice(0, index), all.slice(index + 1)];
    this.#lab.store.set(
      { ...sourceOf(all[index]), ...settingsOf(all[index]), before, after, formerly: undefined },
      "step",
    );
  }
}

/** @param {Rounds} rounds */
export function totalsView(rounds) {
  if (rounds.count === 1) return undefined;
  return html`
    <section class="card stack" aria-labelledby="totals-title">
      <h2 id="totals-title">Running totals</h2>
      ${answerView(rounds.totals, (totals) => tableView(rounds, totals))}
    </section>`;
}

/**
 * @param {Rounds} rounds
 * @param {Totals} totals
 */
function tableView(rounds, { sentence, titles, rows, notes, hasMoved }) {
  const matchByName = (/** @type {boolean} */ isOn) => {
    rounds.byName = isOn;
  };
  return html`
    <p><strong>${sentence}</strong></p>
    <div class="scroll" tabindex="0" role="region" aria-label="Totals by pupil">
      <table class="totals" data-testid="totals">
        <thead>
          <tr>
            <th class="figure">Rank</th><th>Entrant</th>
            ${titles.map((title) => html`<th class="figure">${title}</th>`)}
            <th class="figure">Total</th>
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            ({ rank, name, points, total }) => html`
              <tr>
                <td class="figure">${rank}</td><th scope="row">${name}</th>
                ${points.map((each) => html`<td class="figure">${each ?? "–"}</td>`)}
                <td class="figure"><b>${total}</b></td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${notes.length > 0 ? html`<p class="note">${notes.join(" ")}</p>` : nothing}
    <div class="row no-print">
      ${hasMoved && rounds.isTeachers ? checkbox("The same name on a new device is the same pupil", rounds.byName, matchByName) : nothing}
      <button @click=${() => rounds.save("csv")}>Save totals as CSV</button>
      <button @click=${() => rounds.save("json")}>Save totals as JSON</button>
    </div>`;
}
