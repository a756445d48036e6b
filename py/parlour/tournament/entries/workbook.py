"""Finds the sheet of a workbook that holds the entries."""

from itertools import chain, islice

from parlour._steps import Steps
from parlour.errors import InputError, Question
from parlour.text import quoted
from parlour.text.tables import Row
from parlour.text.workbooks import sheets
from parlour.tournament.entries.codes import has_code
from parlour.tournament.entries.links import read_links
from parlour.tournament.entries.proposal import holds_entry
from parlour.tournament.entries.reading import MOST_TITLES, SAMPLE, Document, Options
from parlour.tournament.entries.table import read_table
from parlour.tournament.game import listing
from parlour.tournament.strategy import check_size

_LONGEST_AS_TEXT = 100_000


def read_workbook(data: bytes, limit: int, document: Document, options: Options) -> Steps[None]:
    if not data.startswith(b"PK"):
        raise InputError(
            "this is an old .xls file, or a workbook with a password; save it as .xlsx or CSV"
        )
    found, spelling = sheets(data, limit), document.spelling
    document.sheets = list(found)
    if not found or options.sheet not in (None, *found):
        known = ", ".join(map(quoted, found)) or "none"
        raise InputError(
            f"there is no sheet {quoted(options.sheet or '')}; the workbook has {known}"
        )

    def is_entry(row: Row) -> bool:
        has_moves = sum(map(spelling.size, row.cells)) >= spelling.length
        return has_moves or any(holds_entry(cell, spelling) for cell in row.cells)

    starts = {t: list(islice(found[t], SAMPLE)) for t in found if options.sheet in (None, t)}
    counts = {title: sum(map(is_entry, rows)) for title, rows in starts.items()}
    title = max(counts, key=lambda title: min(2, counts[title]))
    document.form = f"the sheet {quoted(title)}"
    if others := [quoted(other) for other in found if other != title]:
        document.notes.append(f"other sheets were not used: {', '.join(others)}")
    rows = []
    for row in chain(starts[title], found[title]):
        rows.append(row)
        if len(rows) % 128 == 0:
            yield len(rows) / (len(rows) + 10_000)  # an estimate: few sheets declare their size
            check_size(len(rows) - MOST_TITLES, fewest=-MOST_TITLES)
    last = rows[-1].line if rows else 1
    by_line = {row.line: row.cells for row in rows}
    width = max(map(len, by_line.values()), default=0)
    lines = (_tab_separated(by_line.get(n, []), width) for n in range(1, last + 1))
    if last + sum(sum(map(len, row.cells)) for row in rows) <= _LONGEST_AS_TEXT:
        document.text = "".join(lines)
    first = [row.cells for row in starts[title]]
    is_typed = 2 * sum(any(map(spelling.is_strategy, cells)) for cells in first) >= len(first) - 1
    if not is_typed and any(has_code(cell) for cells in first for cell in cells):
        text = document.text or "".join(lines)
        document.entries = yield from read_links(text, spelling, document.notes)
    else:
        yield from read_table(iter(rows), last, document, options)
    if len(filled := [title for title, count in counts.items() if count]) > 1:
        problem = f"the sheets {listing(map(quoted, filled))} hold entries; which one plays?"
        labels = (f"Use the sheet {quoted(title)}" for title in filled)
        document.question = Question(problem, about="sheet", candidates=filled, labels=labels)


def _tab_separated(cells: list[str], width: int) -> str:
    padded = (" ".join(cell.split()) for cell in cells + [""] * (width - len(cells)))
    return "\t".join('"' + c.replace('"', '""') + '"' if '"' in c else c for c in padded) + "\n"
