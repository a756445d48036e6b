"""Reads a position in whatever form a program holds or prints it.

The strict forms come first, since any character may be a peg, and then lists of `pieces`. Otherwise
each way of splitting the text (`splitters`) is tried against each shape (`star`, `matrix`, `flat`).
What fits is a Layout. If nothing does, the nearest miss is the error, and if several do and their
answers differ, the error is a question.
"""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from parlour.board.arrays import as_lists, filled, is_array, is_nested
from parlour.board.geometry import Transform
from parlour.board.layout import AXES_EXPLAINED, Layout, Stated, in_form
from parlour.board.position import Board, likely_empty
from parlour.board.reading.outcome import Fit
from parlour.board.reading.strict import fit_strict
from parlour.board.reading.tokens import Token, cleaned
from parlour.board.reading.writeback import GridText
from parlour.errors import InputError, Question
from parlour.text import codec_of, content_of, decode, quoted

Answer = TypeVar("Answer")
Named = str | Layout | None

MAX_BYTES = 1 << 20
_MOST_CELLS = 1_000_000
_FEWEST_HOLES = 9 * 9  # of a board that is played on
_FILE_NAME = r"[\w./\\:~-]{1,100}\.(?:txt|jsonl?|[ct]sv)"
_TOO_LARGE = "this is over the limit of 1 MB for one board"


class Original(Protocol):
    """What was read, which knows how to write itself back."""

    def transformed(self, transform: Transform) -> Any: ...

    def painted(self, changes: Mapping[int, str]) -> str: ...

    def spans(self) -> dict[int, tuple[int, int]]: ...


@dataclass(frozen=True, slots=True)
class Reading:
    """A position, its `layout`, and a sentence for each thing that was ignored or assumed."""

    board: Board
    notes: tuple[str, ...] = ()
    layout: Layout = field(default=in_form("star"), compare=False)
    summary: str = field(default="", compare=False, repr=False)
    original: Original | None = field(default=None, compare=False, repr=False)
    restore: Callable[[str], Any] = field(default=str, compare=False, repr=False)

    @property
    def empty(self) -> str:
        """The symbol that seems to mean an empty hole."""
        return likely_empty(self.board)

    def transform(self, transform: Transform) -> Any:
        """What was read, in its own type and form, with the holes' symbols moved."""
        result = self._original().transformed(transform)
        is_plain = all(
            symbol.strip(".-").isalnum() or symbol == "." for symbol in set(self.board.cells)
        )
        if isinstance(result, str) and not is_plain and result != self.text():
            self._check(result, self.board.transform(transform))
        return self.restore(result) if isinstance(result, str) else result

    def rewrite(self, board: Board) -> Any:
        """The text that was read, with another position of the same shape in its holes."""
        if not isinstance(board, Board):
            raise TypeError(f"board must be a Board, not {type(board).__name__}")
        if board.shape != self.board.shape:
            raise InputError(f"a {board.shape} cannot be written as a {self.board.shape}")
        pairs = enumerate(zip(self.board.cells, board.cells, strict=True))
        text = self._original().painted({hole: new for hole, (old, new) in pairs if new != old})
        self._check(text, board)
        return self.restore(text)

    def text(self) -> str:
        """The text that was read."""
        return self._original().painted({})

    def _original(self) -> Original:
        if self.original is None:
            raise InputError("this reading was not made from text or an array")
        return self.original

    def _check(self, text: str, board: Board) -> None:
        """A quote or a long symbol may mean something else in its new place."""
        try:
            is_right = any(one.board == board for one in readings(text, self.layout))
        except InputError:
            is_right = False
        if not is_right:
            raise InputError(
                "written in this text's own form, the symbols would read as another position; "
                "choose a format such as star or json"
            )


class _Array(NamedTuple):
    data: Any
    layout: Layout

    def transformed(self, transform: Transform) -> Any:
        return self.layout.transform(self.data, transform)

    def painted(self, changes: Mapping[int, str]) -> str:
        raise InputError("this position was read from a list or an array, and has no text")

    def spans(self) -> dict[int, tuple[int, int]]:
        return {}


