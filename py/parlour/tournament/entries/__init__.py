"""Reads entries as people have them: typed, as JSON, or exported from a form or a spreadsheet."""

from typing import NamedTuple

from parlour._steps import finish
from parlour.tournament.entries.reading import Reading
from parlour.tournament.entries.source import read
from parlour.tournament.strategy import Strategy


class Entries(NamedTuple):
    strategies: list[Strategy]
    names: list[str]  # one for each strategy; empty where none was given
    notes: list[str]  # what was understood, each row that was set aside, and repeated names


def read_entries(
    source: str | bytes,
    *,
    strategy_column: int | str | None = None,
    name_column: int | str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Entries:
    """The entries in this text, or in a file's bytes. The error lists every bad row.

    A column is a heading or a number from 1; `name_column=0` reads no names.
    """
    reading = Reading()
    finish(read(source, reading, strategy_column, name_column, sheet, encoding))
    reading.raise_problems()
    summary = [reading.summary] if reading.layout else []
    return Entries(
        reading.strategies, reading.names, summary + reading.all_notes() + reading.warnings()
    )
