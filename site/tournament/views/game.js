// The choice of game, and folded under it: its table, how a match ends, and the house players.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { checkbox, numberField, selectField } from "../../ui/controls.js";

/** @typedef {import("../lab.js").Lab} Lab */
/** @typedef {import("../types.js").Game} Game */
/** @typedef {{names: string[], payoffs: string[][]}} Table */

const OWN = "own";
const MOST_MOVES = 5;
/** @type {Table & {text: string} | undefined} as it was typed, which may not be a game yet */
let draft;

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Lab} lab */
export function gameView(lab) {
  const { rounds, mistakes, goesOn, game } = lab.state;
  /** @type {[string, string][]} */
  const options = Object.values(lab.games).map(({ key, title }) => [key, capital(title)]);
  const choose = (/** @type {string} */ key) => {
    if (key !== OWN) return lab.chooseGame(key);
    /** @type {HTMLDetailsElement} */ (document.getElementById("rules")).open = true;
    if (lab.game) edit(lab, tableOf(lab.game));
  };
  return html`
    <div class="stack tight game">
      <div class="row">
        ${selectField("Game", [...options, [OWN, "Your own table"]], lab.isPreset ? game : OWN, choose)}
        <fieldset ?disabled=${Boolean(goesOn)}>${numberField("Rounds", rounds, (rounds) => lab.set({ rounds }))}</fieldset>
        ${numberField("Mistakes (%)", mistakes, (mistakes) => lab.set({ mistakes }), "decimal")}
      </div>
      <details id="rules">
        <summary>The rules, and house players</summary>
        <div class="stack">${rulesView(lab)}</div>
      </details>
    </div>`;
}

/** @param {Lab} lab */
function rulesView(lab) {
  const { game, state } = lab;
  const table = draft?.text === state.game ? draft : game && tableOf(game);
  const retyped = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
    lab.set({ game: target.value });
  return html`
    <div class="stack tight">
      ${table ? tableEditor(lab, table) : html`<input aria-label="The table" .value=${live(state.game)} @input=${retyped} />`}
      <p class="hint">
        ${game?.spelling} It can also be up to ten states${game?.moves.length === 2 ? ", or five chances" : ""}: see <i>Build a strategy</i>.
      </p>
      <p class="hint">
        A mistake shows another move than was meant. Wherever chance comes in, scores are the exact
        averages over all that could happen.
      </p>
    </div>
    <div class="stack tight">
      ${numberField("Chance of going on (%)", state.goesOn, (goesOn) => lab.set({ goesOn }), "decimal")}
      <p class="hint">With this a match has no fixed length, so nobody knows which round is the last.</p>
      ${checkbox("Each entrant also plays itself", state.selfPlay === "1", (isOn) => lab.set({ selfPlay: isOn ? "1" : "" }))}
    </div>
    ${game ? houseView(lab, game) : nothing}`;
}

/** @param {Game} game */
const tableOf = ({ moves, payoffs }) => ({ names: moves.map(({ name }) => name), payoffs });

/**
 * @param {Lab} lab
 * @param {Table} table
 */
function edit(lab, { names, payoffs }) {
  const rows = payoffs.map((row) => row.map((cell) => cell.replace(/\s/g, "") || "?").join(" "));
  draft = { names, payoffs, text: `${names.join(",")}: ${rows.join("; ")}` };
  lab.set({ game: draft.text });
}

/**
 * @param {Lab} lab
 * @param {Table} table
 */
function tableEditor(lab, { names, payoffs }) {
  /** @type {(label: string, value: string, change: (typed: string) => Partial<Table>) => unknown} */
  const box = (label, value, change) => {
    const typed = (/** @type {Event & {target: HTMLInputElement}} */ { target }) =>
      edit(lab, { names, payoffs, ...change(target.value) });
    return html`<input aria-label=${label} maxlength="20" autocomplete="off" autocapitalize="off"
      spellcheck="false" .value=${live(value)} @input=${typed} />`;
  };
  const resize = (/** @type {number} */ length) => {
    const places = [...Array(length).keys()];
    edit(lab, {
      names: places.map((at) => names[at] ?? `move ${at + 1}`),
      payoffs: places.map((i) => places.map((j) => payoffs[i]?.[j] ?? "0")),
    });
  };
  return html`
    <table class="payoffs editing">
      <caption>My points when I play the row, and they play the column</caption>
      <tr><td></td>${names.map((name) => html`<th scope="col" title=${name}>${name || "?"}</th>`)}</tr>
      ${payoffs.map(
        (row, i) => html`
          <tr>
            <th scope="row">${box(`Move ${i + 1}`, names[i], (name) => ({ names: names.with(i, name) }))}</th>
            ${row.map(
              (cell, j) =>
                html`<td>${box(`${names[i]} against ${names[j]}`, cell, (typed) => ({ payoffs: payoffs.with(i, row.with(j, typed)) }))}</td>`,
            )}
          </tr>`,
      )}
    </table>
    <div class="row">
      <button class="quiet" ?disabled=${names.length >= MOST_MOVES} @click=${() => resize(names.length + 1)}>Add a move</button>
      <button class="quiet" ?disabled=${names.length <= 2} @click=${() => resize(names.length - 1)}>Remove the last</button>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {Game} game
 */
function houseView(lab, game) {
  const known = game.classics.map(({ key }) => key);
  const chosen = lab.state.house === "all" ? known : lab.state.house.split(",").filter(Boolean);
  const strays = chosen.filter((key) => !known.includes(key));
  const classics = [
    ...game.classics,
    ...strays.map((key) => ({ key, name: key, source: "not a classic of this table" })),
  ];
  /** @type {(key: string, isOn: boolean) => void} */
  const tick = (key, isOn) =>
    lab.set({ house: (isOn ? [...chosen, key] : chosen.filter((each) => each !== key)).join() });
  return html`
    <div class="house" role="group" aria-labelledby="house-title">
      <h3 id="house-title">House players</h3>
      ${classics.map(
        ({ key, name, source }) => html`
          <div>
            ${checkbox(name, chosen.includes(key), (isOn) => tick(key, isOn))}
            <span class="hint">${source}</span>
          </div>`,
      )}
    </div>`;
}

/**
 * What a round pays, for pupils.
 * @param {Game} game
 */
export function scoringView({ scoring, moves, payoffs }) {
  if (scoring) return html`<p>${scoring}</p>`;
  return html`
    <table class="payoffs" data-testid="payoffs">
      <tr><td>Points</td>${moves.map(({ name }) => html`<th scope="col">They: ${name}</th>`)}</tr>
      ${payoffs.map(
        (row, i) => html`
          <tr>
            <th scope="row">I: ${moves[i].name}</th>
            ${row.map((mine, j) => html`<td>me <b>${mine}</b>, them ${payoffs[j][i]}</td>`)}
          </tr>`,
      )}
    </table>`;
}
