"""What would have won: all 59,049 strategies against one field, or against each other."""

from collections.abc import Iterable
from typing import NamedTuple

from parlour._steps import Steps, finish
from parlour.tournament.patterns import totals_against
from parlour.tournament.results import rank_among
from parlour.tournament.strategy import (
    ROUNDS,
    STRATEGY_COUNT,
    Strategy,
    all_strategies,
    checked_field,
    checked_rounds,
    positions,
)


class Newcomers(NamedTuple):
    points: int  # the most that one more entrant could take from the field
    strategies: list[Strategy]  # all that take that much, ordered r < p < s


def best_newcomers(strategies: Iterable[str], rounds: int = ROUNDS) -> Newcomers:
    """The most points that one more entrant could take from these, and every strategy that does."""
    return finish(find_newcomers(checked_field(strategies, fewest=1), checked_rounds(rounds)))


def find_newcomers(field: list[Strategy], rounds: int) -> Steps[Newcomers]:
    totals = yield from totals_against(positions(field), rounds)
    best = max(totals)
    scored = zip(all_strategies(), totals, strict=True)
    return Newcomers(best, [strategy for strategy, total in scored if total == best])


def championship_ranks(strategies: Iterable[str], rounds: int = ROUNDS) -> list[int]:
    """Each strategy's rank when all 59,049 play each other."""
    places = positions(checked_field(strategies, fewest=1))
    ranks = finish(rank_everyone(checked_rounds(rounds)))
    return [ranks[place] for place in places]


def rank_everyone(rounds: int) -> Steps[list[int]]:
    totals = yield from totals_against(range(STRATEGY_COUNT), rounds)
    ascending = sorted(totals)
    ranks = {total: rank_among(ascending, total) for total in set(totals)}
    return [ranks[total] for total in totals]
