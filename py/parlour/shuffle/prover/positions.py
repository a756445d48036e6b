"""The exact heatmap of a chain: the product of its steps' matrices.

A row says where a slot's card started. It is kept as a scale times fixed-point cells, packed into
one integer, so that a swap costs each slot a single addition. Only sums of products of positive
numbers are taken, so errors can only add up; and cells are rounded up, so 0 means never.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeAlias

from parlour.shuffle.prover.machine.state import Budget, Work
from parlour.shuffle.prover.machine.values import OutOfWork
from parlour.shuffle.prover.steps import Step

Row: TypeAlias = tuple[float, int]

_CELL_BITS = 256  # room for a cell, over the smallest scale, times a float's 53 bits
_POINT = 128
_SMALLEST_SCALE = 2.0**-64
_SMALLEST_FACTOR = 2.0**-200


def positions(
    steps: Sequence[Step], cards: int, budget: Budget
) -> Work[tuple[list[list[float]], float]]:
    """For each starting slot, the probability of each position; and a bound on the relative error
    of a cell that is near its fair share."""
    ones = sum(1 << slot * _CELL_BITS for slot in range(cards))
    rows: list[Row] = [(1.0, 1 << slot * _CELL_BITS + _POINT) for slot in range(cards)]
    roundings = 3
    for step in steps:
        old, scale = rows.copy(), 1.0
        multiples: dict[tuple[int, float], int] = {}
        if step.mixed:
            mean = _sum([(old[s][0] / len(step.mixed), old[s][1]) for s in step.mixed], 1.0, ones)
            for slot in step.mixed:
                rows[slot] = 1.0, mean
        for slot, column in sorted(step.columns.items(), key=lambda pair: len(pair[1])):
            terms = [
                (step.weight(m) / step.total * old[s][0], old[s][1]) for s, m in column.items()
            ]
            if len(terms) == 2 and max(terms[0][0], terms[1][0]) > _SMALLEST_SCALE:
                (share, other), (scale, own) = sorted(terms, key=itemgetter(0))
                if (key := (id(other), share / scale)) not in multiples:
                    multiples[key] = _sum([(share, other)], scale, ones)
                rows[slot] = scale, own + multiples[key]
            else:  # the same scale as the others lets the next step share its multiples
                rows[slot] = scale, _sum(terms, scale, ones)
            budget.left -= len(terms) * (2 + cards // 40)
        roundings += 6 + max([len(step.mixed), *map(len, step.columns.values())])
        if budget.left < 0:
            raise OutOfWork
        yield
    cells = (_cells(row, cards) for row in rows)
    return [list(card) for card in zip(*cells, strict=True)], roundings * 2.0**-51


def _sum(terms: Sequence[Row], scale: float, ones: int) -> int:
    """The cells of the rows' sum, at this scale. Rows with one factor are added up first."""
    groups: defaultdict[float, int] = defaultdict(int)
    for weight, cells in terms:
        groups[max(weight / scale, _SMALLEST_FACTOR)] += cells
    total = 0
    for factor, cells in groups.items():
        numerator, denominator = factor.as_integer_ratio()
        shift = denominator.bit_length() - 1
        raised = cells * numerator + (ones << shift) - ones
        total += raised >> shift & (ones << _CELL_BITS - shift) - ones
    return total


def _cells(row: Row, cards: int) -> list[float]:
    size, unit = _CELL_BITS // 8, row[0] * 2.0**-_POINT
    data = row[1].to_bytes(size * cards, "little")
    return [
        int.from_bytes(data[at : at + size], "little") * unit for at in range(0, len(data), size)
    ]
