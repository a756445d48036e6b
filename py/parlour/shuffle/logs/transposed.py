"""Logs with one shuffle a column. Such a log has few lines, and is held whole."""

from collections import Counter
from itertools import zip_longest
from sys import intern

from parlour.errors import InputError
from parlour.shuffle.decks import card_name
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs.columns import clashes, usual_cards, varies
from parlour.shuffle.logs.runs import Lines, Run, cells_of

MOST_LINES = MAX_CARDS + 20

_SAMPLE = 2000  # characters of each line


def is_transposed(log: str, separator: str | None) -> bool:
    """Rows hold a card many times over, and columns do not; or columns are whole decks."""
    if log.count("\n") > MOST_LINES or "[" in log or "{" in log:
        return False
    rows = [cells_of(line[:_SAMPLE], separator) for line in log.split("\n")]
    rows = [list(map(card_name, row[1:-1][:200])) for row in _of_usual_width(rows)]
    if len(rows) < 2 or len(rows[0]) < 2 or usual_cards(rows):
        return False
    is_header = not set(rows[0]) & {name for row in rows[1:] for name in row} and len(rows) > 2
    columns = list(zip(*rows[is_header:], strict=False))
    if not columns:
        return False
    is_wide = len(columns) > 2 * len({name for column in columns for name in column})
    is_whole = len(set(usual_cards(columns) or ())) > 1 and 2 * clashes(rows) > len(rows)
    return varies(columns) and (is_whole or (is_wide and 20 * clashes(columns) <= len(columns)))


def _of_usual_width(rows: list[list[str]]) -> list[list[str]]:
    widths = Counter(map(len, rows))
    usual = max(widths, key=lambda width: widths[width] * width, default=0)
    return [row for row in rows if 2 * len(row) > usual]


class Transposed(Lines):
    """One run a column, numbered from 1."""

    def __init__(self, separator: str | None) -> None:
        super().__init__()
        self._separator = separator
        self._rows: list[list[str]] = []

    def cut(self, number: int, line: str, end: str) -> list[Run]:
        self._rows.append(list(map(intern, cells_of(line, self._separator))))
        if number > MOST_LINES + 1:
            raise InputError(f"a shuffle in a column may have at most {MAX_CARDS} cards")
        return []

    def end(self) -> list[Run]:
        columns = zip_longest(*_of_usual_width(self._rows), fillvalue="")
        return [Run(n, "", list(column), "\n", "]") for n, column in enumerate(columns, 1)]
