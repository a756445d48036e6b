"""The forms in which every character is a peg, be it a quote, a comma or a bracket."""

import re

from parlour.board.geometry import MAX_SIZE, hole_count, size_with
from parlour.board.grid import in_form
from parlour.board.reading.outcome import Fit, Row
from parlour.board.reading.tokens import Token
from parlour.board.symbols import fault, is_single

_NUMBERS = r"[\[({]?-?[0-9][0-9.]*(?:[,;|]-?[0-9][0-9.]*)+[,;]?[\])}]?[,;]?"
_LONGEST = 16 * hole_count(MAX_SIZE)  # without spaces, if every peg is a composed emoji


def fit_strict(text: Token) -> Fit | None:
    """The star's rows or one line, of single characters, either all spaced or all packed."""
    words = text.split()
    if len(words) > hole_count(MAX_SIZE) or sum(map(len, words)) > _LONGEST:
        return None
    rows = [line.parts() for line in text.parts(r"\S[^\n]*")]
    if all(len(row) == 1 for row in rows):
        rows = [row[0].unpacked() for row in rows]
    cells = [symbol for row in rows for symbol in row]
    size = size_with(len(cells))
    if not size or any(fault(symbol) or not is_single(symbol) for symbol in set(cells)):
        return None
    layout = in_form("star", size)
    if len(rows) == 1 and not looks_like_list("".join(cells)):
        layout = layout.flattened()
    if tuple(map(len, rows)) != layout.rows:
        return None
    return Fit(layout, [Row(0, row) for row in rows], range(len(rows)))


def looks_like_list(line: str) -> bool:
    """`[0,-1,0,…]` may have as many characters as a larger star has holes, and is not one."""
    separator = max(",;|", key=line.count)
    if 8 * line.count(separator) < len(line):
        return False
    items = line.removesuffix(separator).split(separator)
    is_whole = all(items) and len(items) > hole_count(1) and size_with(len(items)) is not None
    return is_whole or re.fullmatch(_NUMBERS, line) is not None
