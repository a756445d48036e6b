"""Definitions of a shuffle's statistics, word for word. They share no code with the product."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise


def descents(order):
    return sum(a > b for a, b in pairwise(order))


def inversions(order):
    return sum(a > b for a, b in combinations(order, 2))


def fixed_points(order):
    return sum(card == place for place, card in enumerate(order))


def rising_sequences(order):
    """The passes through the deck that it takes to pick up the cards in rising order."""
    wanted = passes = 0
    while wanted < len(order):
        passes += 1
        for card in order:
            wanted += card == wanted
    return passes


def cycles(order):
    def orbit(start):
        found = {start}
        while (start := order[start]) not in found:
            found.add(start)
        return frozenset(found)

    return len({orbit(start) for start in order})


def position_counts(orders):
    cards = range(len(orders[0]))
    return [[sum(order[place] == card for order in orders) for place in cards] for card in cards]


def exact_outcomes(source, cards):
    """Each order's probability, from running the source on every sequence of draws."""
    code, outcomes, paths = compile(source, "source", "exec"), Counter(), [[]]
    while paths:
        order, chance = _follow(code, list(cards), paths.pop(), paths)
        outcomes[order] += chance
    return outcomes


def _follow(code, deck, path, paths):
    sizes = []

    def rand(low, high):
        if len(sizes) == len(path):
            paths.extend([*path, other] for other in range(low + 1, high + 1))
            path.append(low)
        sizes.append(high - low + 1)
        return path[len(sizes) - 1]

    def swap(x, y):
        deck[x], deck[y] = deck[y], deck[x]

    names = {"rand": rand, "swap": swap}
    exec(code, names)
    order = tuple(names["shuffle"](deck) or deck)
    chance = Fraction(1)
    for size in sizes:
        chance /= size
    return order, chance


def distance_from_uniform(outcomes, orders):
    return sum(max(chance - Fraction(1, orders), 0) for chance in outcomes.values())
