// The reveal's slides: a title, the places from last to first, then the top two's match,
// and last the overall winner.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { count } from "../../ui/feedback.js";

/** @typedef {import("../types.js").Reveal} Reveal */

const PLACES_RECALLED = 3;
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {Reveal} reveal */
export const slideCount = ({ places, match }) => 3 + places.length + match.rounds.length;

/**
 * @param {string} title the contest and its round
 * @param {Reveal} reveal
 * @param {number} slide
 */
export function slideView(title, reveal, slide) {
  if (slide > 0) return html`<p class="caption">${title}</p>${laterSlide(reveal, slide)}`;
  return html`
    <h2 class="huge" style="--length: ${title.length + 4}">${title || "The results"}</h2>
    <p class="muted">From last place to first. Press → to begin.</p>`;
}

/**
 * @param {Reveal} reveal
 * @param {number} slide
 */
function laterSlide({ places, match, totals }, slide) {
  const played = slide - places.length - 1;
  if (played < 0) return keyed(slide, placeSlide(places.slice(0, slide).reverse()));
  if (played < match.rounds.length) return matchSlide(match, played);
  if (played === match.rounds.length) return matchSlide(match, played, match.sentence);
  // The winner on points may lose that match, so the last word is who won the contest.
  if (!totals) return winnerSlide(places[places.length - 1], "");
  const { winners: names, rows, titles } = totals;
  const place = { names, size: names.length, points: rows[0].total };
  return winnerSlide(place, ` after ${titles.length} rounds`);
}

/** @param {Reveal["places"]} places the newest first */
function placeSlide([place, ...earlier]) {
  const { rank, points, size, how } = place;
  return html`
    <p class="muted">${size > 1 ? "Sharing " : nothing}${ordinal(rank)} place</p>
    ${namesView(listed(place), rank === 1)}
    <p>${points} points${how}</p>
    <ul class="earlier">
      ${earlier
        .slice(0, PLACES_RECALLED)
        .map(
          (each) =>
            html`<li><b>${ordinal(each.rank)}</b> <span>${listed(each)}</span> ${each.points}</li>`,
        )}
    </ul>`;
}

/** @type {(place: {names: string[], size: number, points: string}, when: string) => unknown} */
const winnerSlide = (place, when) => html`
  <p class="muted">Overall ${place.size > 1 ? "winners" : "winner"}${when}</p>
  ${namesView(listed(place), true)}
  <p>${place.points} points</p>`;

/** @type {(names: string, isWinner: boolean) => unknown} */
const namesView = (names, isWinner) =>
  html`<h2 class="huge arriving ${isWinner ? "winner" : ""}" style="--length: ${names.length}">${names}</h2>`;

/**
 * @param {import("../types.js").Match} match
 * @param {number} played how many of its rounds have been shown
 * @param {string} [outcome]
 */
function matchSlide({ sides, rounds }, played, outcome = "\u00a0") {
  const moves = rounds[played - 1];
  const length = Math.max(...sides.map(({ name }) => name.length));
  const sideView = (/** @type {{name: string}} */ { name }, /** @type {number} */ side) => html`
    <div>
      <h2 style="--length: ${length}">${name}</h2>
      <p class="sign ${moves?.[side].won ? "winner" : ""}">${moves?.[side].sign ?? "…"}</p>
      <p class="muted">${moves ? `+${moves[side].points}`.replace("+-", "−") : "\u00a0"}</p>
      <p class="huge">${moves?.[side].total ?? 0}</p>
    </div>`;
  return html`
    <p class="muted">${moves ? `Round ${played}` : "The top two, head to head"}</p>
    <div class="duel">${sides.map(sideView)}</div>
    <p class="outcome">${outcome}</p>`;
}

/** @param {number} rank */
const ordinal = (rank) =>
  `${count(rank)}${ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)]}`;

/** @param {{names: string[], size: number}} place */
function listed({ names, size }) {
  const more = size > names.length ? [`${count(size - names.length)} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names, ...more]);
}
