"""A position: one symbol in each hole of a star."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from parlour.board.geometry import (
    MAX_SIZE,
    USUAL_SIZE,
    Transform,
    hole_count,
    row_lengths,
    size_with,
)
from parlour.board.symbols import fault
from parlour.errors import InputError
from parlour.text import counted

EMPTY = "."


@dataclass(frozen=True, slots=True, init=False)
class Board:
    """`cells` holds the symbols in reading order; their number tells the `size`."""

    cells: tuple[str, ...]
    size: int

    def __init__(self, cells: Iterable[str]) -> None:
        symbols = tuple(cells)
        size = size_with(len(symbols))
        if size is None:
            raise InputError(wrong_count(len(symbols)))
        for symbol in dict.fromkeys(symbols):
            if problem := fault(symbol):
                raise InputError(problem)
        object.__setattr__(self, "cells", symbols)
        object.__setattr__(self, "size", size)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        cells = iter(self.cells)
        return tuple(tuple(islice(cells, length)) for length in row_lengths(self.size))

    def transform(self, transform: Transform) -> "Board":
        return Board(map(self.cells.__getitem__, transform.sources(self.size)))


def wrong_count(symbols: int) -> str:
    """Says that no star has this many holes, and which comes nearest."""
    nearest = min(range(1, MAX_SIZE + 1), key=lambda size: abs(hole_count(size) - symbols))
    message = f"{counted(symbols, 'symbol')}, but the usual star has {hole_count(USUAL_SIZE)} holes"
    if nearest == USUAL_SIZE:
        return message
    which = "the largest, of" if nearest == MAX_SIZE else "one of"
    return f"{message} and {which} size {nearest} has {hole_count(nearest):,}"


def background(board: Board) -> str:
    """The symbol to show as an empty hole. Reading and transforming never depend on it."""
    counts = Counter(board.cells)
    if EMPTY in counts:
        return EMPTY
    symbol, count = counts.most_common(1)[0]
    return symbol if 2 * count > len(board.cells) else EMPTY
