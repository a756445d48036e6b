"""The star and its twelve symmetries. Knows nothing of text or pixels.

A *hole* is a point (x, y, z) with x + y + z = 0. The centre is (0, 0, 0), y counts rows downward,
and x grows to the right along a row. A star's *size* is the number of rows in one of its points:
4 for the usual board. Holes are numbered from 0 in reading order.
"""

from dataclasses import dataclass
from functools import cache
from math import isqrt
from types import MappingProxyType

from parlour.errors import InputError
from parlour.text import quoted, whole_number

Cube = tuple[int, int, int]
Table = tuple[int, ...]

USUAL_SIZE = 4
MAX_SIZE = 30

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


def checked_size(size: object) -> int:
    return whole_number(size, "size", 1, MAX_SIZE)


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


def coordinates(size: int = USUAL_SIZE) -> tuple[Cube, ...]:
    """Every hole's (x, y, z), in reading order."""
    return _holes(checked_size(size))


@cache
def _holes(size: int) -> tuple[Cube, ...]:
    """The star is two triangles, one pointing down and one pointing up."""
    span = range(-2 * size, 2 * size + 1)
    points = ((x, y, -x - y) for y in span for x in span)
    return tuple(point for point in points if min(point) >= -size or max(point) <= size)


@dataclass(frozen=True, slots=True)
class Transform:
    """A left-right mirror if `mirror`, and then `turns` × 60° clockwise. Any integer will do."""

    turns: int = 0
    mirror: bool = False

    def __post_init__(self) -> None:
        if not hasattr(self.turns, "__index__"):
            raise InputError(f"turns must be a whole number; found {quoted(str(self.turns))}")
        object.__setattr__(self, "turns", self.turns.__index__() % 6)
        object.__setattr__(self, "mirror", bool(self.mirror))

    def __call__(self, point: Cube) -> Cube:
        """Where a hole, or a step between two holes, goes."""
        x, y, z = point[::-1] if self.mirror else point
        for _ in range(self.turns):
            x, y, z = -y, -z, -x
        return x, y, z

    def __str__(self) -> str:
        if self.mirror:
            return _MIRRORS[self.turns]
        return f"turn {60 * self.turns}° clockwise" if self.turns else "no change"

    def then(self, other: "Transform") -> "Transform":
        """This transform followed by the other. A mirror reverses the turns made before it."""
        turns = other.turns + (-self.turns if other.mirror else self.turns)
        return Transform(turns, self.mirror != other.mirror)

    def inverse(self) -> "Transform":
        return self if self.mirror else Transform(-self.turns)

    def destinations(self, size: int = USUAL_SIZE) -> Table:
        """The peg in hole `i` goes to hole `destinations[i]`. Use this for moves."""
        return _destinations(self, checked_size(size))

    def sources(self, size: int = USUAL_SIZE) -> Table:
        """`new[i] = old[sources[i]]`. Use this for positions."""
        return self.inverse().destinations(size)

    def directions(self) -> Table:
        """A step in direction `d` becomes one in `directions[d]`, numbered as in DIRECTIONS."""
        steps = list(DIRECTIONS.values())
        return tuple(steps.index(self(step)) for step in steps)


TRANSFORMS = tuple(Transform(turns, mirror) for mirror in (False, True) for turns in range(6))


@cache
def _destinations(transform: Transform, size: int) -> Table:
    index = {hole: i for i, hole in enumerate(_holes(size))}
    return tuple(index[transform(hole)] for hole in index)
