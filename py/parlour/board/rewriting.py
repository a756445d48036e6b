"""Transforms the position in each row of a file, and leaves every other byte as it is.

The plain way reads a field, and so learns where its holes are. Later rows nearly always have the
same punctuation, so that becomes a template: the text with `%b` for each hole. A field fits the
template if filling it with the field's own holes gives the field back.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from parlour.board.arrays import as_lists
from parlour.board.geometry import Shape, Transform, inverted
from parlour.board.layout import Layout
from parlour.board.moves import read_moves, transform_moves
from parlour.board.reading import Named, Reading, agreed, layout_of, readings
from parlour.board.reading.checks import plain_symbols
from parlour.board.reading.structure import MOST_VALUES, parse
from parlour.board.reading.tokens import Token
from parlour.board.reading.writeback import GridText
from parlour.board.records import Record, position_in
from parlour.errors import InputError
from parlour.text import quoted

Pick = Callable[[Any], Any]
Template = Callable[[bytes], bytes | None]
Images = Callable[[Shape], Sequence[Transform]]

_PUNCTUATION = b"[](){},;|\t"
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_WORD_BYTES = bytes(range(256)).translate(None, _PUNCTUATION + b" \n\r\v\f")
_NOT_PEGS = re.compile(rb"""[^!#-&(-\[\]-~]""")  # what a packed field cannot move by the byte
_TABLE = 256
_SHORTEST_ROW = 13


def rewritten(
    blocks: Iterable[list[bytes]],
    record: Record,
    layout: Named,
    images: Images,
    note: Callable[[str], object],
) -> Iterator[bytes]:
    """Each block of lines, with the least of its `images` in place of each position."""
    writers = [(field, _FieldWriter(field.name, layout, images, note)) for field in record.fields]
    fields = [(field, writer.convert) for field, writer in writers]
    if record.moves:
        fields.append((record.moves, writers[0][1].convert_moves))
    number, is_header = 1, record.has_header
    done: list[bytes] = []
    try:
        for block in blocks:
            for line in block:
                if len(line) < _SHORTEST_ROW and not line.strip(b" \t\r\n[],"):
                    pass  # a blank line, or a bracket around all the rows
                elif is_header:
                    is_header = False
                else:
                    for field, convert in fields:
                        if not (span := field.find(line)):
                            raise InputError(_missing(field.name))
                        start, end = span
                        line = line[:start] + convert(line[start:end]) + line[end:]
                done.append(line)
                number += 1
            yield b"".join(done)
            done.clear()
    except InputError as error:
        yield b"".join(done)
        error.line, error.others = number, ()
        raise


def _missing(name: str) -> str:
    return f"this row is not like the first, which has the field {quoted(name)}"


class _FieldWriter:
    """The first position settles the layout for the rest."""

    def __init__(self, name: str, layout: Named, images: Images, note: Callable[[str], object]):
        self.name, self.layout, self.images, self.note = name, layout, images, note
        self.shape: Shape | None = None
        self.template: Template = lambda _: None

    def convert(self, field: bytes) -> bytes:
        if field.startswith((b'"[', b'"{')) and field.endswith((b']"', b'}"')):  # JSON in CSV
            return b'"%b"' % self.convert(field[1:-1].replace(b'""', b'"')).replace(b'"', b'""')
        return self.template(field) or self._plain(field)

    def convert_moves(self, field: bytes) -> bytes:
        """For the moves in the row whose position was last converted."""
        assert isinstance(self.layout, Layout)
        text = field.decode(errors="surrogateescape")
        if text.strip("\"'[] ") in ("", "null", "None"):
            return field
        if any(len(move) < 2 for move in read_moves(text, self.layout)):
            raise InputError(
                f"{quoted(text)} is not a move from hole to hole, such as 3-14-27; "
                "for numbered actions and policies, see parlour board code"
            )
        (transform,) = self.images(self.layout.shape)
        return transform_moves(text, transform, self.layout).encode(errors="surrogateescape")

    def _plain(self, field: bytes) -> bytes:
        try:
            text = field.decode()
        except UnicodeError:
            raise InputError("this is not UTF-8 text") from None
        layout, holes, reading = self._read(text)
        if self.shape and layout.shape != self.shape:
            raise InputError(f"this is a {layout.shape}, but the lines before hold a {self.shape}")
        if not self.shape:
            where = f", in the field {quoted(self.name)}" if self.name else ""
            self.note(
                f"Read each row's position as a {reading.summary if reading else layout}{where}."
            )
        self.layout, self.shape = layout, layout.shape
        transforms = self.images(layout.shape)
        if holes:
            self.template = _template(text, holes, layout, transforms)
            if result := self.template(field):
                return result
        if reading is None:
            raise InputError("planes must hold numbers, or strings without spaces or brackets")
        least = min(transforms, key=lambda transform: reading.board.transform(transform).cells)
        return str(reading.transform(least)).encode()

    def _read(self, text: str) -> tuple[Layout, Sequence[Token], Reading | None]:
        """The layout, the token in each hole of each plane, and the reading if there is one."""
        try:
            found = readings(text, self.layout)
        except InputError as error:
            values = parse(Token.whole(text)) or []
            data = position_in(values[0]) if len(values) == 1 else None
            if not isinstance(data, list) or not data or not isinstance(data[0], list):
                raise
            try:
                layout = layout_of(as_lists(data, MOST_VALUES), self.layout)
            except InputError:
                raise error from None
            cells = list(values[0].scalars())
            planes = range(0, len(cells), sum(layout.rows))
            return layout, [cells[plane + cell] for plane in planes for cell in layout.cells], None
        reading = agreed(found, lambda one: one.layout)
        is_grid = isinstance(reading.original, GridText)
        return reading.layout, reading.original.holes if is_grid else (), reading  # type: ignore[union-attr]


def _template(
    text: str, holes: Sequence[Token], layout: Layout, transforms: Sequence[Transform]
) -> Template:
    """The fast way for fields like this one. It gives None for any that is not."""
    field = text.encode()
    spans = [hole.span for hole in holes]
    if not text.isascii():
        spans = [(len(text[:start].encode()), len(text[:end].encode())) for start, end in spans]
    order = inverted(start for start, _ in spans)  # the holes as they stand in the text
    count = len(layout.cells)
    tables = [
        [hole - hole % count + sources[hole % count] for hole in order]
        for sources in map(layout.shape.sources, transforms)
    ]
    edges = [(0, 0), *sorted(spans), (len(field), 0)]
    gaps = [field[end:start] for (_, end), (start, _) in pairwise(edges)]
    words = {m.span(): i for i, m in enumerate(re.finditer(rb"\S+", field.translate(_TO_SPACES)))}
    if all(span in words for span in spans):
        if len(tables) == 1 and len(words) == len(spans) and len(set(gaps[1:-1])) == 1:
            place_of = inverted(order)
            return _by_separator(field, gaps, [place_of[hole] for hole in tables[0]])
        symbols = dict(zip((field[a:b] for a, b in spans), plain_symbols(holes), strict=True))
        return _by_words([words[span] for span in spans], len(words), order, tables, gaps, symbols)
    if len(tables) == 1 and all(end - start == 1 for start, end in spans):
        return _by_bytes(field, [start for start, _ in spans], order, tables[0])
    return lambda _: None


def _by_separator(model: bytes, gaps: list[bytes], table: list[int]) -> Template:
    """For a flat list. With the model's punctuation and as many items, no item holds any."""
    head, separator, *_, tail = gaps
    punctuation, pick = model.translate(None, _WORD_BYTES), itemgetter(*table)

    def convert(field: bytes) -> bytes | None:
        items = field[len(head) : len(field) - len(tail)].split(separator)
        fits = len(items) == len(table) and field.startswith(head) and field.endswith(tail)
        if fits and all(items) and field.translate(None, _WORD_BYTES) == punctuation:
            return head + separator.join(pick(items)) + tail
        return None

    return convert


def _by_words(
    places: list[int],
    length: int,
    order: Sequence[int],
    tables: list[list[int]],
    gaps: list[bytes],
    symbols: dict[bytes, str],
) -> Template:
    template = b"%b".join(gap.replace(b"%", b"%%") for gap in gaps)
    own: Pick = itemgetter(*(places[hole] for hole in order))
    picks: list[Callable[[Any], tuple[bytes, ...]]] = [
        itemgetter(*(places[hole] for hole in table)) for table in tables
    ]
    in_reading_order = itemgetter(*inverted(order))

    def convert(field: bytes) -> bytes | None:
        words = field.translate(_TO_SPACES).split()
        if len(words) != length or template % own(words) != field:
            return None
        if len(picks) == 1:
            return template % picks[0](words)
        if not symbols.keys() >= set(own(words)):
            return None
        images = (pick(words) for pick in picks)
        return template % min(
            images, key=lambda image: itemgetter(*in_reading_order(image))(symbols)
        )

    return convert


def _by_bytes(model: bytes, places: list[int], order: Sequence[int], table: list[int]) -> Template:
    """For packed symbols. A short field is its own table for `bytes.translate`, as in `stream`."""
    sources = list(range(len(model)))
    for hole, source in zip(order, table, strict=True):
        sources[places[hole]] = places[source]

    def gathering(indices: list[int]) -> Pick:
        if len(model) > _TABLE:
            pick = itemgetter(*indices, 0, 0)
            return lambda field: bytes(pick(field)[:-2])
        text, padding = bytes(indices), bytes(_TABLE - len(model))
        return lambda field: text.translate(field + padding)

    moved, pegs = gathering(sources), gathering(places)
    rest = gathering(sorted(set(range(len(model))) - set(places)))
    punctuation = rest(model)

    def convert(field: bytes) -> bytes | None:
        fits = len(field) == len(model) and rest(field) == punctuation
        return moved(field) if fits and not _NOT_PEGS.search(pegs(field)) else None

    return convert
