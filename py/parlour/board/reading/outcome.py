"""What the steps of reading hand to each other."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.board.grid import Grid
from parlour.board.reading.tokens import Token
from parlour.errors import InputError

Span = tuple[int, int]


class Row(NamedTuple):
    """`words` is how many tokens the row had before a packed one was split, if one was."""

    line: int
    tokens: list[Token]
    words: int = 0


class Fit(NamedTuple):
    """A layout that fits: `rows` hold only its holes, and came from `span` of the rows tried.

    `grid` holds the filler too, if there is any. `alternatives` fit the same cells just as well.
    `extent` is the part of the user's text that the board takes up, if that is not all of it.
    """

    layout: Grid
    rows: Sequence[Row]
    span: range
    notes: tuple[str, ...] = ()
    grid: Sequence[Row] = ()
    alternatives: tuple["Fit", ...] = ()
    extent: Span | None = None

    @property
    def cells(self) -> list[Token]:
        return [symbol for row in self.rows for symbol in row.tokens]


class Miss(NamedTuple):
    """A shape that nearly fits. A `firm` miss ends the search.

    The error with the highest `score` is shown. For a star, that is the share of its rows that
    have the right length; other shapes use the constants below.
    """

    score: float
    error: InputError
    rows: Sequence[Row] = ()
    firm: bool = False


VAGUE = 0.3  # there is a list, or lines of about one length
PLAUSIBLE = 0.55  # there is a rectangle
NEAR = 0.6  # from here up it is a broken star or matrix, which must not pass for a flat list
CERTAIN = 1.0

Outcome = Fit | Miss | None
