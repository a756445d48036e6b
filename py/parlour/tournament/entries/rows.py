"""Reads the entries from a table, wherever its rows came from."""

from collections.abc import Iterator
from itertools import chain, islice

from parlour._steps import Steps
from parlour.text import quoted
from parlour.tournament.entries.cells import (
    Row,
    clean_name,
    is_attempt,
    is_signs,
    is_strategy,
    move_letters,
)
from parlour.tournament.entries.layout import (
    MAX_COLUMNS,
    TOO_WIDE,
    Column,
    Layout,
    column_label,
    find_layout,
)
from parlour.tournament.entries.lines import read_lines
from parlour.tournament.entries.reading import Reading

_SAMPLE = 100


def read_table(
    rows: Iterator[Row], count: int, reading: Reading, strategy: Column, name: Column
) -> Steps[None]:
    """`count` is about the number of the last line, for progress."""
    sample = list(islice(rows, _SAMPLE))
    if not any(row.cells for row in sample):
        return
    layout = find_layout(sample, strategy, name)
    if layout is None:
        reading.form = "a list"
        lines = ((row.line, row.text) for row in chain(sample, rows))
        yield from read_lines(lines, count, reading)
        return
    _explain(layout, sample, reading)
    for done, row in enumerate(chain(sample[layout.first :], rows)):
        if done % 256 == 0:
            yield min(1, row.line / count)
        _read_row(row, layout, reading)


def _explain(layout: Layout, sample: list[Row], reading: Reading) -> None:
    header = layout.header
    for row in sample[: layout.first]:
        reading.skip(row.line, "the header" if row is header else "a title", row.text)
    example = header or sample[min(layout.first, len(sample) - 1)]
    width = max(len(row.cells) for row in sample)
    reading.columns = [clean_name(example.cell(column))[:40] for column in range(width)]
    reading.places = list(layout.moves), layout.names
    names = " and ".join(column_label(column, header) for column in layout.names)
    reading.layout = f"{_strategy_place(layout)}, {f'names in {names}' if names else 'no names'}"
    for column in layout.spare:
        label = column_label(column, header)
        reading.notes.append(f"{label} also holds strategies, and was not used")


def _strategy_place(layout: Layout) -> str:
    columns = list(layout.moves)
    if len(columns) == 1:
        return f"strategies in {column_label(columns[0], layout.header)}"
    if columns == list(range(columns[0], columns[-1] + 1)):
        return f"moves in columns {columns[0] + 1} to {columns[-1] + 1}"
    return f"moves in columns {', '.join(str(column + 1) for column in columns)}, in that order"


def _read_row(row: Row, layout: Layout, reading: Reading) -> None:
    if len(row.cells) > MAX_COLUMNS:
        reading.refuse(row.line, TOO_WIDE)
    elif layout.header and row.cells == layout.header.cells:
        reading.skip(row.line, "the header again", row.text)
    elif row.cell(0).startswith('{"ImportId"'):  # the third header row of a Qualtrics export
        reading.skip(row.line, "part of the header", row.text)
    elif cause := _bad_move(row, layout) if len(layout.moves) > 1 else _misplaced(row, layout):
        reading.refuse(row.line, row.place + cause)
    else:
        cells = [row.cell(column) for column in layout.moves]
        typed = cells[0] if len(cells) == 1 else "".join(map(move_letters, cells))
        reading.add(row.line, " ".join(map(row.cell, layout.names)), typed, row.place)


def _bad_move(row: Row, layout: Layout) -> str | None:
    for column, length in layout.moves.items():
        cell = row.cell(column)
        letters = move_letters(cell)
        if len(letters) != length or not is_signs(letters):
            wanted = "rock, paper or scissors" if length == 1 else f"{length} of r, p and s"
            found = f"has {quoted(cell)}" if cell else "is empty"
            return f"{column_label(column, layout.header)} {found}; it needs {wanted}"
    return None


def _misplaced(row: Row, layout: Layout) -> str | None:
    (column,) = layout.moves
    if is_strategy(row.cell(column)) or is_attempt(row.cell(column)):
        return None
    for other, cell in enumerate(row.cells):
        if is_strategy(cell):
            return f"no strategy in column {column + 1}, but one in column {other + 1}"
    return None
