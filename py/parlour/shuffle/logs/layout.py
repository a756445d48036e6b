"""Works out how a log is laid out, by trying each way of cutting and splitting its head."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeVar

from parlour.shuffle.decks import card_name, playing_card
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs import cells
from parlour.shuffle.logs.card_rows import CardRows, find_roles
from parlour.shuffle.logs.columns import presence, usual_cards
from parlour.shuffle.logs.pbn import Pbn, is_pbn
from parlour.shuffle.logs.reading import LogReading
from parlour.shuffle.logs.records import (
    BRACKETS,
    LOOSE,
    Brackets,
    Cells,
    Cutter,
    Labels,
    Lines,
    Record,
)
from parlour.shuffle.logs.table import Table, find_table
from parlour.shuffle.logs.transposed import MOST_LINES, Transposed

T = TypeVar("T")

ORDERS = "orders"  # the layout of what a program hands over: an order a line, with tabs

_SAMPLE_ROWS = 120
_SAMPLE_CELLS = 2000  # narrow rows are sampled until they hold this many
_SAMPLE_RECORDS = 3000
_SAMPLE_TEXT = 2**16  # characters that are split in every way, when the rows are many
_WIDEST_ROW = 4 * MAX_CARDS  # cells
_MOST_HEADINGS = 40
_HEADING = re.compile(r"(?=[^\W\d_])(?:[^ |]++ ?){1,3}$")
_BY_TABS = partial(str.split, sep="\t")


class Shape(NamedTuple):
    """One way to cut the text into records."""

    name: str  # as in a reading
    cutter: Callable[[], Cutter]
    columns: str = ""  # `all` where the text itself marks what the cards are
    split: cells.Splitter | None = None  # where the cutter leaves no choice


class Layout(NamedTuple):
    shape: Shape
    split: cells.Splitter
    table: Table
    records: list[Record]  # those of the head
    cards: int = 0  # about how many it finds in them

    @property
    def merit(self) -> tuple[float, ...]:
        """The best reading finds deals that vary, keeps names whole, and explains the most."""
        table = self.table
        keeps_names = table.is_whole and _has_long_names(table)
        has_header = bool(table.headings) and table.is_sound
        size = round(table.explained), len(table.columns)
        return table.varies, table.is_sound, keeps_names, has_header, *size


def find_layout(
    head: str, complete: bool, known: Collection[str], reading: LogReading
) -> Layout | None:
    """`complete` says that the head is the whole log. The most explicit structure decides."""
    finder = _Finder(head, complete, known, reading)
    lines = finder.records(Lines())
    for shape in _special_shapes(head, lines, reading):
        if found := finder.best(shape):
            return found
    layouts = list(filter(None, map(finder.best, _usual_shapes(head, lines))))
    has_decks = any(layout.table.is_whole and len(layout.table.hands) > 1 for layout in layouts)
    if not has_decks and (turned := finder.transposed(lines)):
        return turned
    if any(_has_colons_in_names(layout.table) for layout in layouts):
        layouts = [layout for layout in layouts if layout.shape.name != "labels"] or layouts
    layouts = [layout for layout in layouts if layout.table.varies] or layouts
    if not all(layout.table.is_sound for layout in layouts[:1]):  # `[3, 3]` may be one domino
        layouts = [x for x in layouts if x.table.is_sound and _has_long_names(x.table)] or layouts
    most = max((layout.cards for layout in layouts), default=0)
    layouts = [layout for layout in layouts if 3 * layout.cards >= 2 * most]
    sound = (found for found in layouts if found.table.is_sound or found.shape.columns)
    return next(sound, layouts[0] if layouts else None)


def _has_long_names(table: Table) -> bool:
    return 2 * sum(len(cells.words(name)) > 1 for name in table.names) > len(table.names)


def _has_colons_in_names(table: Table) -> bool:
    """Whether what looks like a label, as in `hearts:7`, is part of a card that moves."""
    homes = presence(list(zip(*table.hands, strict=True)))
    marked = (name for name in table.names if ":" in name[1:-1] or "=" in name[1:-1])
    return table.is_sound and any(homes[name] > 1 for name in marked)


def _special_shapes(head: str, lines: Sequence[Record], reading: LogReading) -> Iterator[Shape]:
    if reading.layout == ORDERS:
        yield Shape(ORDERS, Lines, "all", _BY_TABS)
    if reading.layout == "pbn" or is_pbn(head):
        yield Shape("pbn", Pbn, "all", _BY_TABS)
    for roles in find_roles(lines, reading.fields):
        yield Shape("card-rows", partial(CardRows, roles), "all", _BY_TABS)


def _usual_shapes(head: str, lines: Sequence[Record]) -> Iterator[Shape]:
    texts = [line.text for line in lines[:_SAMPLE_ROWS] if not cells.is_comment(line.text)]
    for split in cells.delimited("".join(texts)):
        if headings := _headings(list(map(split, texts))):
            yield Shape("cells", partial(Cells, split, headings), "all")
    if "[" in head:
        yield Shape("lists", partial(Brackets, BRACKETS[0]), "all")
    if ":" in head or "=" in head:
        yield Shape("labels", Labels)
    yield from (Shape("lists", partial(Brackets, pair)) for pair in BRACKETS[1:] if pair[0] in head)
    yield Shape("lines", Lines)


def _headings(rows: Sequence[Sequence[str]]) -> list[str]:
    """The header of a narrow table: the first row of its width, if that is all words."""
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if not 1 < width <= _MOST_HEADINGS or count < 2:
        return []
    first, *body = (list(map(card_name, row)) for row in rows if len(row) == width)
    is_worded = all(_HEADING.match(name) for name in first[not first[0] :])
    return first if is_worded and not set(first) & {name for row in body for name in row} else []


class _Finder:
    def __init__(
        self, head: str, complete: bool, known: Collection[str], reading: LogReading
    ) -> None:
        self._head, self._complete, self._known, self._reading = head, complete, known, reading
        self._name = cache(card_name)

    def records(self, cutter: Cutter) -> list[Record]:
        records = cutter.feed(self._head)
        return records + cutter.end() if self._complete else records

    def best(self, shape: Shape) -> Layout | None:
        """The best way to split the records of this shape."""
        if self._reading.layout not in ("", shape.name):
            return None
        records, fields = self.records(shape.cutter()), fields_of(shape, self._reading)
        if shape.name == "labels" and not any(record.key for record in records):
            return None
        texts = [r.text for r in records if r.key != LOOSE and is_under(r.key, fields)]
        texts = [text for text in texts if text.strip() and not cells.is_comment(text)]
        step = min(len(texts) // (4 * _SAMPLE_ROWS), sum(map(len, texts)) // _SAMPLE_TEXT)
        some = _spread(texts, max(1, step, len(texts) // _SAMPLE_RECORDS))
        best = max(self._splits(shape, some), key=lambda layout: layout.merit, default=None)
        if best is None:
            return None
        rows = (map(self._name, best.split(text)) for text in some)
        cards = sum(len(best.table.names.intersection(row)) for row in rows)
        return best._replace(records=records, cards=cards * len(texts) // len(some))

    def transposed(self, lines: Sequence[Record]) -> Layout | None:
        """Columns are the deals if they are whole decks, or if each row goes round the deck."""
        if not (self._complete and len(lines) <= MOST_LINES):
            return None
        for split in (*cells.delimited(self._head[:_SAMPLE_TEXT]), cells.words):
            found = self.best(Shape("transposed", partial(Transposed, split), "", _BY_TABS))
            if found and (table := found.table).is_sound:
                is_wide = len(found.records) > max(2 * len(table.names), MOST_LINES // 10)
                if (table.is_whole and table.varies) or is_wide or self._reading.layout:
                    return found
        return None

    def _splits(self, shape: Shape, texts: Sequence[str]) -> list[Layout]:
        if shape.split:
            return list(self._layouts(shape, shape.split, texts))
        sample = "\n".join(texts[: 2 * _SAMPLE_ROWS])
        usual, rare = (
            (layout for split in splitters for layout in self._layouts(shape, split, texts))
            for splitters in (cells.splitters(sample), cells.rare_splitters(sample))
        )
        layouts = list(usual)
        if any(layout.table.is_sound and layout.table.varies for layout in layouts):
            return layouts
        clear = [found for found in rare if _is_beyond_doubt(found.table, len(texts))]
        if any(layout.table.is_sound for layout in layouts):
            clear = [found for found in clear if found.table.varies]
        return layouts + ([found for found in clear if not found.table.has_duplicates] or clear)

    def _layouts(
        self, shape: Shape, split: cells.Splitter, texts: Sequence[str]
    ) -> Iterator[Layout]:
        """One for each of the commonest widths."""
        by_width = defaultdict(list)
        for row in map(split, texts):
            if 1 < len(row) <= _WIDEST_ROW:
                by_width[len(row)].append(row)
        for rows in sorted(by_width.values(), key=lambda rows: -len(rows) * len(rows[0]))[:3]:
            most = max(_SAMPLE_ROWS, _SAMPLE_CELLS // len(rows[0]))
            named = [list(map(self._name, row)) for row in _spread(rows, -(-len(rows) // most))]
            columns = self._reading.columns or shape.columns
            if named := [row for row in named if any(row)]:
                table = find_table(named, len(rows), self._known, columns)
                if table and len(table.columns) > 1 and table.is_plausible:
                    yield Layout(shape, split, table, [])


def _spread(items: Sequence[T], step: int) -> list[T]:
    """One item in `step`, taken in runs, so that lines which take turns are all met."""
    run = 12
    return [
        item for start in range(0, len(items), run * step) for item in items[start : start + run]
    ]


def _is_beyond_doubt(table: Table, records: int) -> bool:
    """Some splitters find cards in any text, so theirs must be whole decks or playing cards."""
    if len(table.hands) < 2 or not table.is_sound:
        return False
    if deck := usual_cards(table.hands):
        orders = {tuple(hand) for hand in table.hands if sorted(hand) == deck}
        if len(orders) == 1 and (table.varies or 2 * table.count <= records):
            return False  # the letters of a word that comes often
        return not table.has_duplicates or (table.varies and len(table.hands) > 2)
    halves = zip(*(name.partition(" ")[::2] for name in table.names), strict=True)
    is_pack = sorted(len(set(half)) for half in halves) == [4, 13]  # suits and ranks, as numbers
    return is_pack or all(map(playing_card, table.names))


def fields_of(shape: Shape, reading: LogReading) -> list[str]:
    """The keys that the user has chosen. With one row a card, a field is a column instead."""
    return [] if shape.name == "card-rows" else reading.fields


def is_under(key: str, fields: Sequence[str]) -> bool:
    """Whether no field was chosen, or one of them is the key or its last word."""
    names = key.casefold(), key.casefold().rpartition(" ")[2]
    return not fields or any(f in names or (cells.words_of(f) or f) in names for f in fields)
