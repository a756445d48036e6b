"""Nested lists and arrays, handled through their own methods, so that NumPy is never imported."""

from array import array
from collections.abc import Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from parlour.board.geometry import Table
from parlour.errors import InputError

MAX_DEPTH = 32
_SEQUENCES: tuple[type[Any], ...] = (list, tuple, bytearray, array)


def is_array(data: object) -> bool:
    """NumPy's arrays, and those that copy their interface, as PyTorch's and JAX's do."""
    return hasattr(data, "reshape") and len(getattr(data, "shape", ())) > 0


def is_nested(data: object) -> bool:
    return isinstance(data, (*_SEQUENCES, range)) or is_array(data)


def gather(data: Any, rows: Table, sources: Table, depth: int = 0) -> Any:
    """A copy of `data` with the cells of each position rearranged: `new[i] = old[sources[i]]`.

    A position is `rows` of cells, or those rows joined.
    """
    if is_array(data):
        return _gather_array(data, rows, sources)
    if depth and isinstance(data, str) and len(data) == len(sources):
        return "".join(itemgetter(*sources)(data))
    if not isinstance(data, _SEQUENCES):
        if depth:
            raise InputError(f"data does not fit the layout; expected {_expected(rows)}")
        found = type(data).__name__
        raise TypeError(f"data must be text, a list, a tuple or an array, not {found}")
    if depth > MAX_DEPTH:
        raise InputError(f"data is nested more than {MAX_DEPTH} deep")
    if len(data) == len(sources) and not any(map(is_nested, (data[0], data[-1]))):
        return _like(data, itemgetter(*sources)(data))
    if len(data) == len(rows) and all(map(_is_row, data, rows)):
        cells = iter(itemgetter(*sources)(list(chain.from_iterable(data))))
        return _like(data, [_like(row, list(islice(cells, len(row)))) for row in data])
    return _like(data, [gather(item, rows, sources, depth + 1) for item in data])


def _gather_array(data: Any, rows: Table, sources: Table) -> Any:
    shape = tuple(data.shape)
    if len(set(rows)) == 1 and shape[-2:] == (len(rows), rows[0]):
        leading = shape[:-2]
    elif shape[-1] == len(sources):
        leading = shape[:-1]
    else:
        raise InputError(
            f"data has the shape {shape}; expected {_expected(rows)} in the last axes, "
            "with any batch or planes in front"
        )
    flat = data.reshape((*leading, len(sources)))
    is_numpy = hasattr(data, "__array_interface__")  # where `take` is the faster gather
    return (flat.take(sources, axis=-1) if is_numpy else flat[..., list(sources)]).reshape(shape)


def _is_row(row: Any, length: int) -> bool:
    return (isinstance(row, str) or is_nested(row)) and len(row) == length and not is_nested(row[0])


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
