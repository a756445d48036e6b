"""A reading: which row is a table's header, and what part each column plays."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from parlour.errors import InputError, Question
from parlour.text import counted, quoted
from parlour.text.tables import Row
from parlour.tournament.entries.entry import Entry
from parlour.tournament.entries.spelling import spelling_of
from parlour.tournament.game import RPS, Game

Column = int | str | None  # a number from 1, a heading, or None to find it

MAX_COLUMNS = 500
SAMPLE = 100  # rows from which the reading is worked out
MOST_TITLES = 100
PARTS = ("", "name", "strategy", "email", "id", "class", "time", "status")  # or a game's slots
_MOST_NOTES = 20


class Reading(NamedTuple):
    """How a table is read. Whatever is None is worked out.

    `header` is the line of the header, or 0 for none; entries start below it. `columns` gives each
    column's part, from the left: "name", "strategy", "email", "id", "class", "time", "status", one
    move ("opening", "RvR" … "SvS"), or "" if it is not used. Several of one part are joined.
    """

    header: int | None = None
    columns: Sequence[str] | None = None


class Proposal(NamedTuple):
    header: int
    columns: tuple[str, ...]
    question: Question | None = None  # to be answered before this reading is used


class Options(NamedTuple):
    """All that a user can say about how to read an input."""

    reading: Reading = Reading()
    strategy_column: Column = None
    name_column: Column = None
    sheet: str | None = None
    encoding: str | None = None
    signature: str | None = None  # of the table that the reading was made for


class Table(NamedTuple):
    rows: list[Row]  # the first few
    reading: Proposal  # as it was used
    signature: str  # the same for another export of the same form
    is_chosen: bool = False  # the user has said which columns count

    @property
    def body(self) -> list[Row]:
        return [row for row in self.rows if row.line > self.reading.header]

    @property
    def headings(self) -> Row:
        return headings_in(self.rows, self.reading.header)


class Document:
    """An input as it was read: every row that could be an entrant, and what was set aside."""

    def __init__(self, game: Game = RPS) -> None:
        self.spelling = spelling_of(game)
        self.question: Question | None = None  # about the reading
        self.form = "a list"
        self.text: str | None = None  # the input as text, with its line numbers
        self.sheets: list[str] = []
        self.table: Table | None = None
        self.entries: list[Entry] = []
        self.notes: list[str] = []
        self.set_aside: list[tuple[int, str, str]] = []  # a line, what it was read as, its text

    def all_notes(self) -> list[str]:
        listed = sorted(self.set_aside)[:_MOST_NOTES]
        notes = [f"line {line}: {quoted(text)} was read as {role}" for line, role, text in listed]
        if unlisted := len(self.set_aside) - len(listed):
            notes.append(f"{counted(unlisted, 'more line')} held no entry")
        return self.notes + notes

    def summary(self, entrants: int) -> str:
        """What was read, in one line."""
        found = f"Read {counted(entrants, 'entrant')} from {self.form}"
        if not self.table:
            return f"{found}."
        parts, headings = self.table.reading.columns, self.table.headings
        moves = [parts.index(move) for move in self.spelling.game.slots if move in parts]
        moves = moves or [column for column, part in enumerate(parts) if part == "strategy"]
        if len(moves) == 1:
            places = [f"strategies in {column_label(moves[0], headings)}"]
        elif moves == list(range(moves[0], moves[-1] + 1)):
            places = [f"moves in columns {moves[0] + 1} to {moves[-1] + 1}"]
        else:
            places = [f"moves in columns {', '.join(str(c + 1) for c in moves)}, in that order"]
        names = [column_label(c, headings) for c, part in enumerate(parts) if part == "name"]
        places.append(f"names in {' and '.join(names)}" if names else "no names")
        return f"{found}: {', '.join(places)}."


def headings_in(rows: list[Row], header: int) -> Row:
    """The row on that line, or an empty one if that is only a title."""
    found = (row for row in rows if row.line == header and sum(map(bool, row.cells)) > 1)
    return next(found, Row(0, []))


def check_width(row: Row) -> None:
    if len(row.cells) > MAX_COLUMNS:
        raise InputError(f"more than {MAX_COLUMNS} columns, which is the limit", row.line)


def checked_parts(columns: Sequence[str], width: int, game: Game) -> list[str]:
    known = {part.lower(): part for part in PARTS + game.slots} | {"-": "", "e-mail": "email"}
    typed = columns.split(",") if isinstance(columns, str) else columns
    if unknown := [str(part) for part in typed if str(part).strip().lower() not in known]:
        choice = ", ".join(PARTS[1:] + game.slots)
        raise InputError(f"{quoted(unknown[0])} is no part of a column; choose from -, {choice}")
    parts = [known[part.strip().lower()] for part in typed]
    if any(parts[width:]):
        raise InputError(f"the reading has {len(parts)} columns, and the table has {width}")
    moves = Counter(part for part in parts if part in game.slots)
    if moves and "strategy" in parts:
        raise InputError("choose columns for the strategy or for its single moves, not both")
    if wrong := [move for move in game.slots if moves[move] != 1] if moves else []:
        raise InputError(f"each move needs one column; {wrong[0]} has {moves[wrong[0]] or 'none'}")
    if not moves and "strategy" not in parts:
        raise InputError("choose the column that holds the strategy")
    return (parts + [""] * width)[:width]


def column_label(column: int, headings: Row) -> str:
    heading = " ".join(headings.cell(column).split())
    return f"column {column + 1} ({quoted(heading)})" if heading else f"column {column + 1}"
