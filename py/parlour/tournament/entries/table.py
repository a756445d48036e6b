"""Makes entries from a table's rows, by its reading, or from a list."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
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
    is_excuse,
    is_signs,
    is_strategy,
    letters_of,
    move_letters,
)
from parlour.tournament.entries.lines import Line, read_lines
from parlour.tournament.entries.links import entry_in_cell, has_link
from parlour.tournament.entries.proposal import (
    UNFINISHED,
    holds_entry,
    is_caption,
    is_machine_row,
    move_lengths,
    propose,
)
from parlour.tournament.entries.reading import (
    MAX_COLUMNS,
    Document,
    Options,
    Reading,
    Table,
    check_width,
    column_label,
)
from parlour.tournament.strategy import MOVES, check_size

SAMPLE = 100  # rows from which the reading is worked out

_FORMS = {
    "\t": "a tab-separated table",
    ";": "a semicolon-separated table",
    ",": "a comma-separated table",
    "|": "a table drawn with bars",
}
_IF_A_HEADER = "; if this line is a title or a header, say so or leave it out"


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


def read_literal(text: str, start: int, document: Document, options: Options) -> Steps[None]:
    """JSON or Python. Many entries may share a line, so the reading counts rows and not lines."""
    from parlour.tournament.entries.records import as_rows

    document.form = "a JSON or Python list"
    rows, is_table = yield from as_rows(text, start, document.notes)
    lines = [row.line for row in rows]
    has_keys = lines[:1] == [0]
    if is_table:
        known = len(document.set_aside)
        numbered = (Row(number, row.cells) for number, row in enumerate(rows, 1) if row.cells)
        yield from read_table(numbered, len(rows), document, options, 1 if has_keys else None)
        aside = [(lines[n - 1], role, words) for n, role, words in document.set_aside[known:]]
        document.set_aside[known:] = aside[has_keys:]
    else:
        document.entries = [e for n, row in enumerate(rows, 1) for e in _labelled(n, *row.cells)]
    for entry in document.entries:
        if entry.problem:
            entry.place = f"entry {entry.line - has_keys}: "
        entry.line = lines[entry.line - 1]


def _labelled(line: int, label: str, value: str) -> list[Entry]:
    if label and is_strategy(label) and not is_strategy(value):
        label, value = value, label
    several = value.split()
    several = several if len(several) > 1 and all(map(is_strategy, several)) else [value]
    return [Entry(line, label, written) for written in several]


def read_list(
    lines: Iterable[Line], count: int, document: Document, options: Options
) -> Steps[None]:
    if options.signature:
        document.notes.append("the columns that were chosen belong to a table, and were not used")
        options = Options()
    columns = str(options.strategy_column), str(options.name_column), options.reading.columns
    if columns[0] not in ("None", "1") or columns[1] not in ("None", "0") or columns[2]:
        raise InputError("a column was chosen, but the input is not a table")
    filled = ((number, line) for number, line in lines if line.strip())
    first = list(islice(filled, SAMPLE))
    document.entries = yield from read_lines(chain(first, filled), count)
    drop_titles(first, document, options)


def drop_titles(lines: Iterable[Line], document: Document, options: Options) -> None:
    """Sets aside the lines above a list's first entry that cannot be a pupil's."""
    entries, header = document.entries, None if options.signature else options.reading.header
    has_names = any(entry.name and entry.strategy for entry in entries[:SAMPLE])
    last = entries[:SAMPLE][-1].line if entries else 0
    texts = dict(islice(lines, last))
    titles = 0
    for entry in entries[:SAMPLE]:
        text = texts.get(entry.line, "").strip()
        if not (_is_title(entry, text, has_names) if header is None else entry.line <= header):
            if entry.problem and entry.written and not is_attempt(entry.written) and header is None:
                entry.problem += _IF_A_HEADER * (not has_link(text))
            break
        document.set_aside.append((entry.line, "a title", text))
        titles += 1
    del entries[:titles]


def _is_title(entry: Entry, text: str, has_names: bool) -> bool:
    if entry.strategy or entry.place or is_excuse(text) or has_link(text):
        return False
    if not words.without_game(words.words_of(text)) or text.startswith(("http://", "https://")):
        return True
    if entry.name:
        is_remark = not has_names and not entry.written and " " in entry.name
        return is_remark or is_caption(entry.name, entry.written, is_alone=False)
    if words.asks_for_strategy(text) or is_caption(text, "", is_alone=True):
        return not is_signs(letters_of(text)) or text == "RPS"
    # Where nobody gives a name, a phrase is not one.
    return not (has_names or is_attempt(text) or has_strategy_word(text)) and " " in text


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
    header, entries, entry_in = table.reading.header, document.entries, _row_reader(table)
    headings = table.headings.cells
    for done, row in enumerate(chain(sample, rows)):
        if done % 512 == 0:
            yield min(1, row.line / count)
            check_size(len(entries), fewest=0)
        if row.line <= header:
            role = "the header" if row.line == header else "a title"
            document.set_aside.append((row.line, role, row.text))
        elif (entry := entry_in(row)).strategy or not (
            row.cells == headings or is_machine_row(row)
        ):
            entries.append(entry)
        else:
            document.set_aside.append((row.line, "the header again", row.text))
    if entries and not header and entries[0].problem and not is_attempt(entries[0].written or "r"):
        entries[0].problem += _IF_A_HEADER


def _is_a_list(rows: list[Row]) -> bool:
    """Strategies stand side by side, and neither a header nor a column of names says otherwise."""
    entries = [row for row in rows if any(map(is_strategy, row.cells))]
    several = [
        row
        for row in entries
        if sum(map(has_strategy_word, row.cells)) > 1 or sum(map(is_strategy, row.cells)) > 1
    ]
    above = [row for row in rows if entries and row.line < entries[0].line]
    if not several or any(len(r.cells) > 1 and any(map(words.is_heading, r.cells)) for r in above):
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
    table = Table(rows, propose(rows, *choices) if is_chosen else own, signature, is_another)
    body = [row for row in rows if row.line > table.reading.header]
    for column, part in enumerate(table.reading.columns):
        if not part and any(holds_entry(row.cell(column)) for row in body):
            label = column_label(column, table.headings)
            notes.append(f"{label} also holds strategies, and was not used")
    return table


def _row_reader(table: Table) -> Callable[[Row], Entry]:
    """A function from a row to its entry, with all that is the same for every row done once."""
    parts = table.reading.columns
    names, emails, times, statuses, strategies = (
        [column for column, part in enumerate(parts) if part == wanted]
        for wanted in ("name", "email", "time", "status", "strategy")
    )
    moves = {parts.index(move): 1 for move in MOVES if move in parts}
    if len(strategies) > 1:
        lengths = move_lengths([r for r in table.rows if r.line > table.reading.header], strategies)
        moves = {column: lengths.get(column, 1) for column in strategies}
    letters_in = lru_cache(256)(move_letters)
    padding = [""] * len(parts)

    def from_moves(row: Row, name: str) -> Entry:
        letters = {column: letters_in(row.cell(column)) for column in moves}
        bad = [c for c, found in letters.items() if len(found) != moves[c] or not is_signs(found)]
        entry = Entry(
            row.line, name, "".join("?" * moves[c] if c in bad else letters[c] for c in moves)
        )
        if bad:
            wanted = (
                "rock, paper or scissors"
                if moves[bad[0]] == 1
                else f"{moves[bad[0]]} of r, p and s"
            )
            found = f"has {quoted(row.cell(bad[0]))}" if row.cell(bad[0]) else "is empty"
            entry.refuse(f"{column_label(bad[0], table.headings)} {found}; it needs {wanted}")
        return entry

    def entry_in(row: Row) -> Entry:
        line, cells = row
        if len(cells) != len(parts):
            check_width(row)
            cells = cells + padding
        name = cells[names[0]] if len(names) == 1 else " ".join(map(row.cell, names))
        if moves:
            entry = from_moves(row, name)
        elif (entry := Entry(line, name, cells[strategies[0]].strip())).problem:
            entry = _explained(entry, row, strategies[0])
        if emails:
            entry.email = cells[emails[0]]
        if times:
            entry.time = cells[times[0]]
        if statuses and UNFINISHED.fullmatch(status := cells[statuses[0]].strip()):
            entry.status = status
        return entry

    return entry_in


def _explained(entry: Entry, row: Row, column: int) -> Entry:
    """A cell without letters may hold a link, or be out of step with its row."""
    if re.search("https?://|#/", entry.written):
        return entry_in_cell(row.line, entry.name, entry.written)
    others = (number for number, cell in enumerate(row.cells, 1) if holds_entry(cell))
    if not is_attempt(entry.written) and (other := next(others, None)):
        entry.refuse(f"no strategy in column {column + 1}, but one in column {other}")
    return entry
