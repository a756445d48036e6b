"""Every symmetry of the Chinese-checkers star.

>>> print(rotate("a bcde fgh ijkl m".replace(" ", "\\n"), turns=1))
   b
i f c a
 j g d
m k h e
   l
"""

from parlour.board.geometry import DIRECTIONS, TRANSFORMS, Transform, coordinates
from parlour.board.picture import svg
from parlour.board.position import Board
from parlour.board.presets import opening, random_position
from parlour.board.reading import Reading, read
from parlour.board.seats import SEATS, view_from
from parlour.board.stream import canonical_lines, transform_lines
from parlour.board.symmetry import Comparison, canonical, compare, symmetries
from parlour.board.writing import write
from parlour.text import plain_newlines

__all__ = [
    "DIRECTIONS",
    "SEATS",
    "TRANSFORMS",
    "Board",
    "Comparison",
    "Reading",
    "Transform",
    "canonical",
    "canonical_lines",
    "compare",
    "coordinates",
    "opening",
    "random_position",
    "read",
    "rotate",
    "svg",
    "symmetries",
    "transform_lines",
    "view_from",
    "write",
]


def rotate(text: str, turns: int = 1, *, mirror: bool = False) -> str:
    """The star turned by `turns` × 60° clockwise, after a left-right mirror if asked.

    The result ends with a newline if the text does.
    """
    turned = write(read(text).board.transform(Transform(turns, mirror)))
    return turned + "\n" if plain_newlines(text[-1:]) == "\n" else turned
