"""Counts over a whole batch at once, a column at a time.

A column holds one value from each order: say, the position of card 7. Its planes are big integers,
one for each binary digit of the values, with one bit for each order. A single `&` then asks a
question of thousands of orders, and `bit_count` says how many answered yes. Work that is
quadratic in the cards yields after each column, so that a large deck does not hold up the page.
"""

from collections.abc import Generator, Iterator, Sequence
from functools import reduce
from operator import add, or_
from typing import TypeAlias

from parlour.shuffle.sampling.counts import Matrix
from parlour.shuffle.sampling.orders import BYTE, order_size, unpack

Planes: TypeAlias = list[int]  # the lowest digit first

_PLANES_PAY_FROM = 16  # orders for each card; below this, a plain loop is quicker


def add_histograms(matrix: Matrix, batch: bytes) -> None:
    """Add to `matrix[column][value]` the number of orders with that value in that column."""
    cards = len(matrix)
    orders = len(batch) // order_size(cards)
    if orders >= _PLANES_PAY_FROM * cards:
        for row, planes in zip(matrix, planes_of(batch, cards), strict=True):
            row[:] = map(add, row, _histogram(planes, orders, cards))
        return
    values = unpack(batch, cards)
    for column, row in enumerate(matrix):
        for value in values[column::cards]:
            row[value] += 1


def add_comparisons(matrix: Matrix, columns: Sequence[Planes], orders: int) -> Iterator[None]:
    """Add to `matrix[a][b]` the number of orders whose column a is less than their column b."""
    for a, planes in enumerate(columns):
        for b in range(a):
            less = _less(planes, columns[b]).bit_count()
            matrix[a][b] += less
            matrix[b][a] += orders - less  # two columns of a permutation never tie
        yield


def cycles_and_odd(
    columns: Sequence[Planes], orders: int
) -> Generator[None, None, tuple[int, int]]:
    """The cycles of all the orders together, and how many of the orders are odd.

    The highest value k is taken out of its cycle, again and again. Where column k holds k, that
    ends a cycle. Elsewhere one swap is undone: the column that holds k takes column k's value.
    """
    columns = [planes.copy() for planes in columns]
    every_order = (1 << orders) - 1
    swaps = odd = 0
    for k in range(len(columns) - 1, 0, -1):
        digits = range(k.bit_length())
        first_one, *other_ones = (digit for digit in digits if k >> digit & 1)
        change = [columns[k][digit] ^ every_order * (k >> digit & 1) for digit in digits]
        for planes in columns[:k]:
            holds_k = planes[first_one]  # no value is above k, so k's ones are enough to know it
            for digit in other_ones:
                holds_k &= planes[digit]
            for digit in digits:
                planes[digit] ^= holds_k & change[digit]
        swapped = reduce(or_, change)
        swaps += swapped.bit_count()
        odd ^= swapped
        yield
    return len(columns) * orders - swaps, odd.bit_count()


def planes_of(batch: bytes, cards: int) -> list[Planes]:
    """Each column's planes, in which bit i belongs to order i."""
    size, digits = order_size(cards), (cards - 1).bit_length()
    low_bits = int.from_bytes(b"\1" * (len(batch) // size // 8 + 1))
    masks = [low_bits << digit for digit in range(min(digits, 8))]
    if cards <= BYTE:
        return [_byte_planes(batch[start::size], masks) for start in range(size)]
    high = masks[: digits - 8]
    return [
        _byte_planes(batch[low::size], masks) + _byte_planes(batch[low + 1 :: size], high)
        for low in range(0, size, 2)
    ]


def _byte_planes(column: bytes, masks: Sequence[int]) -> Planes:
    """Every eighth order makes one integer, with a byte each. A mask keeps one digit of each
    byte, which leaves room to interleave the eight integers by shifting them.
    """
    eighths = [int.from_bytes(column[start::8], "little") for start in range(8)]
    planes = []
    for digit, mask in enumerate(masks):
        plane = 0
        for start, eighth in enumerate(eighths):
            plane |= (eighth & mask) << start
        planes.append(plane >> digit)
    return planes


def _histogram(planes: Planes, orders: int, values: int) -> list[int]:
    """Splitting the orders by each digit, highest first, leaves one group for each value."""
    groups = [(1 << orders) - 1]
    for digit in reversed(range(len(planes))):
        plane = planes[digit]
        halves: list[int] = []
        for group in groups:
            ones = group & plane
            halves += group ^ ones, ones
        groups = halves[: (values - 1 >> digit) + 1]
    return [group.bit_count() for group in groups]


def _less(left: Planes, right: Planes) -> int:
    """The orders in which left < right: the highest digit that differs has the last word."""
    less = 0
    for a, b in zip(left, right, strict=True):
        less ^= (less ^ b) & (a ^ b)
    return less
