"""Finds the position in text, a file, a Python literal, nested lists or an array.

The strict forms come first, since any character may be a peg, and then lists of `pieces`. Otherwise
each way of splitting the text (`splitters`) is tried against each shape (`star`, `matrix`, `flat`).
If nothing fits, the nearest miss is the error.
"""

import os
import re
from ast import literal_eval
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from parlour.board.arrays import as_lists, filled, is_array, is_nested
from parlour.board.grid import Grid, Stated
from parlour.board.position import Board
from parlour.board.reading.checks import plain_symbols
from parlour.board.reading.nested import fit_nested
from parlour.board.reading.outcome import Fit, Span
from parlour.board.reading.pieces import PieceText, piece_lists
from parlour.board.reading.search import search
from parlour.board.reading.strict import fit_strict
from parlour.board.reading.tokens import Token, cleaned, without_edges
from parlour.board.reading.writeback import GridText
from parlour.errors import InputError, Question
from parlour.text import check_decoded, codec_of, content_of, decode, quoted

MAX_BYTES = 1 << 20
_MOST_CELLS = 1_000_000
_FILE_NAME = r"[\w./\\:~-]{1,100}\.(?:txt|jsonl?|[ct]sv)"


class Found(NamedTuple):
    """One way to read a source. `original` is its text, of which the board takes up `extent`.

    `restore` makes text into the source's own type. An array has no text, and is kept as `data`.
    """

    board: Board
    notes: tuple[str, ...]
    grid: Grid
    original: GridText | PieceText | None = None
    extent: Span | None = None
    restore: Callable[[str], Any] = str
    data: Any = None


def find(source: object, stated: Stated, name: str, encoding: str | None = None) -> list[Found]:
    """Every plausible reading: at least one. `name` is the caller's name for the source."""
    if is_text(source):
        text, restore = _text_of(source, name, encoding)
        try:
            return [one._replace(restore=restore) for one in _in_text(text, stated)]
        except InputError:
            check_decoded(text.split(), encoding=encoding)
            raise
    if is_literal(source):
        return _in_literal(source, stated)
    if not is_nested(source):
        raise TypeError(
            f"{name} must be text, a path, an open file, a list, a dict or an array, "
            f"not {type(source).__name__}"
        )
    fits, planes = _in_array(source, stated)
    if planes > 1:
        raise InputError(
            f"this holds {planes:,} planes or positions; give one, or transform them all with "
            "Layout.of(example).transform"
        )
    return [
        fit if isinstance(fit, Found) else _found(fit, fit.cells, stated)._replace(data=source)
        for fit in fits
    ]


def grids_in(example: object, stated: Stated) -> list[Grid]:
    """Every grid that fits. Unlike a position, an example may have planes."""
    if not is_nested(example) or is_literal(example):
        return [one.grid for one in find(example, stated, "example")]
    fits, _ = _in_array(example, stated)
    return [f.grid if isinstance(f, Found) else replace(f.layout, axes=stated.axes) for f in fits]


def is_text(source: object) -> bool:
    return isinstance(source, str | bytes | os.PathLike) or hasattr(source, "read")


def is_literal(data: Any) -> bool:
    """Whether a Python value holds keyed pieces or rows of text, rather than a cell in each item.

    Such a value is read, and written back, as its source code.
    """
    if not isinstance(data, list | tuple) or not data:
        return isinstance(data, dict | set)
    if not all(isinstance(item, str) for item in data):
        return all(isinstance(item, dict) for item in data)
    # Symbols are short. A row is about as long as there are rows, and a whole position longer.
    longest = max(len(item.replace(" ", "")) for item in data)
    is_packed = 13 != len(data) > 4 and 0.7 < longest / len(data) < 1.5
    return is_packed or any(len(item.split()) > 3 for item in data)


def check_size(text: str | bytes) -> None:
    if len(text if isinstance(text, bytes) else text.encode(errors="replace")) > MAX_BYTES:
        raise InputError("this is over the limit of 1 MB for one board")


def refuse_file_name(source: object) -> None:
    """A string is the text itself, and "positions.txt" would pass for a star of 13 holes."""
    if isinstance(source, str) and re.fullmatch(_FILE_NAME, source):
        raise InputError(f"{quoted(source)} is a file's name; give the file, or a Path to it")


