"""The star, the rhombus and their symmetries. Knows nothing of text or pixels.

A *hole* is a point (x, y, z) with x + y + z = 0. The centre is (0, 0, 0), y counts rows downward,
and x grows to the right along a row. A star's *size* is the number of rows in one of its points:
4 for the usual board. A rhombus stands on a sharp corner, and its size is its side. Holes are
numbered from 0 in reading order.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import isqrt
from operator import index
from types import MappingProxyType
from typing import Literal, NamedTuple

from parlour.errors import InputError
from parlour.text import quoted, whole_number

Cube = tuple[int, int, int]
Table = tuple[int, ...]

USUAL_SIZE = 4
MAX_SIZE = 30
MAX_PAIRED_HOLES = 1_261  # a star of size 14, whose table of pairs has 1.6 million entries

DIRECTIONS = MappingProxyType(
    {
        "E": (1, 0, -1),
        "SE": (0, 1, -1),
        "SW": (-1, 1, 0),
        "W": (-1, 0, 1),
        "NW": (0, -1, 1),
        "NE": (1, -1, 0),
    }
)

# Each turn after the mirror swings its axis by 30° clockwise.
_MIRRORS = (
    "mirror left to right",
    "mirror in the 1–7 o'clock line",
    "mirror in the 2–8 o'clock line",
    "mirror top to bottom",
    "mirror in the 4–10 o'clock line",
    "mirror in the 5–11 o'clock line",
)


@dataclass(frozen=True, slots=True)
class Transform:
    """A left-right mirror if `mirror`, and then `turns` × 60° clockwise. Any integer will do."""

    turns: int = 0
    mirror: bool = False

    def __post_init__(self) -> None:
        try:
            object.__setattr__(self, "turns", index(self.turns) % 6)
        except TypeError:
            found = quoted(str(self.turns))
            raise InputError(f"turns must be a whole number; found {found}") from None
        object.__setattr__(self, "mirror", bool(self.mirror))

    def __call__(self, point: Cube) -> Cube:
        """Where a hole, or a step between two holes, goes. Both are in cube coordinates."""
        try:
            x, y, z = point[::-1] if self.mirror else point
            for _ in range(self.turns):
                x, y, z = -y, -z, -x
        except (TypeError, ValueError, LookupError):
            raise TypeError("point must be three numbers, (x, y, z)") from None
        return x, y, z

    def __str__(self) -> str:
        if self.mirror:
            return _MIRRORS[self.turns]
        return f"turn {60 * self.turns}° clockwise" if self.turns else "no change"

    def then(self, other: "Transform") -> "Transform":
        """This transform followed by the other. A mirror reverses the turns made before it."""
        other = checked_transform(other, "other")
        turns = other.turns + (-self.turns if other.mirror else self.turns)
        return Transform(turns, self.mirror != other.mirror)

    def inverse(self) -> "Transform":
        """The transform that undoes this one."""
        return self if self.mirror else Transform(-self.turns)

    def destinations(self, size: int = USUAL_SIZE) -> Table:
        """The peg in hole `i` goes to hole `destinations[i]`. Use this for moves."""
        return star(size).destinations(self)

    def sources(self, size: int = USUAL_SIZE) -> Table:
        """`new[i] = old[sources[i]]`. Use this for positions."""
        return star(size).sources(self)

    def directions(self, directions: Iterable[str] | None = None) -> Table:
        """A step in direction `d` becomes one in direction `table[d]`.

        Directions are numbered as `directions` names them, or else as in DIRECTIONS.
        """
        steps = [DIRECTIONS[name] for name in checked_directions(directions)]
        return tuple(steps.index(self(step)) for step in steps)

    def steps(self, size: int = USUAL_SIZE, directions: Iterable[str] | None = None) -> Table:
        """Where each action `hole * 6 + direction` goes, with your own order of directions.

        >>> Transform(mirror=True).steps(4, ["NW", "NE", "W", "E", "SW", "SE"])[:6]
        (1, 0, 3, 2, 5, 4)
        """
        return combined(self.destinations(size), self.directions(directions))

    def pairs(self, size: int = USUAL_SIZE) -> Table:
        """Where each action `from * holes + to` goes.

        >>> divmod(Transform(3).pairs()[3 * 121 + 14], 121)
        (117, 106)
        """
        return paired(self.destinations(size))


TRANSFORMS = tuple(Transform(turns, mirror) for mirror in (False, True) for turns in range(6))


class Shape(NamedTuple):
    """Which holes a board has."""

    kind: Literal["star", "rhombus"]
    size: int

    def __str__(self) -> str:
        if self.kind == "rhombus":
            return f"{self.size}×{self.size} rhombus"
        return f"star of {hole_count(self.size):,} holes"

    @property
    def row_lengths(self) -> Table:
        if self.kind == "star":
            return row_lengths(self.size)
        return (*range(1, self.size), *range(self.size, 0, -1))

    @property
    def holes(self) -> tuple[Cube, ...]:
        return _holes(self)

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        return TRANSFORMS if self.kind == "star" else TRANSFORMS[::3]

    def destinations(self, transform: Transform) -> Table:
        if checked_transform(transform) not in self.symmetries:
            raise InputError(
                f"a {self} does not fit onto itself after the {transform}; "
                "it allows 0 or 3 turns, with or without the mirror"
            )
        return _destinations(self, transform)

    def sources(self, transform: Transform) -> Table:
        return inverted(self.destinations(transform))


def star(size: object = USUAL_SIZE) -> Shape:
    return Shape("star", checked_size(size))


def rhombus(side: object) -> Shape:
    return Shape("rhombus", whole_number(side, "side", 2, MAX_SIZE))


def coordinates(size: int = USUAL_SIZE) -> tuple[Cube, ...]:
    """Every hole's (x, y, z) in a star of this size, in reading order."""
    return star(size).holes


