"""Reads entries as people have them: typed, sent as links, or exported from a form.

`source` tells the kind of input. A table gets a `reading`, which `proposal` works out and `table`
applies; JSON becomes a table in `records`; other text is read by `lines` and `links`. Each gives
an entry for every row, good or bad, and `roster` decides who plays.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from parlour._steps import finish
from parlour.errors import InputError
from parlour.text import Source, quoted, whole_number
from parlour.tournament.entries.reading import Document, Options, Reading
from parlour.tournament.entries.roster import LeftOut, Roster, read_late
from parlour.tournament.entries.source import MAX_LINES, read
from parlour.tournament.strategy import Strategy, check_type

_FILE_NAME = r"(?i)[^\n]{1,1000}\.(?:csv|tsv|txt|jsonl?|md|xlsx)"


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
    reading: Reading | None = None,
    strategy_column: int | str | None = None,
    name_column: int | str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    keep: str = "all",
    skip_bad: bool = False,
    leave_out: Iterable[int] = (),
    late: str = "",
) -> Entries:
    """The entries in text, bytes, a path or an open file. The error lists every bad row.

    `reading` says which row is a table's header and what each column is. Or choose one column, by
    its heading or a number from 1; `name_column=0` reads no names.

    `keep="latest"` keeps each pupil's latest entry, `skip_bad` leaves out bad rows and unfinished
    attempts, and `leave_out` those on the given lines. `late` holds more entries, one a line.

    >>> entries = read_entries("Otter: rrpsrpsrps\\nVole: rps\\nLynx: ssssssssss", skip_bad=True)
    >>> entries.names, str(entries.left_out[0])
    (['Otter', 'Lynx'], 'Vole (line 2): 3 letters, a strategy has 10')
    """
    options = Options(_checked(reading), strategy_column, name_column, sheet, encoding)
    for name, text in (("sheet", sheet or ""), ("encoding", encoding or ""), ("late", late)):
        check_type(text, name, str, "text")
    check_type(leave_out, "leave_out", Iterable, "a list of lines")
    if keep not in ("all", "latest"):
        raise InputError(f'keep must be "all" or "latest"; found {quoted(str(keep))}')
    if isinstance(source, str) and re.fullmatch(_FILE_NAME, source):
        from pathlib import Path

        source = Path(source)
    finish(read(source, document := Document(), options))
    _leave_out(document, leave_out)
    document.entries += finish(read_late(late))
    roster = Roster(document, latest=keep == "latest", skip_bad=skip_bad)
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


def _leave_out(document: Document, chosen: Iterable[int]) -> None:
    lines = {whole_number(line, "a line to leave out", 1, MAX_LINES) for line in chosen}
    entries = [entry for entry in document.entries if entry.line in lines] if lines else []
    if missing := lines - {entry.line for entry in entries}:
        raise InputError("there is no entry here to leave out", min(missing))
    for entry in entries:
        entry.leave_out("chosen", "left out by choice")
