"""Tells a table's title and header from a first entry that is mistyped or missing."""

import re

from parlour.tournament.entries.cells import (
    Row,
    could_be_mistyped,
    has_strategy_word,
    is_heading,
    is_label,
    is_signs,
    is_strategy,
    move_letters,
    names_strategies,
)
from parlour.tournament.entries.moves import Moves

_COMPARED_ENTRIES = 20
_IN_A_TITLE = re.compile(
    r"\d|\b(?:cup|class|rps|rock|league|result|contest|compet|champ|to?urn|torne)|schaft",
    re.IGNORECASE,
)


def find_start(rows: list[Row], moves: Moves) -> tuple[int, Row | None]:
    """The index of the first entry, good or bad, and the header. Only titles precede that."""
    index = _evident_header(rows, moves)
    if index is not None:
        return index + 1, rows[index]
    first = next((i for i, row in enumerate(rows) if _holds_attempt(row, moves)), len(rows))
    entries = rows[first : first + _COMPARED_ENTRIES]
    labelled = next((i for i in range(first) if any(map(is_label, rows[i].cells))), 0)
    first = next((i for i in range(labelled, first) if _resembles(rows[i], entries, moves)), first)
    fewest = min(2, min(map(_filled, entries), default=1))
    column = next(iter(moves))
    candidates = [i for i in range(first) if rows[i].cell(column) and _filled(rows[i]) >= fewest]
    if not candidates:
        return first, None
    index = max(candidates, key=lambda i: any(map(is_heading, rows[i].cells)))
    return index + 1, rows[index]


def _evident_header(rows: list[Row], moves: Moves) -> int | None:
    """A row such as `Name, Strategy`, with nothing like a strategy above it."""
    for index, row in enumerate(rows if len(moves) == 1 else ()):
        if names_strategies(row.cell(next(iter(moves)))) and any(map(is_label, row.cells)):
            return index
        if any(is_strategy(cell) or has_strategy_word(cell) for cell in row.cells):
            break
    return None


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _holds_attempt(row: Row, moves: Moves) -> bool:
    if len(moves) > 1:
        letters = {column: move_letters(row.cell(column)) for column in moves}
        fitting = sum(is_signs(letters[c]) and len(letters[c]) == moves[c] for c in moves)
        return 3 * fitting >= len(moves)
    typed = row.cell(next(iter(moves)))
    if any(map(is_label, row.cells)) and not has_strategy_word(typed):
        return any(map(is_strategy, row.cells))
    return could_be_mistyped(typed) or any(map(is_strategy, row.cells))


def _resembles(row: Row, entries: list[Row], moves: Moves) -> bool:
    """Whether a row with no strategy is like the entries in other ways."""
    if not entries or any(map(is_heading, row.cells)) or len(row.cells) < len(entries[0].cells):
        return False
    typed = row.cell(next(iter(moves)))
    if typed and not any(map(str.isalpha, typed)):
        return len(moves) == 1
    column = next((c for c in range(len(row.cells)) if c not in moves and row.cell(c)), None)
    if column is None:
        return False
    own, others = row.cell(column), [entry.cell(column) for entry in entries]
    if not typed:
        return all(_kind(own) == _kind(other) for other in others) or _is_a_name_like(own, others)
    # Headings are capitalised alike, which `Otter, tbd` is not.
    uneven = typed.islower() and own[0].isupper()
    return uneven or (_kind(own) != "word" and all(_kind(own) == _kind(o) for o in others))


def _is_a_name_like(own: str, others: list[str]) -> bool:
    """`Ann Lee` above `Bo Chan`, but not `Cup 2026` or `Spring Tournament`."""
    same_length = any(len(own.split()) == len(other.split()) for other in others)
    return same_length and not _IN_A_TITLE.search(own)


def _kind(cell: str) -> str:
    """A number or date, one word, or else the first of several words: `Team …`."""
    start, _, rest = cell.partition(" ")
    return "number" if cell[:1].isdigit() else f"{start} …" if rest else "word"
