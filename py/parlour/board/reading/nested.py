"""Finds the layout of nested lists or an array, where structure leaves no decoration to strip."""

from math import prod
from typing import Any

from parlour.board.arrays import axes_behind, dimensions, symbol_for, which_order
from parlour.board.grid import Stated
from parlour.board.reading.flat import fit_flat
from parlour.board.reading.other_shapes import other_shape
from parlour.board.reading.outcome import Fit, Miss, Row
from parlour.board.reading.search import shapes_in
from parlour.board.reading.tokens import Token
from parlour.errors import InputError
from parlour.text import counted


def fit_nested(data: list[Any], stated: Stated) -> tuple[Fit, int, str]:
    """The board in one or two levels of the lists, how many planes there are, and their order.

    Unless their order is stated, the planes may come first or last. With planes, a cell is filler
    only if it is so in all of them.
    """
    shape, error = dimensions(data), None
    orders = [stated.order] if stated.order else ["", "hwc"]
    for depth in (2, 1):
        found = []
        for order in orders:
            behind = axes_behind(order)
            planes = _planes(_cells_joined(data, len(shape) - behind) if behind else data, depth)
            try:
                if planes and len(shape) >= depth + behind:
                    fit, count = _fit(_merged(planes), stated), prod(shape[len(shape) - behind :])
                    found.append((fit, len(planes) * count, order))
            except InputError as problem:
                error = error or problem
        if found[1:] and depth == 2:
            raise which_order(shape, stated.form)
        if found:
            return found[0]
    raise error or InputError("this is not a board; expected a list of cells, or of rows of cells")


def _cells_joined(data: Any, depth: int) -> Any:
    """With all that lies this deep in the lists made into one value."""
    if not isinstance(data, list):
        return data
    inner = [_cells_joined(item, depth - 1) for item in data]
    return inner if depth > 0 else ",".join(map(symbol_for, inner))


def _planes(data: Any, depth: int) -> list[list[list[Any]]]:
    """The innermost lists of this depth, as rows. None if the data is uneven."""
    level = [data]
    while level and all(isinstance(item, list) and item for item in level):
        rows = level if depth == 1 else [row for item in level for row in item]
        if all(isinstance(row, list) and row and list not in map(type, row) for row in rows):
            planes = level if depth == 2 else [[row] for row in level]
            return planes if len({tuple(map(len, plane)) for plane in planes}) == 1 else []
        level = [inner for item in level for inner in item]
    return []


def _merged(planes: list[list[list[Any]]]) -> list[Row]:
    return [
        Row(n, [Token(",".join(map(symbol_for, cell))) for cell in zip(*rows, strict=True)])
        for n, rows in enumerate(zip(*planes, strict=True), 1)
    ]


def _fit(rows: list[Row], stated: Stated) -> Fit:
    lengths = tuple(len(row.tokens) for row in rows)
    outcomes = list(shapes_in(rows, stated)) if rows[1:] else [fit_flat(rows, stated)]
    for outcome in outcomes:
        # Every item is a cell: a layout that leaves out some as labels does not fit an array.
        if isinstance(outcome, Fit) and outcome.layout.rows == lengths:
            others = tuple(fit for fit in outcome.alternatives if fit.layout.rows == lengths)
            return outcome._replace(alternatives=others)
    is_even = len(set(lengths)) == 1 < len(rows)  # a matrix, so a star's rows are beside the point
    for miss in (other_shape(rows), *outcomes[is_even:]):
        if isinstance(miss, Miss):
            raise InputError(miss.error.message)
    raise InputError(f"no board has {counted(len(rows), 'row')} of up to {max(lengths):,}")
