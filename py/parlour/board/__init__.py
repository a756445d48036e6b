"""Turns and mirrors Chinese-checkers positions and moves, in the form that a program holds them.

>>> print(rotate("a bcde fgh ijkl m".replace(" ", "\\n"), turns=1))
   b
i f c a
 j g d
m k h e
   l
"""

from parlour.board.geometry import DIRECTIONS, TRANSFORMS, Transform, coordinates
from parlour.board.moves import transform_moves
from parlour.board.moves.beside import lines_with_moves
from parlour.board.picture import svg
from parlour.board.position import Board
from parlour.board.presets import opening, random_position
from parlour.board.reading import Layout, Reading, agreed, read, readings
from parlour.board.rows import canonical_lines, transform_lines
from parlour.board.seats import SEATS, game_key, view_from
from parlour.board.symmetry import Comparison, canonical, compare, symmetries
from parlour.board.writing import write

__all__ = [
    "DIRECTIONS",
    "SEATS",
    "TRANSFORMS",
    "Board",
    "Comparison",
    "Layout",
    "Reading",
    "Transform",
    "canonical",
    "canonical_lines",
    "compare",
    "coordinates",
    "game_key",
    "opening",
    "random_position",
    "read",
    "rotate",
    "svg",
    "symmetries",
    "transform_lines",
    "transform_moves",
    "view_from",
    "write",
]


def rotate(
    text: object,
    turns: int = 1,
    *,
    mirror: bool = False,
    format: str = "star",
    layout: str | Layout | None = None,
    encoding: str | None = None,
) -> str:
    """The position turned by `turns` × 60° clockwise, after a left-right mirror if asked.

    `text` and `layout` are as for `read`, and `format` as for `write`. Moves that are in the text
    are turned too, and follow the board unless it is JSON. The result ends with a newline if the
    text does.

    >>> rotate("[1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0]  # turn 9", 3, format="same")
    '[0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1]  # turn 9'
    """
    transform, found = Transform(turns, mirror), readings(text, layout, encoding=encoding)
    if format == "same":
        same: str = agreed(found, lambda one: one.transform(transform)).transform(transform)
        return same
    reading = agreed(found, lambda one: (one.board, one.moves(transform).edits(transform)))
    moves = lines_with_moves(reading.moves(transform), transform) * (format != "json")
    has_newline = bool(reading.original and reading.text().endswith(("\n", "\r")))
    lines = [write(reading.board.transform(transform), format), moves]
    return "\n".join(filter(None, lines)) + "\n" * has_newline
