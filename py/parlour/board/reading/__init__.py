"""Reads a position in whatever form a program holds or prints it, and gives it back in that form.

If several layouts fit and their answers differ, the error is a question.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from parlour.board.arrays import gather
from parlour.board.geometry import Transform, checked_transform, rhombus
from parlour.board.grid import AXES_EXPLAINED, Grid, Stated, grid_named, in_form
from parlour.board.moves.beside import moves_beside, refuse_unturned
from parlour.board.moves.choice import read_moves
from parlour.board.moves.notation import Moves
from parlour.board.moves.spelling import BREAK
from parlour.board.position import Board, likely_empty
from parlour.board.reading.pieces import PieceText
from parlour.board.reading.sources import Found, find, grids_in, is_literal, is_text
from parlour.board.reading.writeback import GridText
from parlour.board.symbols import spliced
from parlour.errors import InputError, Question
from parlour.text import quoted

Data = TypeVar("Data")
Named = str | Grid | None


@dataclass(frozen=True, slots=True, repr=False)
class Layout(Grid):
    """Where each hole of a board is in a program's own list, array or text.

    >>> layout = Layout.of([[1], [0, 0, 0, 0], [2, 0, 0], [0, 0, 0, 0], [0]])
    >>> layout.transform([[1], [0, 0, 0, 0], [2, 0, 0], [0, 0, 0, 0], [0]], Transform(3))
    [[0], [0, 0, 0, 0], [0, 0, 2], [0, 0, 0, 0], [1]]
    """

    @classmethod
    def of(cls, example: object, layout: Named = None) -> "Layout":
        """The layout of one position: text, a path, nested lists, a flat list or an array.

        An array may have planes. If several layouts fit, the InputError lists their names, and one
        of them can be given as `layout`.
        """
        if isinstance(example, Board | Reading):
            return readings(example)[0].layout
        first, *others = dict.fromkeys(grids_in(example, Stated.parse(layout)))
        if others:
            raise _question({grid: str(grid) for grid in (first, *others)})
        return cls.named(first)

    @classmethod
    def rhombus(cls, side: int = 9, diagonal: str = "main") -> "Layout":
        """A square matrix of holes. The players' homes are at the ends of `diagonal`: "main"
        runs from the top left to the bottom right, and "anti" from the top right.

        >>> Layout.rhombus(2).transform([[1, 2], [3, 4]], Transform(mirror=True))
        [[1, 3], [2, 4]]
        """
        if diagonal not in ("main", "anti"):
            raise InputError(f"diagonal must be main or anti; found {quoted(str(diagonal))}")
        return cls.named(in_form(f"rhombus-{diagonal}", rhombus(side).size))

    @classmethod
    def named(cls, name: Named) -> "Layout":
        """A layout without an example, from its name: "doubled", "sheared-left 3", "q,r,s"."""
        grid = grid_named(name)
        return cls(grid.form, grid.shape, grid.rows, grid.cells, grid.axes, grid.order)

    def transform(self, data: Data, transform: Transform, axes: str | None = None) -> Data:
        """A transformed copy of text, nested lists or an array, of the same type, shape and dtype.

        A position is in rows or flattened, and any batch or planes are kept. `axes` names an
        array's axes with a letter each, of which h and w are the board's: "nchw" or "nhwc".
        """
        if axes is not None and not Stated.parse(axes).order:
            raise InputError(f"axes must be such as nchw or nhwc; found {quoted(axes)}")
        sources = self.sources(transform)
        if not (is_text(data) or is_literal(data)):
            try:
                grid = replace(self, order=axes.lower()) if axes else self
                return gather(data, grid, sources)  # type: ignore[no-any-return]
            except InputError as error:
                if not self.axes or isinstance(error, Question):  # or else it may list pieces
                    raise
        return read(data, self).transform(transform)  # type: ignore[no-any-return]


class Reading(Found):
    """A `board`, its `layout`, and `notes`: a sentence for each thing ignored or assumed."""

    layout: Layout

    @property
    def empty(self) -> str:
        """The symbol that seems to mean an empty hole."""
        return likely_empty(self.board)

    @property
    def summary(self) -> str:
        return str(self.original if isinstance(self.original, PieceText) else self.layout)

    def moves(self, transform: Transform, written: str | None = None) -> Moves:
        """These moves as they read on this board, or else those in the text around it."""
        if written is not None:
            return read_moves(written, self.layout, [transform], self.board)
        start, end = self.extent
        around = spliced(self.text(), [(start, end, BREAK * (end - start))]) if end else ""
        return moves_beside(around, self.layout, checked_transform(transform), self.board)

    def transform(self, transform: Transform) -> Any:
        """What was read, in its own type and form, with its pegs moved and any moves turned."""
        if self.data is not None:
            return self.layout.transform(self.data, transform)
        original, moves = self._written(), self.moves(transform)
        edits = [*original.moved(transform), *moves.edits(transform)]
        if transform != Transform():
            refuse_unturned(moves)
        result = spliced(original.text, edits)
        is_plain = all(s.strip(".-").isalnum() or s == "." for s in set(self.board.cells))
        if not is_plain and result != original.text:
            self._check(result, self.board.transform(transform))
        return self.restore(result)

    def rewrite(self, board: Board) -> Any:
        """The text that was read, with another position of the same shape in its holes."""
        if not isinstance(board, Board):
            raise TypeError(f"board must be a Board, not {type(board).__name__}")
        if board.shape != self.board.shape:
            raise InputError(f"a {board.shape} cannot be written as a {self.board.shape}")
        pairs = enumerate(zip(self.board.cells, board.cells, strict=True))
        text = self._written().painted({hole: new for hole, (old, new) in pairs if new != old})
        self._check(text, board)
        return self.restore(text)

    def text(self) -> str:
        """The text that was read."""
        return self._written().text

    def _written(self) -> GridText | PieceText:
        if not self.original:
            raise InputError("this position was not read from text, so it has none")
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


def read(text: object, layout: Named = None, *, encoding: str | None = None) -> Reading:
    """The one position in text, bytes, a path, an open file, nested lists, a dict or an array.

    If several layouts fit and give different positions, the InputError lists their names. Give one
    as `layout`.

    >>> reading = read("board = [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0]")
    >>> reading.board.cells[:3], reading.transform(Transform(3))
    (('1', '0', '0'), 'board = [0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]')
    """
    return agreed(readings(text, layout, encoding=encoding), lambda reading: reading.board)


def readings(
    source: object, layout: Named = None, name: str = "text", encoding: str | None = None
) -> list[Reading]:
    """Every plausible reading: at least one. `name` is the caller's name for the source."""
    stated = Stated.parse(layout)
    if isinstance(source, Reading):
        return [source]
    if isinstance(source, Board):
        rows = in_form("star" if source.shape.kind == "star" else "diamond", source.size)
        return [Reading(source, (), Layout.named(rows.flattened()))]
    found = find(source, stated, name, encoding)
    return [Reading(**vars(replace(one, layout=Layout.named(one.layout)))) for one in found]


