"""A position as text, in forms that `read` takes back."""

import json
import re
from collections.abc import Sequence
from itertools import count

from parlour.board.geometry import Shape
from parlour.board.grid import Grid, in_form, in_rows
from parlour.board.position import Board
from parlour.board.reading import Reading, as_board, read
from parlour.board.reading.sources import is_text
from parlour.board.symbols import columns, is_single
from parlour.errors import InputError
from parlour.text import quoted

Rows = Sequence[Sequence[str]]

FORMATS = ("star", "rows", "line", "json", "matrix")
_WIDEST_ALIGNED = 8  # wider symbols would pad a large matrix past what can be read back


def write(board: object, format: str = "star") -> str:
    """The position in one of FORMATS, with no final newline, or as "same": the text it came from.

    `board` is a Board, a Reading, or anything that `read` takes. Symbols are written bare. If they
    would then read as something else (long ones that end in commas, say), each is put in quotes.

    >>> write(read("[1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0]"), "line")
    '1000020000000'
    """
    if format == "same":
        if not isinstance(board, Reading) and not is_text(board):
            raise InputError("the format same needs text or its Reading; see Reading.rewrite")
        return (board if isinstance(board, Reading) else read(board)).text()
    if format not in FORMATS:
        raise InputError(f"{quoted(str(format))} is not a format; choose from {', '.join(FORMATS)}")
    board = as_board(board)
    layout = _layout(board.shape, format)
    if format == "json":
        return _json(board)
    if format == "line" and all(map(is_single, set(board.cells))):
        packed = "".join(_laid_out(board.cells, layout)[0])
        if _reads_back(packed, board, layout):
            return packed
    spell = {"star": _centred, "matrix": _in_columns}.get(format, _flush)
    bare = spell(_laid_out(board.cells, layout))
    if _reads_back(bare, board, layout):
        return bare
    if format == "line":
        return json.dumps(_laid_out(board.cells, layout)[0], ensure_ascii=False)
    return spell(_laid_out([_in_quotes(symbol) for symbol in board.cells], layout))


def _layout(shape: Shape, format: str) -> Grid:
    """A rhombus's line is its matrix, flattened, as programs keep it."""
    rows, matrix = ("star", "doubled") if shape.kind == "star" else ("diamond", "rhombus-main")
    is_matrix = format == "matrix" or (format == "line" and shape.kind == "rhombus")
    layout = in_form(matrix if is_matrix else rows, shape.size)
    return layout.flattened() if format == "line" else layout


def _laid_out(symbols: Sequence[str], layout: Grid) -> Rows:
    """Each symbol in its cell, and everywhere else a filler that is not a peg."""
    used = set(symbols)
    fillers = (str(-n) if _are_integers(used) else "_" * n for n in count(1))
    cells = [next(f for f in fillers if f not in used and _in_quotes(f) not in used)]
    cells *= sum(layout.rows)
    for cell, symbol in zip(layout.cells, symbols, strict=True):
        cells[cell] = symbol
    return in_rows(cells, layout.rows)


def _reads_back(text: str, board: Board, layout: Grid) -> bool:
    if all(len(s) == 1 and s.isascii() and (s.isalnum() or s == ".") for s in set(board.cells)):
        return True
    try:
        return read(text, layout if board.shape.kind == "rhombus" else None).board == board
    except InputError:
        return False


def _centred(rows: Rows) -> str:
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


def _in_columns(rows: Rows) -> str:
    width = min(max(len(entry) for row in rows for entry in row), _WIDEST_ALIGNED)
    return "\n".join(" ".join(entry.rjust(width) for entry in row) for row in rows)


def _json(board: Board) -> str:
    """A list of rows: of numbers if every symbol is an integer, otherwise of strings."""
    spell = str if _are_integers(set(board.cells)) else _in_quotes
    return "[\n" + ",\n".join(f"  [{', '.join(map(spell, row))}]" for row in board.rows) + "\n]"


def _are_integers(symbols: set[str]) -> bool:
    return all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", symbol) for symbol in symbols)


def _in_quotes(symbol: str) -> str:
    return json.dumps(symbol, ensure_ascii=False)
