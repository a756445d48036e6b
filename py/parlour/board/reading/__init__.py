"""Reads a position in whatever form a program printed it.

The strict forms come first, since any character may be a peg. Otherwise each way of splitting the
text (`tokens`) is tried against each shape (`star`, `matrix`, `flat`). The shape alone decides: no
symbol is ever taken to mean "empty" or "outside" for its value. If nothing fits, the nearest miss
is the error.
"""

import re
from dataclasses import dataclass

from parlour.board.position import Board
from parlour.board.reading.strict import strict_cells
from parlour.board.symbols import BLANK_LOOKING, ZERO_WIDTH
from parlour.errors import InputError
from parlour.text import decode, plain_newlines

MAX_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Reading:
    """A position, with a sentence for each thing that was ignored or assumed to get it."""

    board: Board
    notes: tuple[str, ...] = ()


def read(text: str | bytes) -> Reading:
    """The one position in this text, or in a file's bytes in any usual encoding."""
    text = checked_text(text)
    text, colours = re.subn(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else (text, 0)
    notes = ("Ignored the terminal colours: only the symbols are read.",) if colours else ()
    text = _without_padding(text)
    if not text.strip():
        raise InputError("there is no board here; the usual star has 17 rows and 121 symbols")
    if cells := strict_cells(text):
        return Reading(Board(cells), notes)
    from parlour.board.reading.search import search  # most input is strict and never needs it

    board, assumed = search(text)
    return Reading(board, notes + assumed)


def checked_text(text: str | bytes) -> str:
    """Text within the limit, with plain newlines."""
    if len(text) > MAX_BYTES or (
        isinstance(text, str) and len(text.encode(errors="replace")) > MAX_BYTES
    ):
        raise InputError("this is over the limit of 1 MB for one board")
    return plain_newlines(text) if isinstance(text, str) else decode(text)


def _without_padding(text: str) -> str:
    if text.isascii():
        return text
    text = re.sub(f"[{BLANK_LOOKING}]", " ", re.sub(f"[{ZERO_WIDTH}]", "", text))
    text = re.sub(r"(?<!\S)[\u200d\ufe0e\ufe0f]+|(?<=[!-~])\u200d+", "", text)
    return re.sub("[\x85\u2028\u2029]", "\n", text)
