"""What would have won, and what would last: the page's deeper questions, answered in words."""

from heapq import nsmallest
from math import fsum

from parlour._steps import Steps
from parlour.bridge.tournament.scoreboard import Scoreboard
from parlour.bridge.tournament.views import View, strategy_view
from parlour.tournament import counter
from parlour.tournament.evolution import evolving
from parlour.tournament.mix import find_mix, in_use
from parlour.tournament.newcomer import find_newcomers
from parlour.tournament.noise import figure, rounded
from parlour.tournament.sentences import amount, label, listed, mixed, percent
from parlour.tournament.strategy import Strategy

_DEFEATS = 5
_NEWCOMERS = 200


def _against_field(scores: Scoreboard, strategy: Strategy) -> Steps[list[float]]:
    distinct = set(scores.field)
    points = {}
    for done, other in enumerate(distinct):
        if done % 64 == 0:
            yield done / len(distinct)
        points[other] = scores.points(strategy, other)
    return [points[other] for other in scores.field]


def entrant(scores: Scoreboard, index: int) -> Steps[View]:
    """Where one entrant lost its points, who plays like it, and what beats it."""
    names, rounds, standing = scores.names, scores.rounds, scores.ranking.standing(index)
    points = yield from _against_field(scores, standing.strategy)
    worst = nsmallest(_DEFEATS, range(len(points)), key=points.__getitem__)
    alike = set(scores.lookalikes(standing.strategy))
    twins = [i for i, other in enumerate(scores.field) if other in alike and i != index]
    return {
        **strategy_view(standing.strategy),
        "entry": index + 1,
        "name": label(names, index),
        "sentence": f"{label(names, index)} ranks {standing.rank:,} of {len(points):,}, "
        f"with {amount(standing.points)}.",
        "twins": f"Plays exactly like {listed(names, twins)}." if twins else "",
        "defeats": [
            {
                "entry": other + 1,
                "name": label(names, other),
                "score": f"{figure(points[other])}–{figure(2 * rounds - points[other])}",
            }
            for other in worst
            if points[other] < rounds
        ],
        "counter": counter(standing.strategy),
        "counterWords": f"wins every round against it, {2 * rounds:,}–0"
        + (", if neither makes a mistake." if scores.noise else "."),
    }


def _if_it_joined(scores: Scoreboard, strategy: Strategy) -> Steps[tuple[float, int]]:
    """A newcomer's points and rank; everyone else also gains a match, against it."""
    points = yield from _against_field(scores, strategy)
    before = zip(scores.ranking.points, points, strict=True)
    others = [total + 2 * scores.rounds - taken for total, taken in before]
    total = sum(points)
    if scores.noise:
        total, others = rounded(fsum(points)), list(map(rounded, others))
    return total, 1 + sum(other > total for other in others)


def trial(scores: Scoreboard, strategy: Strategy) -> Steps[View]:
    points, rank = yield from _if_it_joined(scores, strategy)
    place = f"{rank:,} of {len(scores.field) + 1:,}"
    return {"sentence": f"Added to this field, it would score {amount(points)} and rank {place}."}


def newcomer(scores: Scoreboard) -> Steps[View]:
    points, strategies = yield from find_newcomers(scores.field, scores.rounds)
    views = [strategy_view(strategy) for strategy in strategies[:_NEWCOMERS]]
    who = f"{len(strategies):,} of the 59,049 strategies do."
    possible = 2 * scores.rounds * len(scores.field)
    return {
        "sentence": f"The best possible newcomer scores {points:,} of {possible:,} points.",
        "aside": who if len(strategies) > 1 else "Only one of the 59,049 strategies does.",
        "count": len(strategies),
        "strategies": views,
    }


def evolution(scores: Scoreboard, generations: str) -> Steps[View]:
    from parlour.tournament.charts import evolution_chart

    history = yield from evolving(scores.field, scores.rounds, generations, scores.noise)
    return evolution_chart(history, scores.names)


def equilibrium(scores: Scoreboard) -> Steps[View]:
    mix = yield from find_mix(scores.field, scores.rounds)
    used = in_use(mix)
    return {
        "sentence": mixed(used, scores.names),
        "mix": [
            {
                "name": label(scores.names, index),
                "fraction": str(mix[index]),
                "percent": percent(float(mix[index])),
                "share": float(mix[index] / mix[used[0]]),
            }
            for index in used
        ],
    }
