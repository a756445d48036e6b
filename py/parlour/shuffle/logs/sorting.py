"""Finds the hands that were sorted before they were logged.

Any way of sorting shows in the same way: two cards that meet again keep their order.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb, factorial

from parlour.shuffle.decks import natural
from parlour.shuffle.logs.columns import Row

_MOST_PAIRS = 12_000
_SORTED = 0.75  # agreement; chance gives a half, and sorting by suit alone 0.88
_CLEAR = 100  # pairs that met again, to tell agreement from chance
_FEWEST = 15  # will do if they all agree
_LARGEST_UNMARKED = 32  # cards in a hand whose ends the log does not mark


def sorted_hands(deals: Sequence[Row], marked: Sequence[range]) -> list[range]:
    """Which of the marked hands are sorted. If the log marks none, equal ones are looked for."""
    hands = [hand for hand in marked if len(hand) > 1]
    found = []
    for hand in hands:
        held = _held(deals, [hand])
        if _agreement(held)[1] < _CLEAR:  # too few deals to tell, but the other hands may help
            held = _held(deals, [other for other in hands if len(other) == len(hand)])
        if _agreement(held)[1] < _FEWEST:
            held = _held(deals, hands)
        found += [hand] * _is_sorted(held)
    return found if found or len(marked) > 1 else _unmarked(deals)


def _unmarked(deals: Sequence[Row]) -> list[range]:
    shown = len(deals[0])
    if shown < 6 or _agreement(_held(deals, [range(3)]))[0] < _SORTED:
        return []
    sizes = range(3, min(shown // 2, _LARGEST_UNMARKED) + 1)
    size = max(
        sizes, key=lambda n: (round(_agreement(_held(deals, [range(n), range(n, 2 * n)]))[0], 2), n)
    )
    across = Counter(
        (a, b) for deal in deals[:100] for a in deal[:size] for b in deal[size : 2 * size]
    )
    share, pairs = _shares(across)
    if pairs < _CLEAR or share > 0.6:  # the whole deck keeps an order, which is a bias
        return []
    hands = [range(start, min(start + size, shown)) for start in range(0, shown, size)]
    found = sorted_hands(deals, hands)
    return found if len(found) > 1 else []


def _held(deals: Sequence[Row], hands: Iterable[range]) -> list[tuple[str, ...]]:
    """Each different hand once, without a card that never moves: neither shows any sorting."""
    moving = [[at for at in hand if len({deal[at] for deal in deals[:20]}) > 1] for hand in hands]
    most = _MOST_PAIRS // max(1, sum(comb(len(hand), 2) for hand in moving))
    held = (tuple(deal[at] for at in hand) for deal in deals[: max(4, most)] for hand in moving)
    return list(dict.fromkeys(held))


def _is_sorted(hands: Sequence[tuple[str, ...]]) -> bool:
    share, pairs = _agreement(hands)
    if pairs >= _CLEAR:
        return share >= _SORTED
    if pairs >= _FEWEST and share >= 1 - (1 - _SORTED) * (pairs - _FEWEST) / (_CLEAR - _FEWEST):
        return True
    rising = all(list(hand) == sorted(hand, key=natural) for hand in hands)
    return rising and len(hands) > 1 and factorial(len(hands[0])) ** len(hands) > 10**4


def _agreement(hands: Iterable[Sequence[str]]) -> tuple[float, int]:
    return _shares(Counter(pair for hand in hands for pair in set(combinations(hand, 2))))


def _shares(before: Counter[tuple[str, str]]) -> tuple[float, int]:
    """How often two cards that meet again keep their order, and how many pairs met again."""
    pairs = [
        (times, before[b, a]) for (a, b), times in before.items() if a < b or (b, a) not in before
    ]
    shares = [(comb(ab, 2) + comb(ba, 2)) / comb(ab + ba, 2) for ab, ba in pairs if ab + ba > 1]
    return (sum(shares) / len(shares) if shares else 1), len(shares)
