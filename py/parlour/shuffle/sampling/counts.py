"""What is counted about a stream of orders, and the plain way to count it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from parlour.shuffle.sampling.orders import Order

Matrix: TypeAlias = list[list[int]]


class Counts(NamedTuple):
    trials: int
    position: Matrix  # [card][position]
    before: Matrix  # [a][b]: card a is anywhere before card b
    follows: Matrix  # [a][b]: card b is right after card a
    moves: Matrix  # [p][q]: a card was at p in one order and at q in the next
    cycles: int  # in all orders together
    odd: int  # orders that take an odd number of swaps
    frequencies: Mapping[int, int]  # [k]: how many different orders came up exactly k times

    @property
    def cards(self) -> int:
        return len(self.position)


def zeros(size: int) -> Matrix:
    return [[0] * size for _ in range(size)]


def cycle_count(order: Order) -> int:
    """The cycles of a permutation. Each walk rubs out the positions that it passes."""
    following = list(order)
    cycles = 0
    for start, place in enumerate(following):
        if place >= 0:
            cycles += 1
            while place != start:
                following[place], place = -1, following[place]
    return cycles


def count_plainly(orders: Iterable[Order], cards: int) -> Counts:
    """The definition of every count. `Tally` reaches the same numbers much faster."""
    position, before, follows, moves = (zeros(cards) for _ in range(4))
    seen: Counter[tuple[int, ...]] = Counter()
    cycles = odd = 0
    last_place: dict[int, int] = {}
    for order in orders:
        for place, card in enumerate(order):
            position[card][place] += 1
            if card in last_place:
                moves[last_place[card]][place] += 1
            last_place[card] = place
        for a, b in combinations(order, 2):
            before[a][b] += 1
        for a, b in pairwise(order):
            follows[a][b] += 1
        cycles += (own_cycles := cycle_count(order))
        odd += (cards - own_cycles) % 2
        seen[tuple(order)] += 1
    frequencies = Counter(seen.values())
    return Counts(seen.total(), position, before, follows, moves, cycles, odd, frequencies)
