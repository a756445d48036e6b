"""What would have won, and what would last: the page's deeper questions, answered in words."""

from heapq import nlargest, nsmallest
from math import fsum

from parlour._steps import Steps
from parlour.bridge.tournament.scoreboard import Scoreboard
from parlour.bridge.tournament.views import View, amount, label, listed, strategy_view
from parlour.text import counted
from parlour.tournament import counter
from parlour.tournament.evolution import evolving
from parlour.tournament.mix import find_mix
from parlour.tournament.newcomer import find_newcomers
from parlour.tournament.noise import figure, rounded
from parlour.tournament.strategy import Strategy

_DEFEATS = 5
_NEWCOMERS = 200
_NAMED_LINES = 6
_LINES = 40
_POINTS_ON_A_LINE = 200
_AXIS_TOPS = (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8)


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
    twins = [i for i, kind in enumerate(scores.kinds) if kind == scores.kinds[index] and i != index]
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
    history = yield from evolving(scores.field, scores.rounds, generations, scores.noise)
    lines, last = list(zip(*history, strict=True)), history[-1]
    leaders = [index for index, share in enumerate(last) if share >= max(last) * (1 - 1e-9)]
    # The lines worth a name are those that end high or were once high.
    drawn = nlargest(_LINES, range(len(last)), key=lambda index: last[index] + max(lines[index]))
    named = sorted(drawn[:_NAMED_LINES], key=lambda index: -last[index])
    peak = max(map(max, lines))
    top = next((top for top in _AXIS_TOPS if top >= peak), 1)
    verb = "leads with" if len(leaders) == 1 else "lead, each with"
    return {
        "sentence": f"After {counted(len(history) - 1, 'generation')}, "
        f"{listed(scores.names, leaders)} {verb} {_percent(max(last))} of the population.",
        "generations": len(history) - 1,
        "ticks": [f"{top * quarter * 25:g}%" for quarter in (4, 3, 2, 1, 0)],
        "named": [
            {
                "name": label(scores.names, index),
                "share": _percent(last[index]),
                "peak": _percent(max(lines[index])),
                "points": _polyline(lines[index], top),
            }
            for index in named
        ],
        "others": [_polyline(lines[index], top) for index in drawn[_NAMED_LINES:]],
    }


def _percent(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def _polyline(shares: tuple[float, ...], top: float) -> str:
    """In a box of 100 by 100, with y downward."""
    last = len(shares) - 1
    generations = [*range(0, last, -(-last // _POINTS_ON_A_LINE)), last]
    return " ".join(f"{100 * g / last:.1f},{100 - 100 * shares[g] / top:.1f}" for g in generations)


def equilibrium(scores: Scoreboard) -> Steps[View]:
    mix = yield from find_mix(scores.field, scores.rounds)
    used = sorted((i for i, share in enumerate(mix) if share), key=lambda i: -mix[i])
    sentence = f"No entrant beats this mix of {len(used):,} of them on average."
    if len(used) == 1:
        sentence = f"No entrant beats {label(scores.names, used[0])}, so it needs no mixing."
    return {
        "sentence": sentence,
        "mix": [
            {
                "name": label(scores.names, index),
                "fraction": str(mix[index]),
                "percent": _percent(float(mix[index])),
                "share": float(mix[index] / mix[used[0]]),
            }
            for index in used
        ],
    }
