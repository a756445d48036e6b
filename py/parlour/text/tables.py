"""Splits CSV, TSV and Markdown tables into rows that know their lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, compress, islice, repeat, tee
from operator import add
from typing import NamedTuple

SEPARATORS = "\t;|,"

_BLOCK = 2**16
_HEAD = 2**18  # characters, and
_ROWS = 60  # rows, that decide the separator
_ENCLOSED = re.compile(r'"[^"]*+"|\[[^][\n]*+\]')
_SPACE = " \t\f\v\u00a0\u202f\u3000"
_RULE = re.compile(r"[\s|:+=-]+")
_BAR = re.compile(r"(?<!\\)\|")
_BAR_FIRST = re.compile(r"^[ \t]*+\|", re.MULTILINE)
_ESCAPE = re.compile(r"\\([|\\*_`])")


class Row(NamedTuple):
    line: int  # where it starts, counting from 1
    cells: list[str]

    def cell(self, column: int) -> str:
        """Without padding, and empty past the end of the row."""
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return ", ".join(filter(None, map(str.strip, self.cells)))


_new_row = partial(tuple.__new__, Row)  # several times quicker than calling Row


def lines_of(text: str) -> Iterator[str]:
    """The lines, split off a block at a time, so that a large file is not held twice."""
    return chain.from_iterable(block.removesuffix("\n").split("\n") for block in _blocks(text))


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while end := text.find("\n", start + _BLOCK) + 1:
        yield text[start:end]
        start = end
    yield text[start:]


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line of CSV. Quotation marks that do not pair up are ordinary text."""
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return line.split(separator)


def cell_pattern(separator: str) -> str:
    """A regular expression for one cell of a line of CSV, with its quotes."""
    return rf'(?>"(?:[^"]|"")*+"(?=[{separator}]|\s*+$)|[^{separator}\r\n]*+)'


def cell_spans(line: str, separator: str) -> list[tuple[int, int]]:
    """Where each cell of one line starts and ends, with its quotes, for writing it back.

    >>> cell_spans('a,"b,c",', ",")
    [(0, 1), (2, 7), (8, 8)]
    """
    cells = re.finditer(f"(?:^|(?<=[{separator}])){cell_pattern(separator)}", line)
    return [cell.span() for cell in cells]


def separator_of(text: str) -> str | None:
    """The separator that gives most of the first rows one width, if it gives half of them that.

    Marks inside quotes or square brackets do not count. Where two do equally well, the rarer in
    prose wins: a tab, then a semicolon, a bar and a comma.

    >>> separator_of("Class 8b, Monday\\nLee, Ann;1,5\\nBo;2\\nCy;3")
    ';'
    """
    lines = list(islice(filter(str.strip, lines_of(_ENCLOSED.sub("_", text[:_HEAD]))), _ROWS))

    def agreeing(separator: str) -> int:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return max(widths.values(), default=0)

    best = max(SEPARATORS, key=agreeing)
    return best if 2 * agreeing(best) >= len(lines) > 0 else None


def table_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are neither blank nor a ruled line.

    >>> list(table_rows('a;"b;c"\\n;\\nd;e', ";"))
    [Row(line=1, cells=['a', 'b;c']), Row(line=3, cells=['d', 'e'])]
    """
    if separator != "|" and '"' not in text:
        lines, again = tee(lines_of(text))
        cells = enumerate(map(str.split, lines, repeat(separator)), 1)
        return map(_new_row, compress(cells, map(str.lstrip, again, repeat(separator + _SPACE))))
    if separator != "|":
        return _csv_rows(text, separator)
    rows = _markdown_rows(text) if _BAR_FIRST.search(text, 0, _BLOCK) else _csv_rows(text, "|")
    return (row for row in rows if not _RULE.fullmatch("|".join(row.cells) or "|"))


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    lines = map(add, lines_of(text), repeat("\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        for cells in reader:
            if cells and (cells[0].strip() or any(map(str.strip, cells))):
                yield _new_row((done + 1, cells))
            done = reader.line_num
    except csv.Error:
        # A stray quotation mark would swallow later rows, so from here on each line is one row.
        for number, line in enumerate(islice(lines_of(text), done, None), done + 1):
            if any(map(str.strip, cells := split_line(line, separator))):
                yield Row(number, cells)


def _markdown_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(lines_of(text), 1):
        cells = _BAR.split(line.strip().removeprefix("|").removesuffix("|"))
        yield Row(number, [_without_markup(cell.strip()) for cell in cells])


def _without_markup(cell: str) -> str:
    for mark in ("**", "`"):
        if len(cell) > 2 * len(mark) and cell.startswith(mark) and cell.endswith(mark):
            cell = cell[len(mark) : -len(mark)]
    return _ESCAPE.sub(r"\1", cell) if "\\" in cell else cell
