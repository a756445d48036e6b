"""Reads entries as people have them: typed, sent as links, or exported from a form.

`source` tells the kind of input. Hand-ins are found by `codes` and `links`. A table gets a
`reading`, which `proposal` works out and `table` applies; JSON becomes a table in `records`; other
text is read by `lines`. Each gives an entry for every row, good or bad, and `roster` decides who
plays, or asks.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from parlour._steps import finish
from parlour.errors import InputError
from parlour.text import Source, folded, quoted, whole_number
from parlour.tournament.entries.entry import Entry
from parlour.tournament.entries.reading import Document, Options, Reading
from parlour.tournament.entries.roster import Choices, LeftOut, Roster
from parlour.tournament.entries.source import MAX_LINES, read, read_late
from parlour.tournament.game import RPS, Game, checked_game
from parlour.tournament.strategy import Strategy, check_type

_FILE_NAME = r"(?i)[^\n]{1,1000}\.(?:csv|tsv|txt|jsonl?|md|xlsx|eml|mbox)"


class _Entries(NamedTuple):
    strategies: list[Strategy]
    names: list[str]  # one for each strategy; empty where none was given
    notes: list[str]  # what was understood, each row that was set aside, and repeated names


class Entries(_Entries):
    """Unpacks as `strategies, names, notes`, and also has `reading` and `left_out`."""

    reading: Reading | None = None  # as it was used, if the input is a table
    left_out: tuple[LeftOut, ...] = ()


def read_entries(
    source: Source,
    *,
    game: Game | str = RPS,
    reading: Reading | None = None,
    strategy_column: int | str | None = None,
    name_column: int | str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    keep: str | None = None,
    contest: str | Iterable[str] | None = None,
    skip_bad: bool = False,
    leave_out: Iterable[int] = (),
    confirm: Iterable[int] = (),
    late: str = "",
) -> Entries:
    """The entries in text, bytes, a path or an open file. The error lists every bad row.

    `reading` says which row is a table's header and what each column is. Or choose one column, by
    its heading or a number from 1; `name_column=0` reads no names.

    Doubt raises a `Question`. `keep` is "latest" or "all" of a pupil's entries, and `contest` names
    the contests whose hand-ins play. `skip_bad` leaves out bad rows and unfinished attempts, and
    `leave_out` those on the given lines; `confirm` lets a row in doubt play.
    `late` holds more entries, one a line.

    >>> entries = read_entries("Otter: rrpsrpsrps\\nVole: rps\\nLynx: ssssssssss", skip_bad=True)
    >>> entries.names, str(entries.left_out[0])
    (['Otter', 'Lynx'], 'Vole (line 2): 3 letters, a strategy has 10')
    """
    options = Options(_checked(reading), strategy_column, name_column, sheet, encoding)
    for name, text in (("sheet", sheet or ""), ("encoding", encoding or ""), ("late", late)):
        check_type(text, name, str, "text")
    if keep not in (None, "all", "latest"):
        raise InputError(f'keep must be "all" or "latest"; found {quoted(str(keep))}')
    if isinstance(source, str) and re.fullmatch(_FILE_NAME, source):
        from pathlib import Path

        source = Path(source)
    finish(read(source, document := Document(game := checked_game(game)), options))
    for entry in _on_lines(document, leave_out, "leave_out"):
        entry.leave_out("chosen", "left out by choice")
    for entry in _on_lines(document, confirm, "confirm"):
        entry.confirmed = True
        document.spelling.rewrite(entry, entry.written)
    document.entries += finish(read_late(late, game))
    roster = Roster(document, Choices(keep, skip_bad, admitted=_admitted(document, contest)))
    roster.raise_problems()
    summary = [document.summary(len(roster.names))] if document.form != "a list" else []
    entries = Entries(
        roster.strategies, roster.names, summary + document.all_notes() + roster.warnings()
    )
    entries.left_out = tuple(roster.left_out)
    entries.reading = Reading(*document.table.reading[:2]) if document.table else None
    return entries


def _checked(reading: Reading | None) -> Reading:
    check_type(reading, "reading", Reading | None, "a Reading")
    header, columns = reading or Reading()
    check_type(columns, "reading.columns", Iterable | None, "a list of parts")
    return Reading(
        None if header is None else whole_number(header, "the header's line", 0, MAX_LINES), columns
    )


def _admitted(document: Document, contest: str | Iterable[str] | None) -> dict[str, bool]:
    if contest is None:
        return {}
    check_type(contest, "contest", Iterable, "a name or a list of names")
    wanted = {folded(str(name)) for name in ([contest] if isinstance(contest, str) else contest)}
    return {entry.contest: folded(entry.contest) in wanted for entry in document.entries}


def _on_lines(document: Document, chosen: Iterable[int], option: str) -> list[Entry]:
    check_type(chosen, option, Iterable, "a list of lines")
    action = option.replace("_", " ")
    lines = {whole_number(line, f"a line to {action}", 1, MAX_LINES) for line in chosen}
    entries = [entry for entry in document.entries if entry.line in lines] if lines else []
    if missing := lines - {entry.line for entry in entries}:
        raise InputError(f"there is no entry here to {action}", min(missing))
    return entries
