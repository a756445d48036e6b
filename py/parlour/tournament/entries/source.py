"""Tells what kind of input this is, and hands it to its reader."""

import re
from typing import TYPE_CHECKING

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import decode, plain_newlines, sniff_encoding
from parlour.tournament.entries.reading import Reading
from parlour.tournament.strategy import MAX_ENTRANTS, STRATEGY, check_size

if TYPE_CHECKING:
    from parlour.tournament.entries.layout import Column

MAX_BYTES = 20 * 2**20
MAX_LINES = 10 * MAX_ENTRANTS
_FLAT_LIST = re.compile(r"""\s*+\[(?:\s*+(?:"\w{10}"|'\w{10}')\s*+(?:,|(?=\])))*+\s*+\]\s*+""")

# The other readers are imported when they are needed, which keeps the page's start-up short.


def read(
    source: str | bytes,
    reading: Reading,
    strategy_column: "Column" = None,
    name_column: "Column" = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Steps[None]:
    """Fills in the reading. Bad rows are listed there; a fault that ends reading is raised."""
    if len(source) > MAX_BYTES:
        raise InputError(f"the input is larger than {MAX_BYTES // 2**20} MB, which is the limit")
    if not isinstance(source, str) and _is_workbook(source):
        from parlour.tournament.entries.workbook import read_workbook

        yield from read_workbook(source, MAX_BYTES, sheet, reading, strategy_column, name_column)
        return
    text = (
        plain_newlines(source) if isinstance(source, str) else _decoded(source, encoding, reading)
    )
    reading.text = text
    if text.count("\n") > MAX_LINES:
        raise InputError(f"more than {MAX_LINES:,} lines; the limit is {MAX_ENTRANTS:,} entrants")
    if strategy_column is not None or not _read_bare_list(text, reading):
        from parlour.tournament.entries.text import read_text

        yield from read_text(text, reading, strategy_column, name_column)


def _is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "this is an old .xls file, or a workbook with a password; save it as .xlsx or CSV"
        )
    return data.startswith(b"PK\x03\x04")


def _decoded(data: bytes, encoding: str | None, reading: Reading) -> str:
    chosen = encoding or sniff_encoding(data)
    if chosen.startswith("utf-8"):
        # One emoji makes the text four times the size of its bytes, so change these and not that.
        return decode(data.replace(b"\r\n", b"\n"), chosen)
    if encoding or chosen != "cp1252":
        return decode(data, chosen)
    reading.notes.append(
        "the file is not UTF-8, and was read as Western European (cp1252); "
        "if names look wrong, choose its encoding"
    )
    # Five bytes mean nothing in cp1252. They can only be in names, which the note warns of.
    return decode(data.translate(bytes.maketrans(b"\x81\x8d\x8f\x90\x9d", b"?????")), "cp1252")


def _read_bare_list(text: str, reading: Reading) -> bool:
    """The quick way with nothing but whole strategies, bare or as a flat list of strings."""
    if _FLAT_LIST.fullmatch(text):
        text = text.translate(str.maketrans("", "", "[]'\""))
    if re.search(r"[^rpsRPS,;\s]", text):
        return False
    words = text.lower().replace(",", " ").replace(";", " ").split(maxsplit=MAX_ENTRANTS + 1)
    if not all(map(STRATEGY.fullmatch, words[: MAX_ENTRANTS + 1])):
        return False
    check_size(len(words), fewest=0)
    reading.add_unnamed(words)
    return True