def read(text: object, layout: Named = None) -> Reading:
    """The one position in text, bytes, a path, an open file, nested lists, a dict or an array.

    If several layouts fit and give different positions, the InputError lists their names. Give one
    as `layout`.

    >>> reading = read("board = [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0]")
    >>> reading.board.cells[:3], reading.transform(Transform(3))
    (('1', '0', '0'), 'board = [0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]')
    """
    return agreed(readings(text, layout), lambda reading: reading.board)


def agreed(found: list[Reading], answer: Callable[[Reading], object]) -> Reading:
    """The first reading, if all give the same answer. Otherwise the user has to choose."""
    first, *others = found
    is_one_shape = all(other.board.shape == first.board.shape for other in others)
    if not others or (is_one_shape and all(answer(other) == answer(first) for other in others)):
        return first
    raise _question([reading.layout for reading in found], [one.summary for one in found])


def layout_of(example: object, layout: Named) -> Layout:
    """The one layout that fits. Unlike a reading, an array's may have planes in front."""
    stated = Stated.parse(layout)
    if not is_nested(example) or is_literal(example):
        return agreed(readings(example, layout, "example"), lambda one: one.layout).layout
    found = _grid_or_pieces(lambda: _array_fits(example, stated)[0], example, stated)
    if found[1:]:
        raise _question([one.layout for one in found], [str(one.layout) for one in found])
    return replace(found[0].layout, axes=found[0].layout.axes or stated.axes)


def _question(layouts: list[Layout], summaries: list[str]) -> Question:
    ways = "two ways" if len(layouts) == 2 else "several ways"
    names = [layout.name for layout in layouts]
    if len({layout.axes for layout in layouts}) > 1:
        problem = f"these pieces can be read in {ways}; which axes do they use? {AXES_EXPLAINED}"
        return Question(problem, about="layout", candidates=names)
    listed = "; ".join(f"{name} is a {words}" for name, words in zip(names, summaries, strict=True))
    return Question(f"this can be read in {ways}: {listed}", about="layout", candidates=names)


def readings(source: object, layout: Named = None, name: str = "text") -> list[Reading]:
    """Every plausible reading: at least one. `name` is the caller's name for the source."""
    stated = Stated.parse(layout)
    if isinstance(source, Board | Reading):
        return [source if isinstance(source, Reading) else _board_reading(source)]
    if is_text(source):
        text, restore = _text_of(source, name)
        return [replace(one, restore=restore) for one in _text_readings(text, stated)]
    if is_literal(source):
        return _literal_readings(source, stated)
    if not is_nested(source):
        raise TypeError(
            f"{name} must be text, a path, an open file, a list, a dict or an array, "
            f"not {type(source).__name__}"
        )
    return _grid_or_pieces(lambda: _array_readings(source, stated), source, stated)


def as_board(position: object, name: str = "board") -> Board:
    """A Board as it is, a Reading's, or the one that `read` finds."""
    if isinstance(position, Board):
        return position
    return agreed(readings(position, None, name), lambda reading: reading.board).board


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


def checked_text(text: str | bytes) -> str:
    """Text within the limit, or a file's, decoded."""
    if len(text if isinstance(text, bytes) else text.encode(errors="replace")) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    return text if isinstance(text, str) else decode(text)


def refuse_file_name(source: object) -> None:
    """A string is the text itself, and "positions.txt" would pass for a star of 13 holes."""
    if isinstance(source, str) and re.fullmatch(_FILE_NAME, source):
        raise InputError(f"{quoted(source)} is a file's name; give the file, or a Path to it")


def _text_of(source: object, name: str) -> tuple[str, Callable[[str], Any]]:
    """The text exactly as it was saved, and how to save it so again."""
    if isinstance(source, str | bytes) and len(source) > MAX_BYTES:
        raise InputError(_TOO_LARGE)
    refuse_file_name(source)
    content = content_of(source, name, MAX_BYTES)
    checked_text(content)
    if isinstance(content, str):
        return content, str
    encoding = codec_of(content)
    restore = (
        (lambda text: text.encode(encoding, "surrogateescape"))
        if isinstance(source, bytes)
        else str
    )
    return content.decode(encoding, "surrogateescape"), restore


