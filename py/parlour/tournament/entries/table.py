"""Makes entries from a table's rows, by its reading."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest
from zlib import crc32

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import quoted
from parlour.text.tables import Row, separator_of, table_rows
from parlour.tournament.entries import words
from parlour.tournament.entries.chats import HEAD
from parlour.tournament.entries.codes import has_code
from parlour.tournament.entries.columns import UNFINISHED, unknown_columns
from parlour.tournament.entries.entry import Entry
from parlour.tournament.entries.lines import IF_A_HEADER, read_list
from parlour.tournament.entries.links import entry_in_cell, has_link
from parlour.tournament.entries.proposal import holds_entry, is_machine_row, propose, sizes_of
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
from parlour.tournament.entries.spelling import Spelling
from parlour.tournament.game import listing
from parlour.tournament.strategy import check_size, is_tidy

_BATCH = 256  # few enough rows to be freed before the garbage collector looks at them
_FORMS = {
    "\t": "a tab-separated table",
    ";": "a semicolon-separated table",
    ",": "a comma-separated table",
    "|": "a table drawn with bars",
}


def find_separator(text: str, spelling: Spelling, *, has_hand_ins: bool) -> str | None:
    """The text's separator, if it gives the entries cells of their own."""
    separator = separator_of(text)
    first = islice(table_rows(text[: 2**18], separator), 60) if separator else ()
    rows = [row.cells[: MAX_COLUMNS + 1] for row in first]
    if not has_hand_ins:
        headers = (row for row in rows[:3] if any(map(words.asks_for_strategy, row)))
        is_headed = any(
            words.is_heading(c) and not words.says(c, "strategy") for row in headers for c in row
        )
        return separator if is_headed or sum(_vote(cells, spelling) for cells in rows) > 0 else None
    # Then only a form's export is a table. Codes say all, so a column of them needs none.
    filled = sum(any(spelling.is_strategy(c) or _is_link(c) for c in row) for row in rows)
    headings = [c for row in rows[:3] if len(row) > 1 for c in row if len(c) < 60]
    is_chat = any(words.says_only(cell, "message") for cell in headings)
    is_form = 2 * filled >= len(rows) - 1 and any(map(words.is_heading, headings)) and not is_chat
    return separator if is_form else None


def _is_link(cell: str) -> bool:
    return has_link(cell) and not has_code(cell)


def _vote(cells: list[str], spelling: Spelling) -> float:
    if len(cells) > MAX_COLUMNS:
        return -1 if 2 * sum(map(spelling.is_attempt, cells[:MAX_COLUMNS])) > MAX_COLUMNS else 1
    if re.search(r"\D:", cells[0]) and spelling.is_attempt(",".join(cells).rpartition(":")[2]):
        return -1  # `Otter: r, rps, rps, rps`
    if HEAD.match(",".join(cells)):
        return -1
    if cells[-1].endswith(":") or (cells[-2:][0].endswith(":") and spelling.is_strategy(cells[-1])):
        return -1  # a chat, in which a tab follows the sender
    if len(cells) > 1:
        sizes = [size for cell in cells if len(cell) < 20 and (size := spelling.size(cell))]
        if any(map(spelling.is_strategy, cells)) or (
            sizes[1:] and sum(sizes) >= 0.8 * spelling.length
        ):
            return 1
        if any(spelling.is_attempt(cell) and ":" not in cell for cell in cells):
            return 0.5
        if any(len(cell) < 60 and words.says(cell, "strategy") for cell in cells):
            return 0.25
    # An entry that this separator does not set apart speaks against it.
    return -1 if any(spelling.strategy_in(cell[:400]) for cell in cells) else 0


def read_delimited(
    text: str, separator: str, count: int, document: Document, options: Options
) -> Steps[None]:
    def unless_it_swallows_rows(row: Row) -> Row:
        for cell in row.cells:
            inside = (
                (part.split(separator) for part in cell.split("\n")[:-1]) if "\n" in cell else ()
            )
            if any(
                parts[1:] and any(map(document.spelling.is_strategy, parts)) for parts in inside
            ):
                raise InputError(
                    "a quotation mark opens here and takes in the rows below", row.line
                )
        return row

    document.form = _FORMS[separator]
    rows = table_rows(text, separator)
    checked = map(unless_it_swallows_rows, rows) if '"' in text else rows
    return read_table(checked, count, document, options)


