"""The rows of an Excel workbook, through openpyxl, which is an optional extra."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from parlour.errors import InputError
from parlour.text.tables import Row

_LAST_ROW = 1_048_576  # Excel's own limit
_DAMAGED = "this workbook is damaged and cannot be read; save it again, or as CSV"
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # how Excel stores a control character
_UNCALCULATED = re.compile(rb"(?:</f>|<f\b[^<>]*+/>)\s*+(?:<v\s*+/>|<v></v>|</c>)")


def sheets(data: bytes, limit: int) -> dict[str, Iterator[Row]]:
    """Each sheet's rows that are not blank, by title, visible sheets first.

    `limit` is for the unpacked size. A formula gives its saved value, or else its own text.
    """
    has_formulas = _check_archive(data, limit)
    book = _open(data, values=True)
    formulas = _open(data, values=False) if has_formulas else None
    found = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    return {sheet.title: _rows(sheet, formulas and formulas[sheet.title]) for sheet in found}


def _check_archive(data: bytes, limit: int) -> bool:
    """Refuses what is no workbook or too large. Tells whether some formula has no saved value."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = archive.namelist()
        # zipfile never unpacks more than a member declares.
        size = sum(member.file_size for member in archive.infolist())
        grids = [name for name in names if name.startswith("xl/worksheets/") and size <= limit]
        has_formulas = any(_UNCALCULATED.search(archive.read(name)) for name in grids)
    except Exception:  # zipfile raises whatever its decompressors raise
        raise InputError(_DAMAGED) from None
    if not any(name.startswith("xl/") for name in names):
        raise InputError("this is not an .xlsx workbook; unzip it, or save it as .xlsx or CSV")
    if size > limit:
        raise InputError(
            f"this workbook unpacks to {size / 2**20:,.1f} MB, and the limit is "
            f"{limit // 2**20} MB; save it as CSV, which is smaller"
        )
    return has_formulas


def _open(data: bytes, *, values: bool) -> Any:
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise InputError(
            "reading .xlsx needs openpyxl (pip install openpyxl); or save the sheet as CSV"
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return load_workbook(io.BytesIO(data), read_only=True, data_only=values)
    except Exception:  # openpyxl raises whatever its parsers raise
        raise InputError(_DAMAGED) from None


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    try:
        both = zip(_cells(sheet), _cells(formulas) if formulas else repeat(()), strict=False)
        for line, (saved, written) in enumerate(both, 1):
            if line > _LAST_ROW:
                raise InputError(_DAMAGED)
            cells = [_text(cell) for cell in saved]
            for column, formula in enumerate(written):
                # A formula whose result is empty text is saved with the type "str".
                if not cells[column] and saved[column].data_type != "str":
                    cells[column] = _text(formula)
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield Row(line, cells)
    except Exception:
        raise InputError(_DAMAGED) from None


def _cells(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs declare too few rows
    return sheet.iter_rows()


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    text = str(getattr(cell.value, "text", cell.value))  # an array formula holds its text
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