def _text_readings(original: str, stated: Stated) -> list[Reading]:
    text = cleaned(original)
    if not text.strip():
        raise InputError("there is no board here; the usual star has 17 rows and 121 symbols")
    notes = ("Ignored the terminal colours: only the symbols are read.",) * ("\x1b[" in original)
    fit = fit_strict(text)
    if fit and stated.allows(fit.layout):
        return [_reading(fit, fit.cells, notes, stated, original)]
    # Most input is strict, and never needs these.
    from parlour.board.reading.checks import plain_symbols
    from parlour.board.reading.search import search

    problem = None
    try:
        if listed := _piece_readings(text, original, stated):
            return listed
    except InputError as error:
        if not stated.axes:
            raise
        problem = error  # unless the axes are those of the moves, and this is a whole board
    try:
        fits = _allowed(search(text, stated), stated)
    except InputError as error:
        raise problem or error from None
    if problem and len(fits[0].cells) < _FEWEST_HOLES:
        raise problem
    return [_reading(fit, plain_symbols(fit.cells), notes, stated, original) for fit in fits]


def _reading(fit: Fit, symbols: Any, notes: tuple[str, ...], stated: Stated, text: str) -> Reading:
    layout = replace(fit.layout, axes=stated.axes)
    original = GridText(text, layout.shape, fit.cells)
    return Reading(Board(symbols, layout.shape), notes + fit.notes, layout, str(layout), original)


def _allowed(fit: Fit, stated: Stated) -> list[Fit]:
    if not stated.allows(fit.layout):
        wanted = " of size ".join(
            str(part) for part in (stated.form or "a board", stated.size) if part
        )
        raise InputError(f"this is a {fit.layout}, which does not fit the layout {quoted(wanted)}")
    return [fit, *fit.alternatives]


def _piece_readings(text: Token, original: str, stated: Stated) -> list[Reading]:
    from parlour.board.reading.pieces import piece_lists

    return [
        Reading(found.board, (f"Read a {found}.",), found.layout, str(found), found)
        for found in piece_lists(text, original, stated)
    ]


def _board_reading(board: Board) -> Reading:
    layout = in_form("star" if board.shape.kind == "star" else "diamond", board.size).flattened()
    return Reading(board, (), layout, str(layout))


def _literal_readings(data: Any, stated: Stated) -> list[Reading]:
    from ast import literal_eval

    def restore(text: str) -> Any:
        value = literal_eval(text)
        if not is_array(data):
            return value
        with suppress(OverflowError):
            if (copy := filled(data, value)).tolist() == value:
                return copy
        raise InputError("the pieces' new places do not fit the array's dtype")

    plain = data.tolist() if is_array(data) else dict(data) if isinstance(data, dict) else data
    text = checked_text(repr(plain))
    try:
        literal_eval(text)
    except (ValueError, SyntaxError, RecursionError):
        raise InputError("a list of pieces may hold only plain numbers and strings") from None
    return [replace(one, restore=restore) for one in _text_readings(text, stated)]


def _grid_or_pieces(
    as_grid: Callable[[], list[Answer]], data: Any, stated: Stated
) -> list[Answer] | list[Reading]:
    """Lists that are no board's cells may be its pieces' places."""
    from parlour.board.reading.pieces import PieceText

    try:
        return as_grid()
    except InputError as error:
        as_lists(data, _MOST_CELLS)  # within the limits
        try:
            found = _literal_readings(data, stated)
        except InputError as problem:
            raise problem if stated.axes else error from None
        if not isinstance(found[0].original, PieceText):
            raise
        return found


def _array_readings(data: Any, stated: Stated) -> list[Reading]:
    fits, planes = _array_fits(data, stated)
    if planes > 1:
        raise InputError(
            f"this holds {planes:,} planes or positions; give one, or transform them all with "
            "Layout.of(example).transform"
        )
    found = [_reading(fit, fit.cells, (), stated, "") for fit in fits]
    return [replace(one, original=_Array(data, one.layout)) for one in found]


def _array_fits(data: Any, stated: Stated) -> tuple[list[Fit], int]:
    from parlour.board.reading.nested import fit_nested

    fit, planes = fit_nested(as_lists(data, _MOST_CELLS), stated)
    return _allowed(fit, stated), planes
