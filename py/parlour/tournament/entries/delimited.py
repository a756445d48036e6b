"""CSV, TSV and Markdown tables: finds the separator and splits the rows."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from parlour.errors import InputError
from parlour.tournament.entries.cells import (
    Row,
    is_attempt,
    is_signs,
    is_strategy,
    move_letters,
    names_strategies,
)

FORMS = {
    "\t": "a tab-separated table",
    ";": "a semicolon-separated table",
    ",": "a comma-separated table",
    "|": "a table drawn with bars",
}
_BLOCK = 2**16
_SNIFFED_ROWS = 60
_SNIFFED_CELLS = 200
_RULE = re.compile(r"[\s|:+=-]+")
_BAR = re.compile(r"(?<!\\)\|")
_BAR_FIRST = re.compile(r"^[ \t]*+\|", re.MULTILINE)
_ESCAPE = re.compile(r"\\([|\\*_`])")


def lines_of(text: str) -> Iterator[str]:
    """Split off a block at a time, so that a large file is not held twice."""
    start = 0
    while (end := text.find("\n", start + _BLOCK)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")


def find_separator(text: str) -> str | None:
    """The separator under which most entries have cells of their own, if the text is a table."""
    votes = {separator: _votes(text, separator) for separator in FORMS}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] > 0 else None


def _votes(text: str, separator: str) -> float:
    if separator not in text:
        return 0
    rows = islice(split_rows(text, separator, check=False), _SNIFFED_ROWS)
    return sum(_vote(row.cells[:_SNIFFED_CELLS]) for row in rows)


def _vote(cells: list[str]) -> float:
    if ":" in cells[0] and is_strategy("".join(cells).rpartition(":")[2]):
        return -1  # `Otter: r, rps, rps, rps`
    if len(cells) > 1:
        if any(map(is_strategy, cells)) or _has_moves(cells):
            return 1
        if any(is_attempt(cell) and ":" not in cell for cell in cells):
            return 0.5
        if any(names_strategies(cell) and len(cell) < 60 for cell in cells):
            return 0.25
    # An entry that this separator does not set apart speaks against it.
    words = (
        word for cell in cells for word in (cell, *cell[:400].split(":")[-1:], *cell[:400].split())
    )
    return -1 if any(map(is_strategy, words)) else 0


def _has_moves(cells: list[str]) -> bool:
    moves = [
        letters for cell in cells if len(cell) < 20 and is_signs(letters := move_letters(cell))
    ]
    return len(moves) > 1 and sum(map(len, moves)) >= 8


def split_rows(text: str, separator: str, *, check: bool = True) -> Iterator[Row]:
    """The rows that are not blank, each with the line on which it starts."""
    is_markdown = separator == "|" and _BAR_FIRST.search(text, 0, _BLOCK)
    rows = _markdown_rows(text) if is_markdown else _csv_rows(text, separator, check)
    return (row for row in rows if not _is_blank(row, separator))


def _is_blank(row: Row, separator: str) -> bool:
    content = "".join(row.cells).strip()
    return not content or (separator == "|" and bool(_RULE.fullmatch(content)))


def _markdown_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(lines_of(text), 1):
        cells = _BAR.split(line.strip().removeprefix("|").removesuffix("|"))
        yield Row(number, [_plain(cell.strip()) for cell in cells])


def _plain(cell: str) -> str:
    for mark in ("**", "`"):
        if len(cell) > 2 * len(mark) and cell.startswith(mark) and cell.endswith(mark):
            cell = cell[len(mark) : -len(mark)]
    return _ESCAPE.sub(r"\1", cell) if "\\" in cell else cell


def _csv_rows(text: str, separator: str, check: bool) -> Iterator[Row]:
    start = 0
    reader = csv.reader(
        (line + "\n" for line in lines_of(text)),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for cells in reader:
            if check and reader.line_num > start + 1:
                _refuse_swallowed_rows(cells, separator, start + 1)
            yield Row(start + 1, cells)
            start = reader.line_num
    except csv.Error:
        # A stray quotation mark would swallow later rows, so from here on each line is one row.
        for number, line in enumerate(islice(lines_of(text), start, None), start + 1):
            yield Row(number, _one_line(line, separator))


def _one_line(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return line.split(separator)


def _refuse_swallowed_rows(cells: list[str], separator: str, line: int) -> None:
    for cell in cells:
        inside = (part.split(separator) for part in cell.split("\n")[:-1])
        if any(len(parts) > 1 and any(map(is_strategy, parts)) for parts in inside):
            raise InputError("a quotation mark opens here and takes in the rows below it", line)