def read_table(
    rows: Iterator[Row], count: int, document: Document, options: Options, header: int | None = None
) -> Steps[None]:
    """`count` is about the number of the last line. `header` is given if the format settles it."""
    sample, spelling = list(islice(rows, SAMPLE)), document.spelling
    if not sample:
        return
    is_chosen = options.strategy_column or (options.reading.columns and not options.signature)
    if not is_chosen and _is_a_list(sample, spelling):
        document.form = "a list"
        lines = ((row.line, row.text) for row in chain(sample, rows))
        yield from read_list(lines, count, document, options)
        return
    for row in sample:
        check_width(row)
    document.table = table = _table(sample, header, options, document)
    document.question = table.reading.question
    header, entries, reader = table.reading.header, document.entries, _RowReader(table, document)
    for row in sample:
        if row.line <= header:
            role = "the header" if row == table.headings else "a title"
            if (
                role == "a title"
                and not options.reading.header
                and (held := spelling.strategy_in(row.text))
            ):
                entries.append(spelling.entry(row.line, "", held))
                entries[-1].doubt("this title holds a strategy; leave it out, or confirm it")
            else:
                document.set_aside.append((row.line, role, row.text))
    body = iter(table.body)
    while batch := [*body, *islice(rows, _BATCH)]:
        yield min(1, batch[0].line / count)
        entries += reader.entries(batch)
        check_size(len(entries), fewest=0)
    for first in entries[: not header]:
        if first.problem and first.written and not spelling.is_attempt(first.written):
            first.problem += IF_A_HEADER


def _is_a_list(rows: list[Row], spelling: Spelling) -> bool:
    """Strategies stand side by side, and neither a header nor a column of names says otherwise."""
    entries = [row for row in rows if any(map(spelling.is_strategy, row.cells))]
    above = [row.cells for row in rows if entries and row.line < entries[0].line]
    counts = [
        sum(spelling.is_strategy(c) or spelling.has_attempt(c) for c in row.cells)
        for row in entries
    ]
    if max(counts, default=0) < 2 or len(entries[0].cells) > MAX_COLUMNS > 2 * counts[0]:
        return False
    if any(len(cells) > 1 and any(map(words.is_heading, cells)) for cells in above):
        return False
    columns = zip(*(row.cells for row in entries), strict=False)
    has_names = any(
        all(c.strip() and not spelling.is_attempt(c) for c in cells) for cells in columns
    )
    return len(entries) == 1 or not has_names


def _table(rows: list[Row], header: int | None, options: Options, document: Document) -> Table:
    own = propose(rows, document.spelling, Reading(header))
    top = next((row for row in rows if row.line == own.header), rows[0])
    signature = f"{crc32(ascii((top.cells, len(own.columns))).encode()):08x}"
    if options.signature not in (None, signature):
        document.notes.append(
            "the columns that were chosen belong to another file, and were not used"
        )
        return Table(rows, own, signature)
    given = options.reading if header is None else options.reading._replace(header=header)
    choices = given, options.strategy_column, options.name_column
    if choices == (Reading(header), None, None):
        return Table(rows, own, signature)
    is_chosen = bool(given.columns or options.strategy_column)
    return Table(rows, propose(rows, document.spelling, *choices), signature, is_chosen)


