"""A position: one symbol in each hole of a board."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from parlour.board.arrays import is_nested, symbol_for
from parlour.board.geometry import MAX_SIZE, USUAL_SIZE, Shape, Transform, hole_count, size_with
from parlour.board.symbols import fault
from parlour.errors import InputError
from parlour.text import counted

EMPTY = "."
_MOST_CELLS = hole_count(MAX_SIZE) + 1


@dataclass(frozen=True, slots=True, init=False)
class Board:
    """A position, as strings in reading order. It is immutable and hashable.

    `cells` are symbols or integers, whose number tells the star's `size`. Rows need `read`.

    >>> Board([1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0]).rows[:3]
    (('1',), ('0', '0', '0', '0'), ('2', '0', '0'))
    """

    cells: tuple[str, ...]
    size: int
    shape: Shape = field(repr=False)

    def __init__(self, cells: Iterable[object], shape: Shape | None = None) -> None:
        if not isinstance(cells, Iterable):
            raise TypeError(f"cells must be a list of symbols, not {type(cells).__name__}")
        items = tuple(islice(cells, _MOST_CELLS))
        if shape is None:
            if items and is_nested(items[0]):
                raise InputError("cells must be one flat list; for rows, use read(rows).board")
            if not (size := size_with(len(items))):
                raise InputError(wrong_count(len(items)))
            shape = Shape("star", size)
        if not isinstance(shape, Shape):
            raise TypeError(f"shape must be that of a Board or Layout, not {type(shape).__name__}")
        if len(items) != len(shape.holes):
            raise InputError(f"{counted(len(items), 'symbol')} do not fill a {shape}")
        object.__setattr__(self, "cells", _checked_symbols(items))
        object.__setattr__(self, "size", shape.size)
        object.__setattr__(self, "shape", shape)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The symbols, row by row from the top."""
        cells = iter(self.cells)
        return tuple(tuple(islice(cells, length)) for length in self.shape.row_lengths)

    def transform(self, transform: Transform) -> "Board":
        """The position after a turn or a mirror."""
        return Board(map(self.cells.__getitem__, self.shape.sources(transform)), self.shape)


def _checked_symbols(items: tuple[object, ...]) -> tuple[str, ...]:
    symbols = tuple(item if type(item) is str else _symbol(item) for item in items)
    for symbol in dict.fromkeys(symbols):
        if problem := fault(symbol):
            raise InputError(problem)
    return symbols


def _symbol(item: object) -> str:
    value = item.item() if hasattr(item, "item") and not is_nested(item) else item
    if not isinstance(value, str | bytes | int | float):
        raise InputError(f"a symbol must be a string or a number, not {type(item).__name__}")
    return symbol_for(value)


def wrong_count(symbols: int) -> str:
    """Says that no star has this many holes, and which comes nearest."""
    nearest = min(range(1, MAX_SIZE + 1), key=lambda size: abs(hole_count(size) - symbols))
    message = f"{counted(symbols, 'symbol')}, but the usual star has {hole_count(USUAL_SIZE)} holes"
    if nearest == USUAL_SIZE:
        return message
    which = "the largest, of" if nearest == MAX_SIZE else "one of"
    return f"{message} and {which} size {nearest} has {hole_count(nearest):,}"


def likely_empty(board: Board) -> str:
    """The symbol that seems to mean an empty hole: a full stop, or else by far the commonest."""
    counts = Counter(board.cells)
    if EMPTY in counts:
        return EMPTY
    (symbol, most), (_, second) = (*counts.most_common(2), ("", 0))[:2]
    if 2 * most > len(board.cells) or (most >= 2 * second and 4 * most > len(board.cells)):
        return symbol
    return "0" if "0" in counts else EMPTY
