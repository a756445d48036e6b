"""Tells row labels and other decoration from pegs, by how they run down the rows."""

import re
from collections.abc import Sequence, Set
from itertools import pairwise

from parlour.board.reading.outcome import Row

MAX_MARGIN = 8
_SURE, _POSSIBLE, _NO = 2, 1, 0
_PAIRS = ("()", "[]", "{}")


def without_margins(rows: Sequence[Row], extra: int) -> list[list[Row]]:
    """The best ways to drop `extra` tokens from the ends of every row. Several mean doubt."""
    if not extra:
        return [list(rows)]
    ways: dict[int, list[list[Row]]] = {}
    for left in range(extra + 1):
        right = extra - left
        kept = [row._replace(tokens=row.tokens[left : len(row.tokens) - right]) for row in rows]
        symbols = {symbol for row in kept for symbol in row.tokens}
        ranks = [_rank([row.tokens[i] for row in rows], symbols) for i in range(-right, left)]
        if _NO not in ranks and kept not in ways.setdefault(sum(ranks), []):
            ways[sum(ranks)].append(kept)
    return ways[max(ways)] if ways else []


def _rank(column: Sequence[str], symbols: Set[str]) -> int:
    if len(set(column)) == 1:
        return _POSSIBLE if column[0] in symbols else _SURE
    if is_counting(column):
        return _SURE
    steps = _steps(column)
    return _POSSIBLE if steps and (min(steps) > 0 or max(steps) < 0) else _NO


def is_counting(tokens: Sequence[str]) -> bool:
    """1 2 3, c b a, `r7:` `r8:` `r9:`, or last digits only."""
    return _steps(tokens) in ({1}, {-1}, {1, -9}, {-1, 9})


def _steps(tokens: Sequence[str]) -> set[int]:
    numbers = [re.search(r"-?[0-9]{1,9}", token) for token in tokens]
    letters = [token.strip("()[].:|") for token in tokens]
    if all(numbers):
        values = [int(number[0]) for number in numbers if number]
    elif all(len(letter) == 1 and letter.isascii() and letter.isalnum() for letter in letters):
        values = [int(letter, 36) for letter in letters]
    else:
        return set()
    return {after - before for before, after in pairwise(values)}


def is_ruler(row: Row) -> bool:
    """Column numbers or letters, perhaps after a heading for the row labels."""
    return len(row.tokens) > 3 and is_counting(row.tokens[1:])


def is_header(tokens: Sequence[str]) -> bool:
    """Names of columns, such as c0 to c120. Bare numbers may be a board of hole indices."""
    return tokens[0][:1].isalpha() and tokens[0][-1:].isdigit() and is_counting(tokens)


def is_decorated(rows: Sequence[Row]) -> bool:
    """Whether brackets, quotes or commas are joined to these tokens, as in source code."""
    if not rows:
        return False
    punctuated = sum(any(map(_has_punctuation, set(row.tokens))) for row in rows)
    all_bracketed = all(t[:1] + t[-1:] in _PAIRS for row in rows for t in row.tokens)
    at_the_ends = _has_punctuation(rows[0].tokens[0]) or _has_punctuation(rows[-1].tokens[-1])
    return 2 * punctuated >= len(rows) or all_bracketed or at_the_ends


def _has_punctuation(token: str) -> bool:
    if len(token) < 2:
        return False
    unbalanced = any(token.count(pair[0]) != token.count(pair[1]) for pair in _PAIRS)
    return unbalanced or token[0] in "\"'`“‘|│," or token[-1] in "\"'`”’|│,;:"