def hole_count(size: int) -> int:
    return 6 * size * (size + 1) + 1


def size_with(holes: int) -> int | None:
    """The size of the star that has this many holes, if there is one."""
    size = isqrt(holes // 6)
    return size if 1 <= size <= MAX_SIZE and hole_count(size) == holes else None


@cache
def row_lengths(size: int) -> Table:
    top = (*range(1, size + 1), *range(3 * size + 1, 2 * size + 1, -1))
    return (*top, 2 * size + 1, *reversed(top))


@cache
def _holes(shape: Shape) -> tuple[Cube, ...]:
    """Each row is centred. A rhombus with an even side has its centre between two holes."""
    rows = enumerate(shape.row_lengths, -(len(shape.row_lengths) // 2))
    starts = ((y, (1 - length - y) // 2, length) for y, length in rows)
    return tuple((x, y, -x - y) for y, start, n in starts for x in range(start, start + n))


@cache
def _destinations(shape: Shape, transform: Transform) -> Table:
    """The image has the same outline, so a hole's new number is its place in reading order."""
    images = [(y, x) for x, y, _ in map(transform, shape.holes)]
    return inverted(sorted(range(len(images)), key=images.__getitem__))


def inverted(table: Iterable[int]) -> Table:
    """For each value, from the least, its index. Of a permutation, that is the inverse."""
    values = list(table)
    return tuple(sorted(range(len(values)), key=values.__getitem__))


def combined(major: Table, minor: Table) -> Table:
    """Where each number `i * len(minor) + j` goes, if `i` and `j` each go by their own table."""
    return tuple(i * len(minor) + j for i in major for j in minor)


def paired(holes: Table) -> Table:
    if len(holes) > MAX_PAIRED_HOLES:
        raise InputError(f"a table of pairs may have up to {MAX_PAIRED_HOLES:,} holes")
    return combined(holes, holes)


def checked_size(size: object) -> int:
    return whole_number(size, "size", 1, MAX_SIZE)


def checked_transform(transform: object, name: str = "transform") -> Transform:
    if not isinstance(transform, Transform):
        found = type(transform).__name__
        raise TypeError(f"{name} must be a Transform, such as Transform(turns=1), not {found}")
    return transform


def checked_directions(directions: Iterable[str] | None) -> list[str]:
    """The six names in the caller's order, from a list of them or from one string."""
    if directions is None:
        return list(DIRECTIONS)
    if isinstance(directions, str):
        directions = directions.replace(",", " ").split()
    if not isinstance(directions, Iterable):
        raise TypeError(f"directions must be a list of names, not {type(directions).__name__}")
    names = [str(name).upper() for name in directions]
    if sorted(names) != sorted(DIRECTIONS):
        raise InputError(
            f"directions must name each of {', '.join(DIRECTIONS)} once, in your program's "
            f"order; found {quoted(' '.join(names))}"
        )
    return names
