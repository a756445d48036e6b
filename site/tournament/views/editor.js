// Building a strategy by tapping or by typing, kept in step. Chances and states are folded away.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { replyGrid, slotLabels, stateGrid } from "./strategy.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Strategy} Strategy */
/** @typedef {Event & {target: HTMLInputElement}} Edit */
/** @typedef {(strategy: string) => void} OnChange */

const MOST_STATES = 10;

/**
 * @param {Game} game
 * @param {string} typed the strategy, as it stands in the store
 * @param {import("../../runtime/answer.js").Answer<Strategy>} built
 * @param {OnChange} onChange
 */
export function strategyEditor(game, typed, built, onChange) {
  const moves = game.moves.map(({ letter }) => letter).join("");
  const value =
    built.value?.moves.map(({ letter }) => letter).join("") === moves ? built.value : undefined;
  // What is already tidy need not wait for Python, so quick changes build on each other.
  const tidy = (/** @type {string} */ shape) =>
    [typed, value?.strategy].find((text) => text && new RegExp(`^(${shape})$`).test(text));
  const current =
    tidy(
      `[${moves}]{${game.starter.length}}|([${moves}]\\d{${moves.length}})+|([\\d./]+%? ){4}[\\d./]+%?`,
    ) ?? "";
  const states = current.match(/[a-z]\d+/g);
  const chances = current.includes(" ") ? current.split(" ") : undefined;
  const label = states ? "States" : chances ? "Five chances" : game.letters;
  return html`
    ${states ? statesEditor(game, states, onChange) : repliesEditor(game, current, value, onChange)}
    <label class="field">
      <span>${label}</span>
      <input class="mono" spellcheck="false" autocapitalize="off" autocomplete="off"
        aria-invalid=${Boolean(built.problem)} .value=${live(typed)}
        @input=${(/** @type {Edit} */ { target }) => onChange(target.value)} />
    </label>
    <details>
      <summary>${moves.length === 2 ? "Chances, or a longer memory" : "A longer memory"}</summary>
      <div class="stack tight">
        ${value?.chances.length ? chancesEditor(game, chances, value, onChange) : nothing}
        <p class="hint">To remember more than the last round, a strategy moves between states. It starts in state 0.</p>
        <p>
          <button @click=${() => onChange(states ? game.starter : copying(moves))}>
            ${states ? "Start again with letters" : "Start again with states"}
          </button>
        </p>
      </div>
    </details>`;
}

/** @param {string} moves one state for each, which copies the opponent */
const copying = (moves) => [...moves].map((move) => move + "01234".slice(0, moves.length)).join("");

/**
 * @param {string} label
 * @param {[value: string, words: string][]} options
 * @param {string | undefined} chosen
 * @param {OnChange} onChoose
 * @param {boolean} [unused]
 */
const choice = (label, options, chosen, onChoose, unused) => html`
  <select class=${unused ? "unused" : ""} aria-label="${label}${unused ? " (never used)" : ""}"
    ?disabled=${!chosen} @change=${(/** @type {Edit} */ { target }) => onChoose(target.value)}>
    ${options.map(([value, words]) => html`<option value=${value} .selected=${live(value === chosen)}>${words}</option>`)}
  </select>`;

/**
 * @param {Game} game
 * @returns {[string, string][]}
 */
const moveOptions = ({ moves }) =>
  moves.map(({ letter, name }) => [letter, isRoomy(moves) ? name : letter.toUpperCase()]);

/** @param {Game["moves"]} moves whether their names fit a phone */
const isRoomy = (moves) => moves.length <= 3;

/**
 * @param {Game} game
 * @param {string} current letters or chances; nothing while what is typed is no strategy
 * @param {Strategy | undefined} value
 * @param {OnChange} onChange
 */
function repliesEditor(game, current, value, onChange) {
  const gap = current.includes(" ") ? " " : "";
  const [parts, labels, [first, second]] = [current.split(gap), slotLabels(game.moves), game.moves];
  const cell = (/** @type {number} */ at) => {
    const sure = /** @type {[string, string][]} */ ([
      ["1", first.name],
      ["0", second.name],
    ]);
    const options = gap ? sure : moveOptions(game);
    if (gap && !/^[01]$/.test(parts[at]))
      options.push([parts[at], `${value?.chances[at]?.[1]}% ${first.letter.toUpperCase()}`]);
    const unused = value?.spelling === "letters" && value.behaviour[at] !== value.strategy[at];
    return choice(
      labels[at],
      options,
      parts[at],
      (part) => onChange(parts.with(at, part).join(gap)),
      unused,
    );
  };
  return html`
    ${replyGrid(game.moves, cell, isRoomy(game.moves))}
    ${isRoomy(game.moves) ? nothing : html`<p class="hint">${game.moves.map(({ letter, name }) => `${letter.toUpperCase()} is ${name}`).join(", ")}. The row is my last move, and the column theirs.</p>`}
    <p class="hint" ?hidden=${value?.behaviour === value?.strategy}>A grey choice is never used, since the strategy never makes that row's move.</p>`;
}

/**
 * @param {Game} game
 * @param {string[] | undefined} typed
 * @param {Strategy} value
 * @param {OnChange} onChange
 */
function chancesEditor({ moves }, typed, { chances }, onChange) {
  const parts = typed ?? chances.map(([spelt]) => spelt);
  const slid = (/** @type {number} */ at, /** @type {Edit} */ { target }) =>
    onChange(parts.with(at, `${Number(target.value) / 100}`).join(" "));
  const rounds = [
    "in the first round",
    ...moves.flatMap((own) =>
      moves.map((other) => `when I ${own.played} and they ${other.played}`),
    ),
  ];
  return chances.map(
    ([, percent], at) => html`
      <label class="field">
        <span>${percent}% ${moves[0].name}, ${rounds[at]}</span>
        <input type="range" .value=${`${percent}`} @input=${(/** @type {Edit} */ event) => slid(at, event)} />
      </label>`,
  );
}

/**
 * @param {Game} game
 * @param {string[]} states
 * @param {OnChange} onChange
 */
function statesEditor(game, states, onChange) {
  const { moves } = game;
  const last = states.length - 1;
  /** @type {[string, string][]} */
  const numbers = states.map((_, state) => [`${state}`, `${state}`]);
  /** @type {(state: number, place: number) => unknown} */
  const cell = (state, place) =>
    choice(
      place ? `After state ${state}, if they ${moves[place - 1].played}` : `Move of state ${state}`,
      place ? numbers : moveOptions(game),
      states[state][place],
      (part) =>
        onChange(states.with(state, [...states[state]].with(place, part).join("")).join("")),
    );
  const add = () => onChange(states.join("") + moves[0].letter + "0".repeat(moves.length));
  const remove = () => onChange(states.slice(0, last).join("").replaceAll(`${last}`, "0"));
  return html`
    ${stateGrid(moves, states, cell, isRoomy(moves))}
    <div class="row">
      <button class="quiet" ?disabled=${states.length >= MOST_STATES} @click=${add}>Add a state</button>
      <button class="quiet" ?disabled=${last === 0} @click=${remove}>Remove the last</button>
    </div>`;
}
