"""The forms in which every character is a peg, be it a quote, a comma or a bracket."""

import re

from parlour.board.geometry import MAX_SIZE, hole_count, row_lengths, size_with
from parlour.board.symbols import characters, fault, is_single

_NUMBERS = r"[\[({]?-?[0-9][0-9.]*(?:[,;|]-?[0-9][0-9.]*)+[,;]?[\])}]?[,;]?"


def strict_cells(text: str) -> list[str] | None:
    """The star's rows or one line, of single characters, either all spaced or all packed."""
    rows = [line.split() for line in text.split("\n") if line.strip()]
    if len(rows) > 4 * MAX_SIZE + 1:
        return None
    if all(len(row) == 1 for row in rows):
        rows = [characters(row[0]) for row in rows]
    cells = [symbol for row in rows for symbol in row]
    size = size_with(len(cells))
    if not size or any(fault(symbol) or not is_single(symbol) for symbol in set(cells)):
        return None
    if len(rows) == 1:
        return None if looks_like_list("".join(cells)) else cells
    return cells if tuple(map(len, rows)) == row_lengths(size) else None


def looks_like_list(line: str) -> bool:
    """`[0,-1,0,…]` may have as many characters as a larger star has holes, and is not one."""
    separator = max(",;|", key=line.count)
    if 8 * line.count(separator) < len(line):
        return False
    items = line.removesuffix(separator).split(separator)
    is_whole = all(items) and len(items) > hole_count(1) and size_with(len(items)) is not None
    return is_whole or re.fullmatch(_NUMBERS, line) is not None
