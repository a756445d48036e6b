"""Results in words, and in the shapes that the page draws."""

from parlour.text import counted
from parlour.tournament import Match, Round, Standing, describe
from parlour.tournament.noise import figure
from parlour.tournament.results import Ranking
from parlour.tournament.strategy import SIGN_NAMES, Strategy, masked

View = dict[str, object]

_LONGEST_NAME = 60
_NAMED = 3


def label(names: list[str], index: int) -> str:
    name = names[index] or f"Entrant {index + 1:,}"
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def amount(points: float) -> str:
    return (
        counted(points, "point") if isinstance(points, int) else f"{figure(points)} expected points"
    )


def listed(names: list[str], indices: list[int]) -> str:
    """`A`, `A and B`, or `A, B, C and 9 others`; many without names are only counted."""
    if len(indices) > _NAMED and not names[indices[0]]:
        return counted(len(indices), "entrant")
    words = [label(names, index) for index in indices[:_NAMED]]
    if len(indices) > _NAMED:
        words.append(counted(len(indices) - _NAMED, "other"))
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def verdict(ranking: Ranking) -> View:
    """Who won and, when it was someone else, who won the most matches."""
    best = ranking.points[ranking.order[0]]
    winners = ranking.order[: ranking.points.count(best)]
    who = listed(ranking.names, winners)
    if len(winners) == len(ranking.order):
        sentence = f"All {len(winners):,} entrants tie with {amount(best)} each."
    elif len(winners) > 1:
        sentence = f"{who} share first place with {amount(best)} each."
    else:
        sentence = f"{who} wins with {amount(best)}."
    most = max(won for _, won, _ in ranking.records)
    leaders = [index for index in ranking.order if ranking.records[index][1] == most]
    aside = ""
    if leaders[0] not in winners:
        aside = f"{listed(ranking.names, leaders)} won more matches ({most:,}), but points decide."
    return {"sentence": sentence, "aside": aside}


def standing_view(standing: Standing, names: list[str]) -> View:
    name = label(names, standing.entry - 1)
    return {**standing._asdict(), "name": name, "points": figure(standing.points)}


def strategy_view(strategy: Strategy) -> View:
    return {"strategy": strategy, "behaviour": masked(strategy), "words": describe(strategy)}


def match_view(match: Match, names: tuple[str, str], rounds: int) -> View:
    first, second = match.points
    if first == second:
        sentence = f"{names[0]} draws with {names[1]}, {first:,}–{second:,}."
    else:
        verb = "beats" if first > second else "loses to"
        sentence = f"{names[0]} {verb} {names[1]}, {first:,}–{second:,}."
    unlisted = rounds - len(match.rounds)
    return {
        "sentence": sentence,
        "rounds": list(map(_round_view, match.rounds, [None, *match.rounds])),
        "repeatsAt": match.repeats_at,
        "repeat": _repeat(match),
        "rest": f"And so on for {counted(unlisted, 'more round')}." if unlisted else "",
    }


def _round_view(now: Round, before: Round | None) -> list[View]:
    def side(own: int) -> View:
        why = "opening move"
        if before:
            why = f"after {before.signs[own].upper()} v {before.signs[1 - own].upper()}"
        sign = SIGN_NAMES[now.signs[own]]
        return {"sign": sign, "letter": now.letters[own], "points": now.points[own], "why": why}

    return [side(0), side(1)]


def _repeat(match: Match) -> str:
    if match.repeats_at is None or match.period is None:
        return ""
    start, end = match.repeats_at - match.period, match.repeats_at - 1
    if start == end:
        return f"From here, round {start} repeats"
    return f"From here, rounds {start} to {end} repeat"
