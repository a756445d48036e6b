"""Replicator dynamics: each entrant's share of a population grows with the points it earns."""

from collections.abc import Iterable
from math import fsum
from operator import mul

from parlour._steps import Steps, finish
from parlour.text import whole_number
from parlour.tournament.noise import checked_noise
from parlour.tournament.strategy import ROUNDS, Strategy, check_limit, checked_field, checked_rounds
from parlour.tournament.table import points_table

GENERATIONS = 100
MAX_GENERATIONS = 1000
MAX_EVOLVING_ENTRANTS = 500


def evolve(
    strategies: Iterable[str],
    rounds: int = ROUNDS,
    *,
    generations: int = GENERATIONS,
    noise: float = 0,
) -> list[list[float]]:
    """`shares[g][i]` is entrant i's share after g generations, from equal shares.

    In each generation a share is multiplied by the entrant's average points against the whole
    population, its own kind included, and divided by the population's average.
    """
    field = checked_field(strategies)
    return finish(evolving(field, checked_rounds(rounds), generations, checked_noise(noise)))


def evolving(
    field: list[Strategy], rounds: int, generations: object, noise: float
) -> Steps[list[list[float]]]:
    count = whole_number(generations, "generations", 1, MAX_GENERATIONS)
    check_limit(len(field), MAX_EVOLVING_ENTRANTS, "evolution")
    table = yield from points_table(field, rounds, noise)
    history = [[1 / len(field)] * len(field)]
    for generation in range(count):
        yield generation / count
        shares = history[-1]
        # fsum, unlike sum, rounds alike in every version of Python.
        grown = [s * fsum(map(mul, row, shares)) for s, row in zip(shares, table, strict=True)]
        total = fsum(grown)
        history.append([share / total for share in grown])
    return history
