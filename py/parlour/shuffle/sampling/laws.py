"""Exact laws of a uniform order's statistics, and of the riffle shuffle."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, exp, expm1, factorial, log
from typing import NamedTuple

from parlour.shuffle.limits import CARDS, MAX_RIFFLES, card_count
from parlour.text import whole_number


class Law(NamedTuple):
    mean: float
    log_mgf: Callable[[float], float]  # t → log E[e^(tX)]


def eulerian(cards: int) -> list[int]:
    """How many orders have 0, 1, 2, … descents."""
    row = [1]
    for n in range(2, cards + 1):
        pairs = zip([*row, 0], [0, *row], strict=True)
        row = [(k + 1) * same + (n - k) * fewer for k, (same, fewer) in enumerate(pairs)]
    return row


def rencontres(cards: int) -> list[int]:
    """How many orders leave 0, 1, 2, … cards in place."""
    derangements = [1]
    for n in range(1, cards + 1):
        derangements.append(n * derangements[-1] + (-1) ** n)
    return [comb(cards, k) * derangements[cards - k] for k in range(cards + 1)]


def counted_law(orders: Sequence[int]) -> Law:
    """The law under which `orders[k]` orders have the value k. Logarithms keep 1/512! in range."""
    total = sum(orders)
    chances = [(k, log(ways) - log(total)) for k, ways in enumerate(orders) if ways]

    def log_mgf(t: float) -> float:
        terms = [chance + t * k for k, chance in chances]
        top = max(terms)
        return top + log(sum([exp(term - top) for term in terms]))

    return Law(sum(k * ways for k, ways in enumerate(orders)) / total, log_mgf)


def inversions_law(cards: int) -> Law:
    """Mahonian: the kth card adds from 0 to k − 1 inversions, uniformly and independently."""
    most = comb(cards, 2)

    def log_mgf(t: float) -> float:
        if t >= 0:
            return t * most + log_mgf(-t) if t else 0.0  # the law is symmetric
        return sum([log(expm1(k * t) / (k * expm1(t))) for k in range(2, cards + 1)])

    return Law(most / 2, log_mgf)


def cycles_law(cards: int) -> Law:
    """Stirling: the kth card closes a cycle with chance 1/k, independently."""
    sizes = range(1, cards + 1)
    return Law(sum(1 / k for k in sizes), lambda t: sum([log((k - 1 + exp(t)) / k) for k in sizes]))


def riffle_distance(riffles: int, cards: int = CARDS) -> Fraction:
    """The exact total variation from uniform after that many riffles (Bayer and Diaconis, 1992).

    >>> round(float(riffle_distance(7)), 3)
    0.334
    """
    riffles = whole_number(riffles, "riffles", 0, MAX_RIFFLES)
    return _distance(riffles, eulerian(card_count(cards)))


def riffle_curve(cards: int, most: int) -> list[Fraction]:
    """The distance after 0, 1, … `most` riffles."""
    orders = eulerian(cards)
    return [_distance(riffles, orders) for riffles in range(most + 1)]


def _distance(riffles: int, orders: Sequence[int]) -> Fraction:
    """An order with r rising sequences has chance C(2ᵏ + n − r, n) / 2ᵏⁿ after k riffles."""
    n, packets = len(orders), 2**riffles
    paths = packets**n
    fair_share = paths // factorial(n)
    ways, likely_paths, likely_orders = comb(packets + n - 1, n), 0, 0
    for r, count in enumerate(orders, 1):
        if ways <= fair_share:
            break  # the chance falls as r rises, and the distance is the excess of the likely ones
        likely_paths += count * ways
        likely_orders += count
        ways = ways * (packets - r) // (packets + n - r)
    return Fraction(likely_paths, paths) - Fraction(likely_orders, factorial(n))
