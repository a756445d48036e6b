"""A position's own symmetries, its canonical form, and how two positions are related."""

from dataclasses import dataclass
from types import MappingProxyType

from parlour.board.geometry import TRANSFORMS, Shape, Transform
from parlour.board.position import Board
from parlour.board.reading import as_board
from parlour.errors import InputError
from parlour.text import counted, quoted

GROUPS = MappingProxyType(
    {"all": TRANSFORMS, "turns": TRANSFORMS[:6], "mirror": (Transform(), Transform(mirror=True))}
)


def group_named(name: str, shape: Shape | None = None) -> tuple[Transform, ...]:
    """The transforms of one of GROUPS, or those of them that fit a shape."""
    if not isinstance(name, str) or name not in GROUPS:
        raise InputError(f"the group must be all, turns or mirror; found {quoted(str(name))}")
    return tuple(t for t in GROUPS[name] if shape is None or t in shape.symmetries)


def symmetries(board: object) -> tuple[Transform, ...]:
    """The transforms that leave the position as it is. The first is always "no change"."""
    position = as_board(board)
    return tuple(t for t in position.shape.symmetries if position.transform(t) == position)


def describe_symmetries(board: Board) -> str:
    own, images, shape = symmetries(board), len(board.shape.symmetries), board.shape.kind
    if len(own) == 1:
        return f"This position has no symmetry: all {images} images differ."
    if len(own) == images:
        return f"This position has every symmetry of the {shape}: all {images} images are the same."
    names = ", ".join(map(str, own[1:]))
    return f"This position has {images // len(own)} different images. It is unchanged by: {names}."


def canonical(board: object, group: str = "all") -> tuple[Board, Transform]:
    """The image whose symbols sort first, in reading order, and the first transform to give it.

    It knows nothing of seats or turns to move. For a transposition table, use `game_key`.
    """
    position = as_board(board)
    images = ((position.transform(t), t) for t in group_named(group, position.shape))
    return min(images, key=lambda image: image[0].cells)


@dataclass(frozen=True, slots=True)
class Comparison:
    """`transform` takes the first position nearest to the second, and `ties` do as well as it.

    `differences` are the holes of the second position that still differ; none for a match.
    """

    transform: Transform
    differences: tuple[int, ...]
    ties: tuple[Transform, ...]

    def __str__(self) -> str:
        also = f" Equally good: {', '.join(map(str, self.ties))}." if self.ties else ""
        if self.differences:
            holes = counted(len(self.differences), "hole differs", "holes differ")
            return f"No exact match. The nearest is: {self.transform}, after which {holes}.{also}"
        if self.transform == Transform():
            return f"The two positions are the same.{also}"
        return f"To get the second position from the first: {self.transform}.{also}"


def compare(first: object, second: object, group: str = "all") -> Comparison:
    """The transform that takes the first position to the second, or as near to it as any does."""
    a, b = as_board(first, "first"), as_board(second, "second")
    if a.shape != b.shape:
        raise InputError(
            f"the first position has {len(a.cells):,} holes and the second has "
            f"{len(b.cells):,}; only boards of one shape and size can be compared"
        )
    misses = {t: _differences(a.transform(t), b) for t in group_named(group, a.shape)}
    fewest = min(map(len, misses.values()))
    best, *ties = (transform for transform, holes in misses.items() if len(holes) == fewest)
    return Comparison(best, misses[best], tuple(ties))


def _differences(a: Board, b: Board) -> tuple[int, ...]:
    return tuple(hole for hole, symbol in enumerate(a.cells) if symbol != b.cells[hole])
