"""Finds the position in text, a file, a Python literal, nested lists or an array.

The strict forms come first, since any character may be a peg, and then lists of `pieces`. Otherwise
each way of splitting the text (`splitters`) is tried against each shape (`star`, `matrix`, `flat`).
If nothing fits, the nearest miss is the error.
"""

import os
import re
from ast import literal_eval
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from parlour.board.arrays import as_lists, filled, is_array, is_nested
from parlour.board.grid import Grid, Stated
from parlour.board.position import Board
from parlour.board.reading.checks import plain_symbols
from parlour.board.reading.nested import fit_nested
from parlour.board.reading.outcome import Fit, Span
from parlour.board.reading.pieces import PieceText, piece_lists
from parlour.board.reading.search import search
from parlour.board.reading.strict import fit_strict
from parlour.board.reading.tokens import cleaned, without_edges
from parlour.board.reading.writeback import GridText
from parlour.errors import InputError, Question
from parlour.text import check_decoded, codec_of, content_of, decode, quoted

MAX_BYTES = 1 << 20
_MOST_CELLS = 1_000_000
_FILE_NAME = r"[\w./\\:~-]{1,100}\.(?:txt|jsonl?|[ct]sv)"


@dataclass(frozen=True)
class Found:
    """One way to read a source. `original` is its text, of which the board takes up `extent`.

    `restore` makes text into the source's own type. An array has no text, and is kept as `data`.
    """

    board: Board
    notes: tuple[str, ...]
    layout: Grid = field(compare=False)
    original: GridText | PieceText | None = field(default=None, compare=False, repr=False)
    extent: Span = field(default=(0, 0), compare=False, repr=False)
    restore: Callable[[str], Any] = field(default=str, compare=False, repr=False)
    data: Any = field(default=None, compare=False, repr=False)


def find(source: object, stated: Stated, name: str, encoding: str | None = None) -> list[Found]:
    """Every plausible reading: at least one. `name` is the caller's name for the source."""
    if is_text(source):
        text, restore = _text_of(source, name, encoding)
        try:
            return [replace(one, restore=restore) for one in _in_text(text, stated)]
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
    lists = _in_array(source, stated)
    if isinstance(lists, list):
        return lists
    fits, planes = lists
    if planes > 1:
        raise InputError(
            f"this holds {planes:,} planes or positions; give one, or transform them all with "
            "Layout.of(example).transform"
        )
    return [Found(Board(f.cells, f.layout.shape), f.notes, f.layout, data=source) for f in fits]


def grids_in(example: object, stated: Stated) -> list[Grid]:
    """Every grid that fits. Unlike a position, an example may have planes."""
    is_lists = is_nested(example) and not is_literal(example)
    found = _in_array(example, stated) if is_lists else find(example, stated, "example")
    return [one.layout for one in (found if isinstance(found, list) else found[0])]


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
    problem = None
    if not (fit and stated.allows(fit.layout) and (text is drawn or stated.size)):
        notes += ("Left the drawn edges where they are.",) * (text is not drawn)
        try:
            if listed := piece_lists(text, original, stated):
                return [Found(p.board, (f"Read a {p}.",), p.layout, p, p.extent) for p in listed]
        except InputError as error:
            if not stated.axes:
                raise
            problem = error  # unless the axes are those of the moves, and this is a whole board
        try:
            fit = search(text, stated)
        except InputError as error:
            raise problem or error from None
    if problem and len(fit.cells) < min(81, 2 * len(set(fit.cells))):
        raise problem  # few cells, and nearly all different: those are places
    return [
        Found(
            Board(plain_symbols(one.cells), one.layout.shape),
            notes + one.notes,
            one.layout,
            GridText(original, one.layout.shape, one.cells),
            one.extent or (0, len(original)),
        )
        for one in _allowed(fit, stated)
    ]


def _allowed(fit: Fit, stated: Stated) -> list[Fit]:
    if not stated.allows(fit.layout):
        wanted = " of size ".join(str(p) for p in (stated.form or "a board", stated.size) if p)
        raise InputError(f"this is a {fit.layout}, which does not fit the layout {quoted(wanted)}")
    told = partial(replace, axes=stated.axes, order=stated.order)
    return [one._replace(layout=told(one.layout)) for one in (fit, *fit.alternatives)]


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
    return [replace(one, restore=restore) for one in _in_text(text, stated)]


def _in_array(data: Any, stated: Stated) -> tuple[list[Fit], int] | list[Found]:
    """The fits and the number of planes. Lists that are no cells may be the places of pieces."""
    lists = as_lists(data, _MOST_CELLS)
    try:
        fit, planes, order = fit_nested(lists, stated)
        return _allowed(fit, stated._replace(order=order)), planes
    except Question:
        raise
    except InputError as error:
        try:
            found = _in_literal(data, stated)
        except InputError as problem:
            raise problem if stated.axes else error from None
        if not isinstance(found[0].original, PieceText):
            raise
        return found
