"""Works out from a table's first rows where the header, strategies and names are."""

import re
from typing import NamedTuple

from parlour.errors import InputError
from parlour.text import quoted
from parlour.tournament.entries.cells import (
    NAME_WORDS,
    Row,
    clean_name,
    has_strategy_word,
    is_attempt,
    is_heading,
    is_strategy,
    names_strategies,
)
from parlour.tournament.entries.header import find_start
from parlour.tournament.entries.moves import Moves, in_playing_order, move_columns
from parlour.tournament.strategy import LETTERS

Column = int | str | None  # a number from 1, a heading, or None to find it

MAX_COLUMNS = 500
TOO_WIDE = f"more than {MAX_COLUMNS} columns, which is the limit"
_NOT_A_NAME = re.compile(
    r"[\d\s.,:/+%-]*+(?:(?:[TZ]|[AP]M|[ap]m|UTC|GMT|[A-Z]{1,2}[SDE]T)[\d\s.:+-]*+)*+"
)
_GIVEN = ("first name", "given name", "forename", "firstname", "vorname", "prénom")
_FAMILY = ("last name", "family name", "surname", "lastname", "nachname", "nom")


class Layout(NamedTuple):
    first: int  # the index of the first row that is an entry, good or bad
    header: Row | None
    moves: Moves  # the strategy's columns; usually one, of ten letters
    names: list[int]
    spare: list[int]  # other columns that hold strategies


def find_layout(rows: list[Row], strategy: Column, name: Column) -> Layout | None:
    """None when the rows are no table, but strategies side by side."""
    width = max(len(row.cells) for row in rows)
    good = {
        c: sum(is_strategy(row.cell(c)) for row in rows) for c in range(min(width, MAX_COLUMNS))
    }
    holding = [column for column, count in good.items() if count]
    if strategy is None and len(holding) > 1 and _is_a_list(rows):
        return None
    if width > MAX_COLUMNS:
        if strategy is None and len(rows) == 1:
            return None
        raise InputError(TOO_WIDE)
    if strategy is not None:
        moves = {_chosen(strategy, rows, width): LETTERS}
    else:
        moves = _strategy_columns(rows, width, good)
    first, header = find_start(rows, moves)
    if len(moves) > 1:
        moves = in_playing_order(moves, header) or _refuse_moves(moves)
    others = [column for column in range(width) if column not in moves]
    if name is None:
        names = _name_columns(rows[first:], header, others)
        hidden = any(has_strategy_word(row.cell(c)) for row in rows[first:] for c in names)
        if hidden and header is None and strategy is None:
            return None  # those "names" are more entries, perhaps mistyped
    else:
        names = [] if str(name) == "0" else [_chosen(name, rows, width)]
    return Layout(
        first, header, moves, names, [c for c in holding if c in others and c not in names]
    )


def _is_a_list(rows: list[Row]) -> bool:
    """Strategies fill the rows, and neither a header nor a column of names says otherwise."""
    entries = [row for row in rows if any(map(is_strategy, row.cells))]
    above = rows[: rows.index(entries[0])]
    if len(entries) == 1:
        return True
    if any(sum(map(bool, row.cells)) > 1 and any(map(is_heading, row.cells)) for row in above):
        return False
    columns = range(min(len(row.cells) for row in entries))
    return not any(all(_is_text(row.cell(c)) for row in entries) for c in columns)


def _is_text(cell: str) -> bool:
    return bool(cell) and not is_attempt(cell)


def _chosen(column: int | str, rows: list[Row], width: int) -> int:
    wanted = str(column).strip()
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell.strip().casefold() == wanted.casefold():
                return index
    raise InputError(f"there is no column {quoted(wanted)}; give a heading, or 1 to {width}")


def _strategy_columns(rows: list[Row], width: int, good: dict[int, int]) -> Moves:
    if 2 * max(good.values()) < len(rows):
        moves = move_columns(rows, width)
        if len(moves) > 1 and sum(moves.values()) >= (LETTERS if any(good.values()) else 5):
            return moves

    def merit(column: int) -> tuple[int, bool, bool, int]:
        cells = [row.cell(column) for row in rows]
        attempts = [cell for cell in cells if is_attempt(cell)]
        headed = any(names_strategies(cell) for cell in cells[:5])
        # A column that shows everyone the same example is not their entry.
        return bool(attempts), len(set(attempts)) > 1, headed, len(attempts) + good[column]

    return {max(range(width), key=merit): LETTERS}


def _refuse_moves(moves: Moves) -> Moves:
    raise InputError(
        f"{len(moves)} columns hold {sum(moves.values())} moves, a strategy has 10: "
        "the opening move, then the replies to RvR RvP RvS PvR PvP PvS SvR SvP SvS"
    )


def _name_columns(rows: list[Row], header: Row | None, columns: list[int]) -> list[int]:
    headings = {c: header.cell(c).lower().replace("_", " ") if header else "" for c in columns}
    given = [column for column in columns if headings[column] in _GIVEN]
    family = [column for column in columns if headings[column] in _FAMILY]
    if given and family:
        return [given[0], family[0]]
    merits = {c: _name_merit(headings[c], [row.cell(c) for row in rows]) for c in columns}
    best = max(columns, key=merits.__getitem__, default=None)
    return [] if best is None or merits[best] <= 0 else [best]


def _name_merit(heading: str, cells: list[str]) -> float:
    """Names are short, different from each other, and not numbers, dates or addresses."""
    values = set(filter(None, cells))
    if not values:
        return 0
    words = re.findall(r"\w+", heading)
    headed = any(word in NAME_WORDS for word in words) and not any(map(is_attempt, words))
    texts = [v for v in values if not _NOT_A_NAME.fullmatch(v[:60]) and not is_strategy(v)]
    if not headed and (2 * len(texts) <= len(values) or "time" in heading or "date" in words):
        return 0
    plain = sum("@" not in text and len(text) <= 40 for text in texts)
    bonus = 2 * headed + 0.5 * ("name" in words) - names_strategies(heading.replace("entrant", ""))
    return max(0.01, bonus + (len(values) + plain) / len(cells))


def column_label(column: int, header: Row | None) -> str:
    heading = clean_name(header.cell(column)) if header else ""
    return f"column {column + 1} ({quoted(heading)})" if heading else f"column {column + 1}"
