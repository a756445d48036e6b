"""Nested lists and arrays, handled through their own methods, so that NumPy is never imported."""

from array import array
from collections.abc import Sequence
from itertools import chain, islice, repeat
from operator import itemgetter
from typing import Any

from parlour.board.geometry import Table
from parlour.board.grid import Grid
from parlour.errors import InputError, Question

MAX_DEPTH = 32
_SEQUENCES: tuple[type[Any], ...] = (list, tuple, bytearray, array)


def is_array(data: object) -> bool:
    """NumPy's arrays, and those that copy their interface, as PyTorch's and JAX's do."""
    return hasattr(data, "reshape") and len(getattr(data, "shape", ())) > 0


def is_nested(data: object) -> bool:
    return isinstance(data, (*_SEQUENCES, range)) or is_array(data)


def dimensions(data: Any) -> Table:
    """An array's shape, or that of nested lists, going by their first items."""
    lengths: list[int] = []
    while is_nested(data) and not is_array(data) and len(data):
        if len(lengths) > MAX_DEPTH:
            raise InputError(f"data is nested more than {MAX_DEPTH} deep")
        lengths.append(len(data))
        data = data[0]
    return (*lengths, *getattr(data, "shape", ()))


def axes_behind(order: str) -> int:
    """How many of an array's axes come after the board's: one in `nhwc`."""
    return len(order.partition("hw")[2])


def which_order(shape: Table, name: str) -> Question:
    """For an array whose planes could be in front of the board or behind it."""
    problem = f"in an array of {'×'.join(map(str, shape))}, do the planes come first or last?"
    names = [f"{name} {order}".strip() for order in ("chw", "hwc")]
    return Question(problem, about="layout", candidates=names, labels=["first", "last"])


def gather(data: Any, grid: Grid, sources: Table) -> Any:
    """A copy of `data` with the cells of each position rearranged: `new[i] = old[sources[i]]`.

    A position is the grid's rows of cells, or those rows joined.
    """
    if not (is_array(data) or isinstance(data, _SEQUENCES)):
        found = type(data).__name__
        raise TypeError(f"data must be text, a list, a tuple or an array, not {found}")
    shape, rows = dimensions(data), grid.rows
    board = (len(rows), rows[0]) if len(set(rows)) == 1 < len(rows) else (len(sources),)
    is_last, is_before_last = shape[-len(board) :] == board, shape[-len(board) - 1 : -1] == board
    if not grid.order and is_last and is_before_last and len(board) == 2:
        raise which_order(shape, grid.name)
    is_flat = shape[-1:] == (len(sources),)
    behind = axes_behind(grid.order) if grid.order else is_before_last and not (is_last or is_flat)
    return _gather(data, rows, sources, int(behind), 0)


def _gather(data: Any, rows: Table, sources: Table, behind: int, depth: int) -> Any:
    if is_array(data):
        return _gather_array(data, rows, sources, behind)
    if isinstance(data, str) and len(data) == len(sources):
        return "".join(itemgetter(*sources)(data))
    if not isinstance(data, _SEQUENCES) or depth > MAX_DEPTH:
        raise InputError(f"data does not fit the layout; expected {_expected(rows)}")
    if (
        len(data) == len(sources)
        and len(dimensions(data[0])) == len(dimensions(data[-1])) == behind
    ):
        return _like(data, itemgetter(*sources)(data))
    if len(data) == len(rows) and all(map(_is_row, data, rows, repeat(behind))):
        cells = iter(itemgetter(*sources)(list(chain.from_iterable(data))))
        return _like(data, [_like(row, list(islice(cells, len(row)))) for row in data])
    return _like(data, [_gather(item, rows, sources, behind, depth + 1) for item in data])


def _gather_array(data: Any, rows: Table, sources: Table, behind: int) -> Any:
    shape = tuple(data.shape)
    front, back = shape[: len(shape) - behind], shape[len(shape) - behind :]
    if len(set(rows)) == 1 and front[-2:] == (len(rows), rows[0]):
        front = front[:-2]
    elif front[-1:] == (len(sources),):
        front = front[:-1]
    else:
        raise InputError(
            f"data has the shape {shape}; expected {_expected(rows)}, with any batch in front, "
            "and planes in front or behind"
        )
    flat = data.reshape((*front, len(sources), *back))
    if hasattr(data, "__array_interface__"):  # NumPy, where `take` is the faster gather
        return flat.take(sources, axis=len(front)).reshape(shape)
    return flat[(*[slice(None)] * len(front), list(sources))].reshape(shape)


def _is_row(row: Any, length: int, behind: int) -> bool:
    is_long = (isinstance(row, str) or is_nested(row)) and len(row) == length
    return is_long and len(dimensions(row[0])) == behind


def _like(model: Any, items: Sequence[Any]) -> Any:
    """The items in a container of the model's own type."""
    if isinstance(model, str):
        return "".join(items)
    if isinstance(model, array):
        return array(model.typecode, items)
    if is_array(model):
        return filled(model, items)
    return getattr(model, "_make", type(model))(items)


def filled(model: Any, items: Sequence[Any]) -> Any:
    """An array of the model's type, shape and dtype, which holds the items."""
    copy = model[list(range(len(model)))]
    copy[:] = items
    return copy


def _expected(rows: Table) -> str:
    flat = f"{sum(rows):,} cells"
    if len(rows) == 1:
        return flat
    lengths = rows[0] if len(set(rows)) == 1 else f"{rows[0]} to {max(rows)}"
    return f"{len(rows)} rows of {lengths}, or {flat}"


def as_lists(data: Any, most_cells: int) -> Any:
    """Plain nested lists of plain values, from lists, tuples and arrays."""
    left = most_cells

    def convert(item: Any, depth: int) -> Any:
        nonlocal left
        if not is_nested(item):
            return item.item() if hasattr(item, "item") else item
        left -= len(item)
        if left < 0 or depth > MAX_DEPTH:
            raise InputError(f"this is too large for one position: over {most_cells:,} cells")
        if is_array(item) and len(item.shape) == 2:
            item = item.tolist()
        return [convert(inner, depth + 1) for inner in item]

    return convert(data, 0)


def symbol_for(value: object) -> str:
    """How a list's item is written. 3, 3.0 and "3" are one symbol."""
    if isinstance(value, bytes):
        return value.decode("latin-1")
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return str(int(value)) if abs(value) < 10**64 else "9" * 65  # too long, and refused so
    return str(value)
