"""Keeps users' text as text in the files that Parlour writes."""

import html
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
# Where semicolons separate, a spreadsheet may split a quoted cell at each one. The last piece ends
# in an unpaired quotation mark, and so is no formula; a piece in the middle needs an apostrophe.
_INNER_FORMULA = re.compile(r"""(?<=[;\t\r\n])(?=[ "]*+[=+\-@＝＋－＠][^;\t\r\n]*+[;\t\r\n])""")
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no string runs as a formula, whether commas, semicolons or tabs separate.

    >>> print(csv_text([["=1+1", -3, "a;b"]]), end="")
    '=1+1,-3,"a;b"
    """
    return "".join([",".join(map(_cell, row)) + "\n" for row in rows])


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = _CONTROL.sub("\ufffd", value)
    if _FORMULA.match(text):
        text = f"'{text}"
    if not _NEEDS_QUOTES.search(text):
        return text
    return '"' + _INNER_FORMULA.sub("'", text).replace('"', '""') + '"'


def xml_text(text: str) -> str:
    """Text for an SVG element or attribute."""
    return html.escape(_NOT_XML.sub("\ufffd", text))