def agreed(found: list[Reading], answer: Callable[[Reading], object]) -> Reading:
    """The first reading, if all give the same answer. Otherwise the user has to choose."""
    first, *others = found
    if not others:
        return first
    try:
        is_one_shape = all(other.board.shape == first.board.shape for other in others)
        if is_one_shape and all(answer(other) == answer(first) for other in others):
            return first
    except Question:
        pass  # about the moves, which is easier to answer once the layout is known
    raise _question({reading.layout: reading.summary for reading in found})


def as_board(position: object, name: str = "board") -> Board:
    """A Board as it is, a Reading's, or the one that `read` finds."""
    if isinstance(position, Board):
        return position
    return agreed(readings(position, None, name), lambda reading: reading.board).board


def _question(summaries: dict[Grid, str]) -> Question:
    ways = "two ways" if len(summaries) == 2 else "several ways"
    names = [grid.name for grid in summaries]
    if len({grid.axes for grid in summaries}) > 1:
        problem = f"these pieces can be read in {ways}; which axes do they use? {AXES_EXPLAINED}"
        return Question(problem, about="layout", candidates=names)
    labels = [f"a {words}" for words in summaries.values()]
    problem = f"this can be read in {ways}; which layout is yours?"
    return Question(problem, about="layout", candidates=names, labels=labels)
