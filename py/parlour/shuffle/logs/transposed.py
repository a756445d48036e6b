"""Logs with one shuffle a column. Such a log has few lines, and is held whole."""

from collections import Counter
from itertools import zip_longest
from sys import intern

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs.cells import Splitter, is_comment
from parlour.shuffle.logs.records import Lines, Record

MOST_LINES = MAX_CARDS + 20


class Transposed(Lines):
    """One record a column, numbered from 1, with a tab between its cells."""

    def __init__(self, split: Splitter) -> None:
        super().__init__()
        self._split = split
        self._rows: list[list[str]] = []

    def cut(self, lines: list[Record]) -> list[Record]:
        for line in lines:
            if not is_comment(line.text):
                self._rows.append(list(map(intern, self._split(line.text))))
            if len(self._rows) > MOST_LINES:
                raise InputError(f"a shuffle in a column may have at most {MAX_CARDS} cards")
        return []

    def end(self) -> list[Record]:
        super().end()
        widths = Counter(map(len, self._rows))
        usual = max(widths, key=lambda width: widths[width] * width, default=0)
        rows = [row for row in self._rows if 2 * len(row) > usual]
        columns = zip_longest(*rows, fillvalue="")
        return [
            Record(number, "\t".join(column), end="]")
            for number, column in enumerate(columns, 1)
            if any(column)
        ]
