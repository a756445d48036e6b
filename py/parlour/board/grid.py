"""Where the holes are in somebody's text, list or array.

A *grid* has rows of *cells*, which are counted from 0 as if the rows were joined. Some cells are
holes and the rest are filler. A *form* is a named way to put a board's holes in cells.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple, Self, TypeVar

from parlour.board.geometry import (
    USUAL_SIZE,
    Shape,
    Table,
    Transform,
    combined,
    inverted,
    paired,
    rhombus,
    star,
)
from parlour.errors import InputError
from parlour.text import quoted

Data = TypeVar("Data")


class Form(NamedTuple):
    """`place` gives a hole's (row, column), from any origin. It is told the hole's cube
    coordinates, and the number of holes in its row. Without one, there is no filler."""

    words: str
    place: Callable[[int, int, int, int], tuple[int, int]] | None = None
    is_rhombus: bool = False


TRANSPOSED = "doubled-transposed"
FORMS = {
    "star": Form("the holes in reading order"),
    "doubled": Form("a hole in every other column", lambda q, r, s, n: (r, q - s)),
    TRANSPOSED: Form("a hole in every other row, indexed [x][y]", lambda q, r, s, n: (q - s, r)),
    "sheared-right": Form("lower rows sheared to the right", lambda q, r, s, n: (r, -s)),
    "sheared-left": Form("lower rows sheared to the left", lambda q, r, s, n: (r, q)),
    "offset-left": Form(
        "even-length rows set half a hole left", lambda q, r, s, n: (r, (q - s) // 2)
    ),
    "offset-right": Form(
        "even-length rows set half a hole right", lambda q, r, s, n: (r, (q - s + 1) // 2)
    ),
    "flush-left": Form("rows set flush left", lambda q, r, s, n: (r, (q - s + n) // 2)),
    "flush-right": Form("rows set flush right", lambda q, r, s, n: (r, (q - s - n) // 2)),
    "rhombus-main": Form(
        "homes at the top left and bottom right", lambda q, r, s, n: (-q, -s), is_rhombus=True
    ),
    "rhombus-anti": Form(
        "homes at the top right and bottom left", lambda q, r, s, n: (-s, q), is_rhombus=True
    ),
    "diamond": Form("the holes in reading order", is_rhombus=True),
}
PADDED = "padded"  # a star among filler in any other way; only an example can say where

AXIS = r"(-?)(q|r|s|row|col|doubled|hole|cell)([+-][0-9]{1,3})?"
ORDER = "[a-z]{0,6}hw[a-z]{0,6}"  # an array's axes: h and w are the board's, as in nhwc
AXES_EXPLAINED = "Here q grows to the right, r counts rows down, s is -q-r, and +1 counts from 1"


class Stated(NamedTuple):
    """What a user has said about a layout. Each part may be left out."""

    form: str = ""
    axes: str = ""
    size: int = 0
    order: str = ""

    @classmethod
    def parse(cls, layout: object) -> "Stated":
        """From a layout, or from words such as `doubled hwc` or `sheared-left row,col 5`."""
        if isinstance(layout, Grid):
            return cls(layout.form, layout.axes, layout.shape.size, layout.order)
        if not isinstance(layout, str | None):
            raise TypeError(f"layout must be a Layout or its name, not {type(layout).__name__}")
        stated = cls()
        for word in (layout or "").lower().replace(", ", ",").split():
            if (word in FORMS or word == PADDED) and not stated.form:
                stated = stated._replace(form=word)
            elif re.fullmatch(f"{AXIS}(,{AXIS}){{0,2}}", word) and not stated.axes:
                stated = stated._replace(axes=word)
            elif re.fullmatch("[1-9][0-9]?", word) and not stated.size:
                stated = stated._replace(size=int(word))
            elif re.fullmatch(ORDER, word) and not stated.order:
                stated = stated._replace(order=word)
            else:
                raise InputError(
                    f"{quoted(word)} is not a layout; give one of {', '.join(FORMS)}, "
                    "axes such as q,r,s or row,col, or an array's axes such as hwc"
                )
        return stated

    def allows(self, layout: "Grid") -> bool:
        return self.form in ("", layout.form) and self.size in (0, layout.shape.size)


@dataclass(frozen=True, slots=True, repr=False)
class Grid:
    """Where each hole of a board is in a program's own list, array or text.

    `rows` are the lengths of its rows, of which a flat list has one. `cells` holds the cell of
    each hole, in reading order. `axes` says what the numbers of a move or a listed piece mean, and
    `order` names the axes of an array.
    """

    form: str
    shape: Shape
    rows: Table
    cells: Table
    axes: str = ""
    order: str = ""

    @property
    def name(self) -> str:
        """What to give as `layout`, or `--layout`, to get this reading."""
        words = ["" if self.axes and self.form == "star" else self.form, self.axes]
        return " ".join(filter(None, [*words, self.order]))

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        """The transforms that fit: 12 for a star and 4 for a rhombus."""
        return self.shape.symmetries

    def sources(self, transform: Transform) -> Table:
        """`new[i] = old[sources[i]]`, over all the flattened cells. Filler stays where it is."""
        self.shape.destinations(transform)  # checks it, before it is used as a key
        return _sources(self, transform)

    def destinations(self, transform: Transform) -> Table:
        """Where each hole goes, with holes numbered in this layout's order and filler skipped."""
        numbers, table = self.hole_numbers(), self.shape.destinations(transform)
        return tuple(numbers[table[hole]] for hole in inverted(numbers))

    def steps(self, transform: Transform, directions: Iterable[str] | None = None) -> Table:
        """Where each action `hole * 6 + direction` goes, with holes as in `destinations`."""
        return combined(self.destinations(transform), transform.directions(directions))

    def pairs(self, transform: Transform) -> Table:
        """Where each action `from * holes + to` goes, with holes as in `destinations`."""
        return paired(self.destinations(transform))

    def hole_numbers(self) -> Table:
        """For each hole in reading order, its place among the holes as they are laid out."""
        return inverted(inverted(self.cells))

    def flattened(self) -> Self:
        """The same cells as one flat list."""
        return replace(self, rows=(sum(self.rows),))

    def __str__(self) -> str:
        words = FORMS[self.form].words if self.form in FORMS else "filler around the star"
        kind = "rhombus" if self.shape.kind == "rhombus" else "matrix"
        if len(self.rows) == 1:
            whole = self if self.form == PADDED else in_form(self.form, self.shape.size)
            if whole.rows != self.rows and len(set(whole.rows)) == 1:
                return f"{whole}, flattened"
            return f"flat list of {self.rows[0]:,} with {words}"
        if len(set(self.rows)) == 1:
            is_usual = kind == "rhombus" or self.shape.size == USUAL_SIZE
            grid = f"{len(self.rows)}×{self.rows[0]} {kind} with {words}"
            return grid if is_usual else f"{self.shape} in a {grid}"
        return f"{self.shape}, in {len(self.rows)} rows"

    def __repr__(self) -> str:
        return f"<Layout {self.name}: {self}>"


