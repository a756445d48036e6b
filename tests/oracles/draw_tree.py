"""Every run of a shuffle, by plain recursion over its draws."""

from fractions import Fraction
from math import prod


class _NeedsDrawError(Exception):
    pass


def runs(source, cards, choices=()):
    """(sizes of the ranges drawn, order) for each run that starts with these choices."""
    deck, sizes = list(range(cards)), []

    def rand(low, high):
        sizes.append(high - low + 1)
        if len(sizes) > len(choices):
            raise _NeedsDrawError
        return low + choices[len(sizes) - 1]

    def swap(x, y):
        deck[x], deck[y] = deck[y], deck[x]

    names = {"rand": rand, "swap": swap}
    exec(source, names)
    try:
        names["shuffle"](deck)
    except _NeedsDrawError:
        for choice in range(sizes[-1]):
            yield from runs(source, cards, (*choices, choice))
    else:
        yield sizes, tuple(deck)


def distribution(source, cards):
    chances = {}
    for sizes, order in runs(source, cards):
        chances[order] = chances.get(order, 0) + Fraction(1, prod(sizes))
    return chances
