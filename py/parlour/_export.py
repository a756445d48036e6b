"""Keeps users' text as text in the files that Parlour writes."""

import csv
import html
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which a string that a spreadsheet would run as a formula gets an apostrophe."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def xml_text(text: str) -> str:
    """Text for an SVG element or attribute."""
    return html.escape(_NOT_XML.sub("\ufffd", text))
