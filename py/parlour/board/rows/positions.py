"""Transforms the field of a row that holds its position."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from parlour.board.arrays import axes_behind, dimensions, which_order
from parlour.board.geometry import USUAL_SIZE, Shape, Transform, hole_count, inverted
from parlour.board.grid import Stated, grid_named, in_rows
from parlour.board.position import Board
from parlour.board.reading import Layout, Named, Reading, agreed, readings
from parlour.board.reading.checks import plain_symbols
from parlour.board.reading.tokens import Token, value_of
from parlour.board.reading.writeback import GridText
from parlour.board.rows.fields import in_quotes, inside_quotes, values_in
from parlour.board.rows.packed import Images
from parlour.board.rows.templates import NO_TEMPLATE, byte_spans, template_for
from parlour.errors import InputError, Question
from parlour.text.literals import Node

_QUOTED_LISTS = (b'"[', b'"{')
_MOST_SYMBOLS = 4096


def listed(node: Node) -> Any:
    """Nested lists of strings, or None if there is a key among them."""
    if isinstance(node.value, str):
        return node.value or "null"
    items = [None if item.key else listed(item) for item in node.value]
    return None if None in items else items


def without_quotes(field: bytes) -> bytes:
    """A list that is in a cell of CSV, or else the field as it is."""
    return inside_quotes(field) if field.startswith(_QUOTED_LISTS) else field


class Position:
    """The first row settles the layout, and so the `transforms` that a row may be given."""

    def __init__(self, first: bytes, layout: Named, images: Images) -> None:
        self.images = images
        self.layout = layout
        self.shape: Shape | None = None
        self.transforms: Sequence[Transform] = ()
        self.template = NO_TEMPLATE
        self.gathers: list[Callable[[Any], Any]] = []
        self.in_reading_order: list[Callable[[Any], Any]] = []
        self.symbols: dict[bytes, str] = {}
        reading = self._learn(without_quotes(first))
        self.grid = grid_named(self.layout)
        self.summary = reading.summary if reading else f"{self.grid}, in planes"

    def board(self, field: bytes) -> Board | None:
        """None for planes."""
        reading = self._learn(without_quotes(field))
        return reading.board if reading else None

    def least(self, field: bytes) -> int:
        """Which of the transforms gives the image that sorts first."""
        field = without_quotes(field)
        items = self.template.split(field)
        if not (items and (self.template.is_packed or self.symbols.keys() >= set(items))):
            reading = self._learn(field)
            if reading and not (items := self.template.split(field)):
                images = [reading.board.transform(t).cells for t in self.transforms]
                return images.index(min(images))
            items = self.template.split(field)
        symbols = items if self.template.is_packed else [self.symbols[item] for item in items]
        images = [gather(symbols) for gather in self.in_reading_order]
        return images.index(min(images))

    def convert(self, field: bytes, which: int) -> bytes:
        if field.startswith(_QUOTED_LISTS):
            return in_quotes(self.convert(inside_quotes(field), which))
        if not (items := self.template.split(field)):
            reading = self._learn(field)
            if reading and not self.template.split(field):
                return str(reading.transform(self.transforms[which])).encode()
            items = self.template.split(field)
        return self.template.join(self.gathers[which](items))

    def _learn(self, field: bytes) -> Reading | None:
        """Reads the field in the plain way, and makes the template for others like it."""
        try:
            text = field.decode()
        except UnicodeError:
            raise InputError("this is not UTF-8 text") from None
        layout, holes, reading = _read(text, self.layout)
        if self.shape and layout.shape != self.shape:
            raise InputError(f"this is a {layout.shape}, but the lines before hold a {self.shape}")
        self.layout, self.shape = layout, layout.shape
        self.transforms = self.images(layout.shape)
        spans, count = byte_spans(text, [hole.span for hole in holes]), len(layout.cells)
        self.template = template_for(field, sorted(spans)) if holes else NO_TEMPLATE
        if not self.template.split(field):
            if reading is None:
                raise InputError("planes must hold numbers, or strings without spaces or brackets")
            return reading
        order = inverted(start for start, _ in spans)  # the holes as they stand in the text
        item_of = inverted(order)
        tables = [
            [item_of[hole - hole % count + sources[hole % count]] for hole in range(len(holes))]
            for sources in map(layout.shape.sources, self.transforms)
        ]
        self.in_reading_order = [self.template.gather(table) for table in tables]
        self.gathers = [self.template.gather([table[hole] for hole in order]) for table in tables]
        if len(self.symbols) > _MOST_SYMBOLS:
            self.symbols.clear()
        self.symbols.update(zip((field[a:b] for a, b in spans), plain_symbols(holes), strict=True))
        return reading


def _read(text: str, layout: Named) -> tuple[Layout, Sequence[Token], Reading | None]:
    """The layout, the token in each hole of each plane, and the reading if there is one plane."""
    root, *others = values_in(text) if text.startswith(("[[", "((", "[(")) else [None]
    if not root or others or len(dimensions(listed(root))) < 3:
        try:
            reading = agreed(readings(text, layout), lambda one: one.layout)
            original = reading.original
            return reading.layout, original.holes if isinstance(original, GridText) else (), reading
        except Question:
            raise
        except InputError as error:
            try:
                return _planes(text, layout)
            except Question:
                raise
            except InputError:
                raise error from None
    return _planes(text, layout)


def _planes(text: str, stated: Named) -> tuple[Layout, Sequence[Token], Reading | None]:
    root, *others = values_in(text if text.startswith(("[", "(")) else f"[{text}]")
    if others or not (data := listed(root)):
        raise InputError("this is not a position")
    shape, order = dimensions(data), Stated.parse(stated).order
    cells = sum(grid_named(stated).rows) if stated else hole_count(USUAL_SIZE)
    if len(shape) == 1 and shape[0] > cells and shape[0] % cells == 0:  # flattened with its planes
        if not order:
            raise which_order((shape[0],), grid_named(stated).name)
        count = shape[0] // cells
        data = in_rows(data, (count,) * cells if axes_behind(order) else (cells,) * count)
    layout, shape = Layout.of(data, stated), dimensions(data)
    whole, shift = Token.whole(text), int(root.end > len(text))
    tokens = [value_of(whole.part(n.start - shift, n.end - shift)) for n in root.scalars()]
    depth = prod(shape[len(shape) - axes_behind(layout.order) :])
    if len(tokens) % (size := sum(layout.rows) * depth):  # a list of pieces, in groups
        reading = agreed(readings(text, layout), lambda one: one.layout)
        return reading.layout, (), reading
    starts = [start + plane for start in range(0, len(tokens), size) for plane in range(depth)]
    return layout, [tokens[start + cell * depth] for start in starts for cell in layout.cells], None