@cache
def in_form(form: str, size: int = 0) -> Grid:
    """The layout of a board of this size, or else of the usual one, in one of FORMS."""
    _, place, is_rhombus = FORMS[form]
    shape = rhombus(size or 2 * USUAL_SIZE + 1) if is_rhombus else star(size or USUAL_SIZE)
    lengths = shape.row_lengths
    if place is None:
        return Grid(form, shape, lengths, tuple(range(sum(lengths))))
    # A star of odd size has its widest rows at an odd distance from the middle.
    shift = shape.size % 2 * (not is_rhombus)
    widths = (n for n in lengths for _ in range(n))
    holes = zip(shape.holes, widths, strict=True)
    ys, xs = zip(*(place(q, r, s - shift, n) for (q, r, s), n in holes), strict=True)
    top, left = min(ys), min(xs)
    height, width = max(ys) - top + 1, max(xs) - left + 1
    cells = tuple((y - top) * width + x - left for y, x in zip(ys, xs, strict=True))
    return Grid(form, shape, (width,) * height, cells)


def grid_named(name: object) -> Grid:
    """A grid as it is, or the one that some words state. The default is the usual star."""
    if isinstance(name, Grid):
        return name
    form, axes, size, order = Stated.parse(name)
    if form == PADDED:
        raise InputError("a padded layout needs an example; use Layout.of")
    return replace(in_form(form or "star", size), axes=axes, order=order)


@lru_cache(maxsize=32)
def places(grid: Grid, axes: str) -> tuple[Table, ...]:
    """Each hole's numbers under these axes, in reading order.

    The axes are `q,r,s` (the cube coordinates), `row,col` (in the grid), `doubled` (the column in a
    centred print-out), `hole` (its number) or `cell` (its index among all the cells). Each may have
    a sign and an offset, as in `q,-r+1`.
    """
    q, r, s = zip(*grid.shape.holes, strict=True)
    is_flattened = len(grid.rows) == 1 and grid.form != PADDED  # which counts as its form's rows
    rows = in_form(grid.form, grid.shape.size).rows if is_flattened else grid.rows
    every = [(y, x) for y, length in enumerate(rows) for x in range(length)]
    row, col = zip(*(every[cell] for cell in grid.cells), strict=True)
    left = min(map(sub, q, s))
    doubled = tuple(across - left for across in map(sub, q, s))
    values = {"q": q, "r": r, "s": s, "row": row, "col": col, "doubled": doubled}
    values |= {"hole": grid.hole_numbers(), "cell": grid.cells}
    columns = [
        [(-n if sign else n) + int(offset or 0) for n in values[name]]
        for sign, name, offset in re.findall(f"{AXIS}(?:,|$)", axes)
    ]
    found = tuple(zip(*columns, strict=True))
    if len(set(found)) < len(q):
        raise InputError(f"the axes {axes} do not tell all holes apart; try q,r or row,col")
    return found


@lru_cache(maxsize=32)
def holes_at(grid: Grid, axes: str) -> Mapping[Table, int]:
    return {place: hole for hole, place in enumerate(places(grid, axes))}


def in_rows(cells: list[Data], lengths: Table) -> list[list[Data]]:
    return [cells[end - n : end] for n, end in zip(lengths, accumulate(lengths), strict=True)]


@lru_cache(maxsize=64)
def _sources(layout: Grid, transform: Transform) -> Table:
    table = list(range(sum(layout.rows)))
    for cell, hole in zip(layout.cells, layout.shape.sources(transform), strict=True):
        table[cell] = layout.cells[hole]
    return tuple(table)
