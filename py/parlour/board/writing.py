"""A position as text, in forms that `read` takes back."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import count

from parlour.board.position import Board
from parlour.board.reading import read
from parlour.board.symbols import columns, is_single
from parlour.errors import InputError
from parlour.text import quoted

Rows = Sequence[Sequence[str]]

FORMATS = ("star", "rows", "line", "json", "matrix")
_WIDEST_ALIGNED = 8  # wider symbols would pad a large matrix past what can be read back


def write(board: Board, format: str = "star") -> str:
    """The position in one of FORMATS, with no final newline.

    Symbols are written bare. If they would then read as something else (long ones that end in
    commas, say), each is put in quotes.
    """
    if format not in FORMATS:
        raise InputError(f"{quoted(format)} is not a format; choose from {', '.join(FORMATS)}")
    if format == "json":
        return _json(board)
    layout = _LAYOUTS[format]
    if format == "line" and all(map(is_single, set(board.cells))):
        packed = "".join(board.cells)
        if _reads_back(packed, board):
            return packed
    bare = layout(board.rows)
    if _reads_back(bare, board):
        return bare
    if format == "line":
        return json.dumps(board.cells, ensure_ascii=False)
    return layout([[_in_quotes(symbol) for symbol in row] for row in board.rows])


def _reads_back(text: str, board: Board) -> bool:
    if all(len(s) == 1 and s.isascii() and (s.isalnum() or s == ".") for s in set(board.cells)):
        return True
    try:
        return read(text).board == board
    except InputError:
        return False


def _star(rows: Rows) -> str:
    widths = {symbol: columns(symbol) for symbol in set().union(*rows)}
    pitch = (max(widths.values()) + 2) // 2 * 2  # even, since a row is indented by half of it
    padded = {s: (" " * ((pitch - width) // 2) + s) for s, width in widths.items()}
    padded = {s: text + " " * (pitch - columns(text)) for s, text in padded.items()}
    longest = max(map(len, rows))
    lines = [
        " " * ((longest - len(row)) * pitch // 2) + "".join(padded[symbol] for symbol in row)
        for row in rows
    ]
    margin = min(len(line) - len(line.lstrip()) for line in lines)
    return "\n".join(line[margin:].rstrip() for line in lines)


def _flush(rows: Rows) -> str:
    return "\n".join(" ".join(row) for row in rows)


def _line(rows: Rows) -> str:
    return " ".join(" ".join(row) for row in rows)


def _matrix(rows: Rows) -> str:
    """A hole in every other column, and everywhere else a filler that is not a peg."""
    symbols = set().union(*rows)
    fillers = (str(-n) if _are_integers(symbols) else "_" * n for n in count(1))
    filler = next(f for f in fillers if f not in symbols and _in_quotes(f) not in symbols)
    width = min(max(map(len, [filler, *symbols])), _WIDEST_ALIGNED)
    longest = max(map(len, rows))
    lines = []
    for row in rows:
        margin = [filler] * (longest - len(row))
        spread = [entry for symbol in row for entry in (filler, symbol)][1:]
        lines.append(" ".join(entry.rjust(width) for entry in margin + spread + margin))
    return "\n".join(lines)


def _json(board: Board) -> str:
    """A list of rows: of numbers if every symbol is an integer, otherwise of strings."""
    spell = str if _are_integers(set(board.cells)) else _in_quotes
    return "[\n" + ",\n".join(f"  [{', '.join(map(spell, row))}]" for row in board.rows) + "\n]"


def _are_integers(symbols: set[str]) -> bool:
    return all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", symbol) for symbol in symbols)


def _in_quotes(symbol: str) -> str:
    return json.dumps(symbol, ensure_ascii=False)


_LAYOUTS: dict[str, Callable[[Rows], str]] = {
    "star": _star,
    "rows": _flush,
    "line": _line,
    "matrix": _matrix,
}
