"""Makes entries from a table's rows, by its reading."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest
from zlib import crc32

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import quoted
from parlour.text.tables import Row, table_rows
from parlour.tournament.entries import words
from parlour.tournament.entries.cells import (
    Entry,
    has_strategy_word,
    is_attempt,
    is_signs,
    is_strategy,
    move_letters,
)
from parlour.tournament.entries.lines import IF_A_HEADER, read_list
from parlour.tournament.entries.links import entry_in_cell, has_link
from parlour.tournament.entries.proposal import (
    UNFINISHED,
    holds_entry,
    is_machine_row,
    move_lengths,
    propose,
)
from parlour.tournament.entries.reading import (
    MAX_COLUMNS,
    SAMPLE,
    Document,
    Options,
    Reading,
    Table,
    check_width,
    column_label,
)
from parlour.tournament.strategy import LETTERS, MOVES, check_size, is_tidy

_BATCH = 1024

_FORMS = {
    "\t": "a tab-separated table",
    ";": "a semicolon-separated table",
    ",": "a comma-separated table",
    "|": "a table drawn with bars",
}


def find_separator(text: str) -> str | None:
    """The separator under which most entries have cells of their own, if the text is a table."""
    votes = {mark: sum(_vote(row.cells) for row in _first_rows(text, mark)) for mark in _FORMS}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] > 0 else None


def _first_rows(text: str, separator: str) -> list[Row]:
    return list(islice(table_rows(text, separator), 60)) if separator in text[: 2**20] else []


def _vote(cells: list[str]) -> float:
    if len(cells) > MAX_COLUMNS:
        return -1 if 2 * sum(map(has_strategy_word, cells[:MAX_COLUMNS])) > MAX_COLUMNS else 1
    if ":" in cells[0] and is_strategy("".join(cells).rpartition(":")[2]):
        return -1  # `Otter: r, rps, rps, rps`
    if cells[-1].endswith(":") or (cells[-2:][0].endswith(":") and is_strategy(cells[-1])):
        return -1  # a chat, in which a tab follows the sender
    if len(cells) > 1:
        moves = [move for cell in cells if len(cell) < 20 and is_signs(move := move_letters(cell))]
        if any(map(is_strategy, cells)) or (len(moves) > 1 and len("".join(moves)) >= 8):
            return 1
        if any(is_attempt(cell) and ":" not in cell for cell in cells):
            return 0.5
        if any(len(cell) < 60 and words.says(cell, "strategy") for cell in cells):
            return 0.25
    # An entry that this separator does not set apart speaks against it.
    pieces = (p for cell in cells for p in (cell, cell[:400].split(":")[-1], *cell[:400].split()))
    return -1 if any(map(is_strategy, pieces)) else 0


def separator_of_links(text: str) -> str | None:
    """The separator, if the text is a form's export: a header, and a column of hand-in links."""
    for separator in _FORMS if has_link(text) else ():
        rows = _first_rows(text, separator)
        linked = [row for row in rows if any(map(has_link, row.cells))]
        if linked and 2 * len(linked) >= len(rows) - 1:
            above = [row.cells for row in rows if row.line < linked[0].line]
            headers = [cells for cells in above if len(cells) == len(linked[0].cells) > 1]
            cells = [cell for header in headers for cell in header]
            if any(map(words.is_heading, cells)) and not any(
                words.says_only(c, "message") for c in cells
            ):
                return separator
    return None


def read_delimited(
    text: str, separator: str, count: int, document: Document, options: Options
) -> Steps[None]:
    document.form = _FORMS[separator]
    rows = table_rows(text, separator)
    checked = (_unless_it_swallows_rows(row, separator) for row in rows)
    return read_table(checked if '"' in text else rows, count, document, options)


def _unless_it_swallows_rows(row: Row, separator: str) -> Row:
    for cell in row.cells:
        if "\n" in cell:
            inside = (part.split(separator) for part in cell.split("\n")[:-1])
            if any(len(parts) > 1 and any(map(is_strategy, parts)) for parts in inside):
                raise InputError(
                    "a quotation mark opens here and takes in the rows below it", row.line
                )
    return row


def read_table(
    rows: Iterator[Row], count: int, document: Document, options: Options, header: int | None = None
) -> Steps[None]:
    """`count` is about the number of the last line. `header` is given if the format settles it."""
    sample = list(islice(rows, SAMPLE))
    if not sample:
        return
    is_chosen = options.strategy_column or (options.reading.columns and not options.signature)
    if not is_chosen and _is_a_list(sample):
        document.form = "a list"
        lines = ((row.line, row.text) for row in chain(sample, rows))
        yield from read_list(lines, count, document, options)
        return
    for row in sample:
        check_width(row)
    document.table = table = _table(sample, header, options, document.notes)
    header, entries, moves = table.reading.header, document.entries, _moves(table)
    for row in sample:
        if row.line <= header:
            role = "the header" if row == table.headings else "a title"
            document.set_aside.append((row.line, role, row.text))
    body = (row for row in sample if row.line > header)
    while batch := [*body, *islice(rows, _BATCH)]:
        yield min(1, batch[0].line / count)
        entries += _entries(batch, table, moves, document)
        check_size(len(entries), fewest=0)
    if entries and not header and entries[0].problem and not is_attempt(entries[0].written or "r"):
        entries[0].problem += IF_A_HEADER


