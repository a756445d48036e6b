"""Excel workbooks, through openpyxl, which is an optional extra."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import quoted
from parlour.tournament.entries.cells import Row, is_attempt
from parlour.tournament.entries.layout import MAX_COLUMNS, TOO_WIDE, Column
from parlour.tournament.entries.reading import Reading
from parlour.tournament.entries.rows import read_table

_LAST_ROW = 1_048_576  # Excel's own limit
_LONGEST_AS_TEXT = 1_000_000
_DAMAGED = "this workbook is damaged and cannot be read; save it again, or as CSV"


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    titles: list[str]  # of all the workbook's sheets


def read_workbook(
    data: bytes, limit: int, title: str | None, reading: Reading, strategy: Column, name: Column
) -> Steps[None]:
    _check_archive(data, limit)
    sheet = yield from _read_sheet(data, title)
    reading.form, reading.sheets = f"the sheet {quoted(sheet.title)}", sheet.titles
    if others := [quoted(other) for other in sheet.titles if other != sheet.title]:
        reading.notes.append(f"other sheets were not used: {', '.join(others)}")
    last = sheet.rows[-1].line if sheet.rows else 1
    reading.text, reading.separator = _as_text(sheet.rows, last), "\t"
    yield from read_table(iter(sheet.rows), last, reading, strategy, name)


def _as_text(rows: list[Row], last: int) -> str | None:
    """A small sheet as TSV with each row on the line of its number, so that it can be edited."""
    if sum(sum(map(len, row.cells)) for row in rows) > _LONGEST_AS_TEXT:
        return None
    cells = {row.line: [" ".join(cell.split()) for cell in row.cells] for row in rows}
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows(cells.get(line, ()) for line in range(1, last + 1))
    return out.getvalue()


def _read_sheet(data: bytes, wanted: str | None) -> Steps[Sheet]:
    """The sheet with that title, or else the first visible one that holds strategies."""
    book = _open(data)
    sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    titles = [sheet.title for sheet in sheets]
    if wanted is not None and wanted not in titles:
        known = ", ".join(map(quoted, titles))
        raise InputError(f"there is no sheet {quoted(wanted)}; the workbook has {known}")
    best, most = None, -1
    for sheet in sheets if wanted is None else [sheets[titles.index(wanted)]]:
        rows, declared = [], sheet.max_row or 0
        for row in _rows(sheet):
            rows.append(row)
            if len(rows) % 128 == 0:
                yield row.line / max(declared, row.line + 128)
        # One strategy alone may be the example on a sheet of instructions.
        holding = min(2, sum(any(map(is_attempt, row.cells)) for row in rows[:100]))
        if holding > most:
            best, most = Sheet(sheet.title, rows, titles), holding
        if most == 2:
            break
    if best is None:
        raise InputError("this workbook has no sheets")
    return best


def _check_archive(data: bytes, limit: int) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise InputError(_DAMAGED) from None
    if not any(member.filename.startswith("xl/") for member in members):
        raise InputError("this is not an .xlsx workbook; unzip it, or save it as .xlsx or CSV")
    # zipfile never unpacks more than a member declares.
    if (size := sum(member.file_size for member in members)) > limit:
        raise InputError(
            f"this workbook unpacks to {size / 2**20:,.1f} MB, and the limit is "
            f"{limit // 2**20} MB; save it as CSV, which is smaller"
        )


def _open(data: bytes) -> Any:
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise InputError(
            "reading .xlsx needs openpyxl (pip install openpyxl); or save the sheet as CSV"
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Exception:  # openpyxl raises whatever its parsers raise
        raise InputError(_DAMAGED) from None


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare too few rows
    try:
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if line > _LAST_ROW:
                raise InputError(_DAMAGED)
            if values[MAX_COLUMNS:].count(None) < len(values) - MAX_COLUMNS:
                raise InputError(TOO_WIDE, line)
            cells = ["" if value is None else str(value) for value in values[:MAX_COLUMNS]]
            if "".join(cells).strip():
                yield Row(line, cells)
    except InputError:
        raise
    except Exception:
        raise InputError(_DAMAGED) from None