def _text_of(source: object, name: str, encoding: str | None) -> tuple[str, Callable[[str], Any]]:
    """The text exactly as it was saved, and how to save it so again."""
    refuse_file_name(source)
    content = source if isinstance(source, str | bytes) else content_of(source, name, MAX_BYTES)
    check_size(content)
    if isinstance(content, str):
        return content, str
    codec = encoding or codec_of(content)
    decode(content, codec)  # which says why, if it cannot

    def saved(text: str) -> bytes:
        return text.encode(codec, "surrogateescape")

    return content.decode(codec, "surrogateescape"), saved if isinstance(source, bytes) else str


def _in_text(original: str, stated: Stated) -> list[Found]:
    drawn = cleaned(original)
    if not drawn.strip():
        raise InputError("there is no board here; the usual star has 17 rows and 121 symbols")
    fit, text = fit_strict(drawn), without_edges(drawn)
    notes = ("Ignored the terminal colours: only the symbols are read.",) * ("\x1b[" in original)
    fits: Sequence[Fit | Found]
    if fit and stated.allows(fit.layout) and (text is drawn or stated.size):
        fits = [fit]
    else:
        notes += ("Left the drawn edges where they are.",) * (text is not drawn)
        fits = _fits_or_pieces(text, original, stated)
    return [
        one
        if isinstance(one, Found)
        else _found(one, plain_symbols(one.cells), stated)._replace(
            notes=notes + one.notes, original=GridText(original, one.layout.shape, one.cells)
        )
        for one in fits
    ]


def _fits_or_pieces(text: Token, original: str, stated: Stated) -> Sequence[Fit | Found]:
    problem = None
    try:
        if listed := piece_lists(text, original, stated):
            return [Found(p.board, (f"Read a {p}.",), p.layout, p, p.extent) for p in listed]
    except InputError as error:
        if not stated.axes:
            raise
        problem = error  # unless the axes are those of the moves, and this is a whole board
    try:
        fits = _allowed(search(text, stated), stated)
    except InputError as error:
        raise problem or error from None
    if problem and len(fits[0].cells) < min(81, 2 * len(set(fits[0].cells))):
        raise problem  # few cells, and nearly all different: those are places
    return fits


def _found(fit: Fit, symbols: Sequence[str], stated: Stated) -> Found:
    grid = replace(fit.layout, axes=stated.axes)
    return Found(Board(symbols, grid.shape), fit.notes, grid, extent=fit.extent)


def _allowed(fit: Fit, stated: Stated) -> list[Fit]:
    if not stated.allows(fit.layout):
        wanted = " of size ".join(str(p) for p in (stated.form or "a board", stated.size) if p)
        raise InputError(f"this is a {fit.layout}, which does not fit the layout {quoted(wanted)}")
    return [fit, *fit.alternatives]


def _in_literal(data: Any, stated: Stated) -> list[Found]:
    def restore(text: str) -> Any:
        value = literal_eval(text)
        if not is_array(data):
            return value
        with suppress(OverflowError):
            if (copy := filled(data, value)).tolist() == value:
                return copy
        raise InputError("the pieces' new places do not fit the array's dtype")

    text = repr(data.tolist() if is_array(data) else dict(data) if isinstance(data, dict) else data)
    check_size(text)
    try:
        literal_eval(text)
    except (ValueError, SyntaxError, RecursionError):
        raise InputError("a list of pieces may hold only plain numbers and strings") from None
    return [one._replace(restore=restore) for one in _in_text(text, stated)]


def _in_array(data: Any, stated: Stated) -> tuple[Sequence[Fit | Found], int]:
    """With the number of planes. Lists that are no board's cells may be its pieces' places."""
    lists = as_lists(data, _MOST_CELLS)
    try:
        fit, planes = fit_nested(lists, stated)
        return _allowed(fit, stated), planes
    except Question:
        raise
    except InputError as error:
        try:
            found = _in_literal(data, stated)
        except InputError as problem:
            raise problem if stated.axes else error from None
        if not isinstance(found[0].original, PieceText):
            raise
        return found, 1
