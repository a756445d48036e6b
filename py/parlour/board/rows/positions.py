"""Transforms the field of a row that holds its position."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any

from parlour.board.arrays import axes_behind, dimensions, which_order
from parlour.board.geometry import Shape, Transform
from parlour.board.grid import Stated, grid_named, in_rows
from parlour.board.position import Board
from parlour.board.reading import Layout, Named, Reading, agreed, readings
from parlour.board.reading.checks import plain_symbols
from parlour.board.reading.tokens import Token, value_of
from parlour.board.reading.writeback import GridText
from parlour.board.rows.fields import (
    QUOTED_LISTS,
    decoded,
    in_quotes,
    lists_in,
    values_in,
    without_quotes,
)
from parlour.board.rows.templates import Gatherer
from parlour.errors import InputError, Question

Images = Callable[[Shape], Sequence[Transform]]
# The layout, the token in each hole of each plane, and the reading if there is one plane.
Read = tuple[Layout, Sequence[Token], Reading | None]


class Position:
    """The first row settles the layout, and so the `transforms` that a row may be given."""

    def __init__(self, first: bytes, layout: Named, images: Images) -> None:
        self.layout, holes, self.reading = _read(without_quotes(first), layout)
        self.transforms = images(self.layout.shape)
        self.summary = self.reading.summary if self.reading else f"{self.layout}, in planes"
        self._learn(without_quotes(first), holes)

    def board(self, field: bytes) -> Board | None:
        """None for planes."""
        reading = _read(without_quotes(field), self.layout)[2]
        return reading.board if reading else None

    def images(self, field: bytes) -> list[Any]:
        """The symbols in reading order, after each of the transforms. If packed, as bytes."""
        if not (items := self._items(without_quotes(field))):
            assert self.reading
            return [self.reading.board.transform(t).cells for t in self.transforms]
        symbols = items if self.cells.is_packed else list(map(_symbol, items))
        return [gather(symbols) for gather in self.cells.images]

    def convert(self, field: bytes, which: int) -> bytes:
        if field.startswith(QUOTED_LISTS) and (inner := without_quotes(field)) != field:
            return in_quotes(self.convert(inner, which))
        if items := self.cells.split(field) or self._items(field):
            return self.cells.join(self.cells.moved[which](items))
        assert self.reading
        return str(self.reading.transform(self.transforms[which])).encode()

    def _items(self, field: bytes) -> Any:
        """By the last template, or else a new one. If none can do, `reading` is this field's."""
        if items := self.cells.split(field):
            return items
        layout, holes, self.reading = _read(field, self.layout)
        if layout.shape != (shape := self.layout.shape):
            raise InputError(f"this is a {layout.shape}, but the lines before hold a {shape}")
        self._learn(field, holes)
        return self.cells.split(field)

    def _learn(self, field: bytes, holes: Sequence[Token]) -> None:
        offsets = [0, *accumulate(len(character.encode()) for character in field.decode())]
        spans = [(offsets[hole.span[0]], offsets[hole.span[1]]) for hole in holes]
        planes = range(0, len(holes), len(self.layout.cells))
        sources = map(self.layout.shape.sources, self.transforms)
        tables = [[plane + hole for plane in planes for hole in table] for table in sources]
        self.cells = Gatherer(field, spans, tables)
        if not (self.reading or self.cells.split(field)):
            raise InputError("planes must hold numbers, or strings without spaces or brackets")


@lru_cache(maxsize=4096)
def _symbol(item: bytes) -> str:
    return plain_symbols([value_of(Token.whole(decoded(item)))])[0]


def _read(field: bytes, stated: Named) -> Read:
    try:
        text = field.decode()
    except UnicodeError:
        raise InputError("this is not UTF-8 text") from None
    is_deep = text.startswith(("[[", "((", "[(")) and len(dimensions(lists_in(text))) > 2
    problems = []
    for way in (_as_planes,) if is_deep else (_as_board, _as_planes):
        try:
            return way(text, stated)
        except InputError as error:
            if isinstance(error, Question):
                raise
            problems.append(error)
    raise problems[0]


def _as_board(text: str, stated: Named) -> Read:
    reading = agreed(readings(text, stated), lambda one: one.layout)
    if isinstance(reading.original, GridText) and not reading.moves(Transform()).chains:
        return reading.layout, reading.original.holes, reading
    return reading.layout, (), reading  # more than its symbols must move


def _as_planes(text: str, stated: Named) -> Read:
    data, order = lists_in(text) or lists_in(f"[{text}]"), Stated.parse(stated).order
    shape, cells = dimensions(data), sum(grid_named(stated).rows)
    if len(shape) == 1 and shape[0] > cells and shape[0] % cells == 0:  # flattened with its planes
        if not order:
            raise which_order(shape, grid_named(stated).name)
        count = shape[0] // cells
        data = in_rows(data, (count,) * cells if axes_behind(order) else (cells,) * count)
    layout, shape, whole = Layout.of(data or "", stated), dimensions(data), Token.whole(text)
    tokens = [value_of(whole.part(n.start, n.end)) for v in values_in(text) for n in v.scalars()]
    depth = prod(shape[len(shape) - axes_behind(layout.order) :])
    if len(tokens) % (size := sum(layout.rows) * depth):  # a list of pieces, in groups
        return _as_board(text, layout)
    starts = [start + plane for start in range(0, len(tokens), size) for plane in range(depth)]
    return layout, [tokens[start + cell * depth] for start in starts for cell in layout.cells], None
