// The reveal's slides: a title, the places from last to first, then the top two's match.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { count } from "../../ui/feedback.js";

/** @typedef {import("../types.js").Reveal} Reveal */

const PLACES_RECALLED = 3;
const MOST_NAMED = 12;
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {Reveal} reveal */
export const slideCount = ({ places, match }) => 2 + places.length + match.rounds.length;

/**
 * @param {string} contest
 * @param {Reveal} reveal
 * @param {number} slide
 */
export function slideView(contest, { places, match }, slide) {
  const played = slide - places.length - 1;
  // The winner on points may lose this match, so the last word is who won the contest.
  if (played === match.rounds.length) {
    const { names } = places[places.length - 1];
    return matchSlide(match, played, `${match.sentence} First place: ${listed(names)}.`);
  }
  if (played >= 0) return matchSlide(match, played);
  if (slide > 0) return keyed(slide, placeSlide(places.slice(0, slide).reverse()));
  return html`
    <h2 class="huge" style="--length: ${contest.length + 4}">${contest || "The results"}</h2>
    <p class="muted">From last place to first. Press → to begin.</p>`;
}

/** @param {Reveal["places"]} places the newest first */
function placeSlide([place, ...earlier]) {
  const { rank, points, names } = place;
  return html`
    <p class="muted">${names.length > 1 ? "Sharing " : nothing}${ordinal(rank)} place</p>
    <h2 class="huge arriving ${rank === 1 ? "winner" : ""}" style="--length: ${listed(names).length}">${listed(names)}</h2>
    <p>${points} points</p>
    <ul class="earlier">
      ${earlier
        .slice(0, PLACES_RECALLED)
        .map(
          (each) =>
            html`<li><b>${ordinal(each.rank)}</b> <span>${listed(each.names)}</span> ${each.points}</li>`,
        )}
    </ul>`;
}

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
      <p class="sign ${moves?.[side].points === 2 ? "winner" : ""}">${moves?.[side].sign ?? "…"}</p>
      <p class="muted">${moves ? `+${moves[side].points}` : "\u00a0"}</p>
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

/** @param {string[]} names */
function listed(names) {
  const more = names.length - MOST_NAMED;
  const shown = more > 0 ? [...names.slice(0, MOST_NAMED), `${count(more)} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}
