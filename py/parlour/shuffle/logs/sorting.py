"""Finds the hands that were sorted before they were logged.

Any one way of sorting shows in the same way: two cards that meet again keep their order. If the
way changes from deal to deal, as with trumps first, less of that is left, and the user is asked.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations, pairwise
from math import comb, factorial, sqrt
from typing import Any

from parlour.shuffle.decks import natural, playing_card
from parlour.shuffle.logs.columns import Row
from parlour.shuffle.logs.reading import LogReading, spans_text

_MOST_PAIRS = 12_000
_SORTED = 0.75  # agreement; chance gives a half, and sorting by suit alone 0.88
_PARTLY = 0.57  # trumps first gives 0.7, and suits in any order 0.62
_CLEAR = 100  # pairs that met again, to tell agreement from chance
_BEYOND_CHANCE = 5  # standard deviations
_FEWEST = 15  # will do if they all agree
_LARGEST_UNMARKED = 32  # cards in a hand whose ends the log does not mark


def sorted_hands(deals: Sequence[Row], marked: Sequence[range], reading: LogReading) -> list[range]:
    """Which of the marked hands are sorted. If the log marks none, equal ones are looked for."""
    for hands in (marked, _unmarked(deals) if len(marked) < 2 else []):
        held = {hand: _enough(deals, hand, hands) for hand in hands if len(hand) > 1}
        found = [hand for hand in held if _is_sorted(held[hand])]
        if doubtful := [h for h in held if h not in found and _is_partly_sorted(held[h])]:
            raise reading.question(
                "the hands look sorted, but not always in one way, as with trumps first; "
                "were they sorted after the deal?",
                "sorted",
                [spans_text(hand for hand in held if hand in found + doubtful), "no"],
            )
        if len(found) > (hands is not marked):
            return found
    return []


def _enough(deals: Sequence[Row], hand: range, hands: Sequence[range]) -> list[tuple[str, ...]]:
    """What a hand held. With too few deals to tell, the other hands may help."""
    held = _held(deals, [hand])
    if _agreement(held)[1] < _CLEAR:
        held = _held(deals, [other for other in hands if len(other) == len(hand)])
    return _held(deals, hands) if _agreement(held)[1] < _FEWEST else held


def _unmarked(deals: Sequence[Row]) -> list[range]:
    shown = len(deals[0])
    if shown < 6 or _agreement(_held(deals, [range(3)]))[0] < _PARTLY:
        return []
    sizes = range(3, min(shown // 2, _LARGEST_UNMARKED) + 1)
    size = max(sizes, key=lambda n: (_order_kept(deals, n), n))
    across = Counter(
        (a, b) for deal in deals[:100] for a in deal[:size] for b in deal[size : 2 * size]
    )
    share, pairs = _shares(across)
    if pairs < _CLEAR or share > _PARTLY:  # the whole deck keeps an order, which is a bias
        return []
    return [range(start, min(start + size, shown)) for start in range(0, shown, size)]


def _order_kept(deals: Sequence[Row], size: int) -> float:
    """Among cards of one suit if they are playing cards, since the suits' order may change."""
    hands = _held(deals[:100], [range(size), range(size, 2 * size)])
    suits = {name: (playing_card(name) or "")[1:] for name in set().union(*hands)}
    pairs = (pair for hand in hands for pair in set(combinations(hand, 2)))
    return round(_shares(Counter((a, b) for a, b in pairs if suits[a] == suits[b]))[0], 2)


def _is_partly_sorted(hands: Sequence[tuple[str, ...]]) -> bool:
    """Cards keep their order, or their neighbours, far more than by chance."""
    share, pairs = _agreement(hands)
    neighbours = Counter(pair for hand in hands for pair in pairwise(hand) if pair[0] != pair[1])
    cards = Counter(chain.from_iterable(neighbours.elements()))
    alike = sum(times**2 for times in cards.values()) / max(1, cards.total()) ** 2
    by_chance = comb(neighbours.total(), 2) * alike**2 / max(1 - alike, 0.5)
    again = sum(comb(times, 2) for times in neighbours.values())
    is_clear = share > _PARTLY and (share - 0.5) * sqrt(pairs) > _BEYOND_CHANCE / 2
    return is_clear or again > 1.5 * by_chance + _BEYOND_CHANCE * (sqrt(by_chance) + 1)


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
    if len(hands) < 2 or factorial(len(hands[0])) ** len(hands) < 10**4:
        return False
    keys = ([[key(card) for card in hand] for hand in hands] for key in (natural, _rank))
    return any(
        all(row == sorted(row, reverse=down) and -1 not in row[:1] for row in rows)
        for rows in keys
        for down in (False, True)
    )


def _rank(name: str) -> Any:
    return "23456789TJQKA".find((playing_card(name) or "?")[0])


def _agreement(hands: Iterable[Sequence[str]]) -> tuple[float, int]:
    return _shares(Counter(pair for hand in hands for pair in set(combinations(hand, 2))))


def _shares(before: Counter[tuple[str, str]]) -> tuple[float, int]:
    """How often two cards that meet again keep their order, and how many pairs met again."""
    pairs = [
        (times, before[b, a]) for (a, b), times in before.items() if a < b or (b, a) not in before
    ]
    shares = [(comb(ab, 2) + comb(ba, 2)) / comb(ab + ba, 2) for ab, ba in pairs if ab + ba > 1]
    return (sum(shares) / len(shares) if shares else 1), len(shares)
