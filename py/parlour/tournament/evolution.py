"""Replicator dynamics: each entrant's share of a population grows with the points it earns."""

from collections.abc import Iterable
from math import fsum
from operator import mul

from parlour._steps import Steps, finish
from parlour.text import whole_number
from parlour.tournament.game import RPS, Game
from parlour.tournament.referee import Referee
from parlour.tournament.rules import checked_rules
from parlour.tournament.strategy import Strategy, check_limit, checked_field

GENERATIONS = 100
MAX_GENERATIONS = 1000
MAX_EVOLVING_ENTRANTS = 500


def evolve(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    generations: int = GENERATIONS,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
) -> list[list[float]]:
    """`shares[g][i]` is entrant i's share after g generations, from equal shares.

    In each generation a share is multiplied by the entrant's average points against the whole
    population, its own kind included, and divided by the population's average. Where a payoff
    is negative, all are first raised so that the lowest is 0.
    """
    rules = checked_rules(game, rounds, noise, continuation)
    return finish(evolving(checked_field(strategies, rules.game), Referee(rules), generations))


def evolving(
    field: list[Strategy], referee: Referee, generations: object
) -> Steps[list[list[float]]]:
    count = whole_number(generations, "generations", 1, MAX_GENERATIONS)
    check_limit(len(field), MAX_EVOLVING_ENTRANTS, "evolution")
    floor = min(0, *referee.rules.game.points) * referee.rules.length
    table = yield from referee.table(field)
    if floor or not all(isinstance(payoff, int) for payoff in referee.rules.game.points):
        table = [[max(0.0, float(points - floor)) for points in row] for row in table]
    history = [[1 / len(field)] * len(field)]
    for generation in range(count):
        yield generation / count
        shares = history[-1]
        # fsum, unlike sum, rounds alike in every version of Python.
        grown = [s * fsum(map(mul, row, shares)) for s, row in zip(shares, table, strict=True)]
        total = fsum(grown)
        history.append([share / total for share in grown] if total else shares)
    return history
