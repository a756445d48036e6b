"""A position's own symmetries, its canonical form, and how two positions are related."""

from dataclasses import dataclass
from types import MappingProxyType

from parlour.board.geometry import TRANSFORMS, Transform
from parlour.board.position import Board
from parlour.errors import InputError
from parlour.text import counted, quoted

GROUPS = MappingProxyType(
    {"all": TRANSFORMS, "turns": TRANSFORMS[:6], "mirror": (Transform(), Transform(mirror=True))}
)


def group_named(name: str) -> tuple[Transform, ...]:
    if name not in GROUPS:
        raise InputError(f"the group must be all, turns or mirror; found {quoted(str(name))}")
    return GROUPS[name]


def symmetries(board: Board) -> tuple[Transform, ...]:
    """The transforms that leave the position as it is. The first is always "no change"."""
    return tuple(transform for transform in TRANSFORMS if board.transform(transform) == board)


def describe_symmetries(board: Board) -> str:
    own = symmetries(board)
    if len(own) == 1:
        return "This position has no symmetry: all 12 images differ."
    if len(own) == len(TRANSFORMS):
        return "This position has every symmetry of the star: all 12 images are the same."
    names = ", ".join(map(str, own[1:]))
    return f"This position has {12 // len(own)} different images. It is unchanged by: {names}."


def canonical(board: Board, group: str = "all") -> tuple[Board, Transform]:
    """The image whose symbols sort first, in reading order, and the first transform to give it."""
    images = ((board.transform(transform), transform) for transform in group_named(group))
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


def compare(first: Board, second: Board, group: str = "all") -> Comparison:
    if first.size != second.size:
        raise InputError(
            f"the first position has {len(first.cells):,} holes and the second has "
            f"{len(second.cells):,}; only stars of one size can be compared"
        )
    misses = {t: _differences(first.transform(t), second) for t in group_named(group)}
    fewest = min(map(len, misses.values()))
    best, *ties = (transform for transform, holes in misses.items() if len(holes) == fewest)
    return Comparison(best, misses[best], tuple(ties))


def _differences(a: Board, b: Board) -> tuple[int, ...]:
    return tuple(hole for hole, symbol in enumerate(a.cells) if symbol != b.cells[hole])
