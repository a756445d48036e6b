"""The chi-square statistics.

Counts are sums of permutation matrices, whose cells are not independent, so each statistic is
scaled to follow its chi-square law. docs/statistics.md has the formulas.
"""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from parlour.shuffle.sampling.counts import Counts, Matrix
from parlour.shuffle.sampling.deals import Deal


class ChiSquare(NamedTuple):
    statistic: float
    df: int


def position(matrix: Matrix, trials: int) -> ChiSquare:
    """(n − 1)/T · Σ(O − T/n)², for any sum of T permutation matrices."""
    n = len(matrix)
    squares = sum([count * count for row in matrix for count in row]) - trials**2
    return ChiSquare((n - 1) * squares / trials, (n - 1) ** 2)


def places(seen: Matrix, deal: Deal, trials: int) -> ChiSquare:
    """`position` for kinds and places: (n − 1)/n · Σ(O − E)²/E, with the undealt."""
    n, squares = deal.cards, 0.0
    sizes = [*map(len, deal.places), *[n - deal.shown] * (deal.shown < n)]
    for row, copies in zip(seen, map(len, deal.kinds.values()), strict=True):
        for count, size in zip([*row, trials * copies - sum(row)], sizes, strict=False):
            expected = trials * copies * size / n
            squares += (count - expected) ** 2 / expected
    return ChiSquare(squares * (n - 1) / n, (len(seen) - 1) * (len(sizes) - 1))


def leads(counts: Counts) -> list[int]:
    """For each card, the times that it came before another card less the times it came after."""
    return [2 * sum(row) - counts.trials * (counts.cards - 1) for row in counts.before]


def mean_position(counts: Counts) -> ChiSquare:
    n = counts.cards
    squares = sum(lead**2 for lead in leads(counts))
    return ChiSquare(3 * squares / (counts.trials * n * (n + 1)), n - 1)


def pairwise_order(counts: Counts) -> ChiSquare:
    n, trials = counts.cards, counts.trials
    margins = [2 * count - trials for a, row in enumerate(counts.before) for count in row[:a]]
    squares = sum(margin**2 for margin in margins)
    explained = sum(lead**2 for lead in leads(counts)) / (n + 1)
    return ChiSquare(3 * (squares - explained) / trials, n * (n - 1) // 2)


def neighbours(counts: Counts) -> ChiSquare:
    """A joker, after the last card and before the first, closes the deck into a ring."""
    n, trials = counts.cards, counts.trials
    pairs = [(counts.follows[a][b], counts.follows[b][a]) for a, b in combinations(range(n), 2)]
    pairs += [(places[-1], places[0]) for places in counts.position]
    together = sum((ab + ba - 2 * trials / n) ** 2 for ab, ba in pairs)
    one_way = sum((ab - ba) ** 2 for ab, ba in pairs)
    return ChiSquare(n * (together + (n - 1) / (n + 1) * one_way) / (2 * trials), n * n - n - 1)


def all_orders(frequencies: Mapping[int, int], orders: int, trials: int) -> ChiSquare:
    """Pearson's statistic over N equally likely orders, as N/T · ΣO² − T."""
    squares = sum(times * times * how_many for times, how_many in frequencies.items())
    return ChiSquare((orders * squares - trials**2) / trials, orders - 1)