class _RowReader:
    """Reads a column at a time, which is several times quicker than a row at a time."""

    def __init__(self, table: Table, document: Document) -> None:
        self.document, self.spelling, self.headings = document, document.spelling, table.headings
        self.parts = parts = table.reading.columns
        moves = self.columns("strategy") or list(map(parts.index, self.spelling.game.slots))
        self.sizes = sizes_of(table.body, moves, self.spelling)
        unused = [] if table.is_chosen else self.columns("")
        self.details = unknown_columns(parts, self.headings, table.body) if unused else []
        # An example, or the right answer, is the same on every row.
        counts = {c: Counter(row.cell(c) for row in table.body).most_common(1) for c in unused}
        most = max(1, len(table.body) / 2)
        self.unused = {c: [cell for cell, n in counts[c] if n > most] for c in unused}

    def columns(self, *wanted: str) -> list[int]:
        return [column for column, part in enumerate(self.parts) if part in wanted]

    def entries(self, rows: list[Row]) -> list[Entry]:
        lines, cells = zip(*rows, strict=True)
        check_width(rows[cells.index(max(cells, key=len))])
        columns = list(zip_longest(*cells, fillvalue=""))
        columns += [("",) * len(rows)] * len(self.parts)

        def side_by_side(chosen: list[int]) -> Iterator[tuple[str, ...]]:
            return zip(*(map(str.strip, columns[column]) for column in chosen), strict=True)

        def joined(part: str) -> list[str]:
            if len(chosen := self.columns(part)) == 1:
                return list(map(str.strip, columns[chosen[0]]))
            return [" ".join(texts).strip() for texts in side_by_side(chosen)]

        names = joined("name") or [""] * len(rows)
        written = joined("strategy") if len(self.sizes) == 1 else self._from_moves(columns)
        is_clean = is_tidy(written, self.spelling.game)
        entries = list(map(Entry if is_clean else self.spelling.entry, lines, names, written))
        facts: dict[str, Iterable[object]] = {
            "email": (emails := joined("email")),
            "account": emails or joined("id"),
            "time": joined("time"),
            "status": [cell * bool(UNFINISHED.fullmatch(cell)) for cell in joined("status")],
            "ids": side_by_side(self.columns("id", "class")),
            "details": side_by_side(self.details),
        }
        for fact, values in facts.items():
            deque(map(setattr, entries, repeat(fact), values), 0)  # a loop, twice as quick
        for column, usual in self.unused.items():
            if self.spelling.may_hold_strategy("\n".join(columns[column])):
                for entry, cell in zip(entries, columns[column], strict=True):
                    self._check_unused(entry, column, "" if cell.strip() in usual else cell)
        pairs = zip(entries, rows, strict=True)
        return (
            entries if is_clean else [e for e, row in pairs if not e.problem or self._kept(e, row)]
        )

    def _from_moves(self, columns: Sequence[Sequence[str]]) -> list[str]:
        """Each row's letters or chances, with `?` for one that is missing or bad."""
        pieces = []
        for column, size in self.sizes.items():
            spelt = {cell: self._piece(cell.strip(), size) for cell in set(columns[column])}
            pieces.append(map(spelt.__getitem__, columns[column]))
        return list(map((" " * self.spelling.has_chances).join, zip(*pieces, strict=True)))

    def _piece(self, cell: str, size: int) -> str:
        spelling = self.spelling
        if spelling.size(cell) != size:
            return "?" * size
        if not spelling.has_chances:
            return spelling.moves(cell)
        chances = (str(int(move == spelling.game.moves[0])) for move in spelling.moves(cell))
        return " ".join(chances) or cell

    def _check_unused(self, entry: Entry, column: int, cell: str) -> None:
        other = self.spelling.entry(0, "", self.spelling.strategy_in(cell)).strategy
        if entry.strategy and (
            other not in ("", entry.strategy) or has_code(cell) or has_link(cell)
        ):
            label = column_label(column, self.headings)
            entry.doubt(f"{label} holds another strategy; mend this one, or confirm it")

    def _kept(self, entry: Entry, row: Row) -> bool:
        """Looks again at a bad row, which may hold a link, be out of step, or repeat the header."""
        spelling = self.spelling
        if row.cells == self.headings.cells or is_machine_row(row):
            self.document.set_aside.append((row.line, "the header again", row.text))
            return False
        others = (n for n, cell in enumerate(row.cells, 1) if holds_entry(cell, spelling))
        if len(self.sizes) > 1:
            self._explain_moves(entry, row)
        elif "#" in entry.written or holds_entry(entry.written, spelling):
            entry_in_cell(entry, spelling)
        elif not spelling.is_attempt(entry.written) and (other := next(others, None)):
            entry.refuse(f"no strategy in column {min(self.sizes) + 1}, but one in column {other}")
        return True

    def _explain_moves(self, entry: Entry, row: Row) -> None:
        game = self.spelling.game
        for column, size in reversed(self.sizes.items()):
            if self.spelling.size(cell := row.cell(column)) != size:
                one = listing(
                    [*game.names, *["a chance from 0 to 1"] * (len(game.moves) == 2)], "or"
                )
                wanted = one if size == 1 else f"{size} of {listing(game.moves)}"
                found = f"has {quoted(cell)}" if cell else "is empty"
                entry.refuse(f"{column_label(column, self.headings)} {found}; it needs {wanted}")