def _is_a_list(rows: list[Row]) -> bool:
    """Strategies stand side by side, and neither a header nor a column of names says otherwise."""
    entries = [row for row in rows if any(map(is_strategy, row.cells))]
    above = [row.cells for row in rows if entries and row.line < entries[0].line]
    counts = [sum(is_strategy(c) or has_strategy_word(c) for c in row.cells) for row in entries]
    if max(counts, default=0) < 2 or len(entries[0].cells) > MAX_COLUMNS > 2 * counts[0]:
        return False
    if any(len(cells) > 1 and any(map(words.is_heading, cells)) for cells in above):
        return False
    columns = range(min(len(row.cells) for row in entries))
    names = (all(row.cell(c) and not is_attempt(row.cell(c)) for row in entries) for c in columns)
    return len(entries) == 1 or not any(names)


def _table(rows: list[Row], header: int | None, options: Options, notes: list[str]) -> Table:
    own = propose(rows, Reading(header), None, None)
    top = next((row for row in rows if row.line == own.header), rows[0])
    signature = f"{crc32(ascii((top.cells, len(own.columns))).encode()):08x}"
    if is_another := options.signature not in (None, signature):
        notes.append("the columns that were chosen belong to another file, and were not used")
    given = options.reading if header is None else options.reading._replace(header=header)
    choices = given, options.strategy_column, options.name_column
    is_chosen = not is_another and choices != (Reading(header), None, None)
    table = Table(rows, propose(rows, *choices) if is_chosen else own, signature)
    body = [row for row in rows if row.line > table.reading.header]
    for column, part in enumerate(table.reading.columns):
        if not part and any(holds_entry(row.cell(column)) for row in body):
            label = column_label(column, table.headings)
            notes.append(f"{label} also holds strategies, and was not used")
    return table


def _moves(table: Table) -> dict[int, int]:
    """The strategy's columns in the order of its letters, with how many letters each holds."""
    header, parts, _ = table.reading
    columns = [column for column, part in enumerate(parts) if part == "strategy"]
    if len(columns) == 1:
        return {columns[0]: LETTERS}
    lengths = move_lengths([row for row in table.rows if row.line > header], columns)
    columns = columns or [parts.index(move) for move in MOVES]
    return {column: lengths.get(column, 1) for column in columns}


def _entries(
    rows: list[Row], table: Table, moves: dict[int, int], document: Document
) -> list[Entry]:
    """A column at a time, which is several times quicker than a row at a time."""
    lines, cells = zip(*rows, strict=True)
    check_width(rows[cells.index(max(cells, key=len))])
    parts = table.reading.columns
    columns = list(zip_longest(*cells, fillvalue=""))
    columns += [("",) * len(rows)] * len(parts)

    def joined(wanted: str) -> list[str]:
        chosen = [map(str.strip, columns[c]) for c, part in enumerate(parts) if part == wanted]
        if len(chosen) == 1:
            return list(chosen[0])
        return [" ".join(texts).strip() for texts in zip(*chosen, strict=True)]

    names = joined("name") or [""] * len(rows)
    written = joined("strategy") if len(moves) == 1 else _from_moves(columns, moves)
    is_clean = is_tidy(written) and "".join(names).isprintable()
    entries = list(map(Entry, lines, names, written, repeat(is_clean)))
    for index, row in enumerate(() if is_clean else rows):
        if not entries[index].problem:
            continue
        if row.cells == table.headings.cells or is_machine_row(row):
            document.set_aside.append((row.line, "the header again", row.text))
            entries[index].left_out = "header"
        elif len(moves) > 1:
            _explain_moves(entries[index], row, table.headings, moves)
        else:
            entries[index] = _explained(entries[index], row, *moves)
    for part in ("email", "time", "status"):
        for entry, cell in zip(entries, joined(part), strict=False):
            if part != "status" or UNFINISHED.fullmatch(cell):
                setattr(entry, part, cell)
    return entries if is_clean else [entry for entry in entries if not entry.left_out]


def _from_moves(columns: Sequence[Sequence[str]], moves: dict[int, int]) -> list[str]:
    """Each row's letters, with `?` for a move that is missing or bad."""
    pieces = []
    for column, length in moves.items():
        letters = {cell: _move(cell, length) or "?" * length for cell in set(columns[column])}
        pieces.append(map(letters.__getitem__, columns[column]))
    return list(map("".join, zip(*pieces, strict=True)))


def _move(cell: str, length: int) -> str:
    letters = move_letters(cell)
    return letters if len(letters) == length and is_signs(letters) else ""


def _explain_moves(entry: Entry, row: Row, headings: Row, moves: dict[int, int]) -> None:
    for column, length in moves.items():
        if not _move(cell := row.cell(column), length):
            wanted = "rock, paper or scissors" if length == 1 else f"{length} of r, p and s"
            found = f"has {quoted(cell)}" if cell else "is empty"
            entry.refuse(f"{column_label(column, headings)} {found}; it needs {wanted}")
            return


def _explained(entry: Entry, row: Row, column: int) -> Entry:
    """A cell without letters may hold a link, or be out of step with its row."""
    if re.search("https?://|#/", entry.written):
        linked = entry_in_cell(row.line, entry.name, entry.written)
        linked.email = entry.name  # which may be an address, and then still tells who this is
        return linked
    others = (number for number, cell in enumerate(row.cells, 1) if holds_entry(cell))
    if not is_attempt(entry.written) and (other := next(others, None)):
        entry.refuse(f"no strategy in column {column + 1}, but one in column {other}")
    return entry
