"""Turns the cells of each run into the names of cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from parlour.shuffle.decks import card_name, playing_card
from parlour.shuffle.logs.columns import Row, card_columns, in_order, is_header, stem
from parlour.shuffle.logs.layout import Layout
from parlour.shuffle.logs.reading import LogReading, ranges, spans, spans_text
from parlour.shuffle.logs.runs import Run

_MOST_SPELLINGS = 20_000
_ROWS = 150  # that show the columns


class Names(dict[str, str]):
    """The name of each cell. `kh` and `K♥` are `KH`, unless the log tells such spellings apart."""

    def __init__(self, rows: Sequence[Row] = (), deck: Sequence[str] = ()) -> None:
        super().__init__()
        seen = Counter(name for row in rows for name in row)
        keys = {name: _key(name) for name in (*seen, *deck)}
        apart = sum(len(set(map(keys.get, row))) < len(set(row)) for row in rows)
        commonest_last = [*(name for name, _ in reversed(seen.most_common())), *deck]
        is_loose = 2 * apart <= len(rows) and len(set(map(_key, deck))) == len(set(deck))
        self._usual = {keys[name]: name for name in commonest_last if is_loose}

    def __missing__(self, cell: str) -> str:
        name = card_name(cell)
        name = self._usual.get(_key(name), name) if self._usual else name
        if len(self) < _MOST_SPELLINGS:
            self[cell] = name
        return name


def _key(name: str) -> str:
    name = name.casefold().rstrip(".")
    return playing_card(name) or name


class Columns(NamedTuple):
    """Which cells are cards, in runs of the usual width. Each group of them is a hand."""

    width: int = 0
    chosen: Sequence[int] = ()
    headings: Row = ()
    groups: Sequence[tuple[str, Sequence[int]]] = ()
    kinds: frozenset[str] = frozenset()  # of the runs that have this width

    def cards(self, runs: Iterable[Run], names: Names) -> Iterator[Run]:
        name = names.__getitem__
        header = list(map(name, self.headings))  # in which `c2` may have become a card
        for run in runs:
            line, kind, cells, before, after = run
            row = list(map(name, cells))
            if not self.groups or (len(row) != self.width and kind not in self.kinds):
                yield Run(line, kind, row, before, after)
            elif row == header:
                yield Run(line, kind, [], before + " ".join(cells), after)
            else:
                yield from self._hands(run, row)

    def _hands(self, run: Run, row: list[str]) -> Iterator[Run]:
        before, done, first = run.before, 0, min(self.chosen)
        if len(row) != self.width and len(self.groups) == 1:  # it may have lost a card
            trail = self.width - 1 - max(self.chosen)
            cards = list(filter(None, row[first : max(0, len(row) - trail)]))
            yield run._replace(cells=cards, before=before + " ".join([*row[:first], ""]))
            return
        row += [""] * (self.width - len(row))
        for heading, columns in self.groups:
            before += " ".join([*row[done : columns[0]], ""])
            done = max(columns) + 1
            if (cards := list(filter(None, map(row.__getitem__, columns)))) or not heading:
                after = " ".join(row[done : done + 3]) + (run.after if done >= self.width else "]")
                yield Run(run.line, heading or run.kind, cards, before + heading, after)
                before = " "


def find_columns(
    runs: Sequence[Run], layout: Layout, deck: Sequence[str], reading: LogReading
) -> Columns:
    """`runs` hold names already."""
    widths = Counter(len(run.cells) for run in runs if len(run.cells) > 1)
    if not widths or not (layout.has_columns or reading.columns):
        return Columns()
    headings = layout.headings if layout.name == "lines" else ()
    width = len(headings) or max(widths, key=lambda width: width * widths[width])
    usual = [run for run in runs if len(run.cells) == width and run.cells != headings]
    rows = [run.cells for run in usual if any(run.cells)]
    if len(rows) > 1 and layout.name == "transposed" and is_header(rows[0], rows[1:]):
        headings, rows = rows[0], rows[1:]
    # In stretches, so that lines which take turns are all met.
    step = 10 * (len(rows) // _ROWS + 1)
    rows = [row for at in range(0, len(rows), step) for row in rows[at : at + 10]]
    if reading.columns:
        chosen = sorted({c for span in spans(reading.columns, width, headings) or () for c in span})
    else:
        chosen = card_columns(rows, headings, set(deck), reading) if rows else []
    if not chosen:
        raise reading.nothing_found()
    if layout.name == "lists" and len(chosen) < width and not reading.columns:
        message = "each list holds a value that may not be a card; which are?"
        raise reading.question(message, "columns", [spans_text(ranges(chosen)), f"1-{width}"])
    groups = _groups(in_order(chosen, headings), headings)
    is_all = groups == [("", list(range(width)))] and layout.name not in ("lines", "transposed")
    kinds = frozenset(run.kind for run in usual)
    return Columns(width, chosen, list(headings), [] if is_all else groups, kinds)


def _groups(columns: Sequence[int], headings: Row) -> list[tuple[str, Sequence[int]]]:
    """Headings such as `flop1` and `flop2` make a hand, and so do cells between two labels."""
    stems = [stem(headings[column]) for column in columns] if headings else []
    if 1 < len(set(stems)) < len(stems):
        return [
            (name, list(group)) for name, group in groupby(columns, lambda c: stem(headings[c]))
        ]
    if headings:
        return [("", columns)]
    blocks = groupby(columns, lambda column: column - columns.index(column))
    return [("", list(block)) for _, block in blocks]
