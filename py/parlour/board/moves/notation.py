"""The holes and moves that some numbers make, once it is said which axes they stand for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parlour.board.geometry import Shape, Table, Transform
from parlour.board.grid import Grid, holes_at, places
from parlour.board.moves.spelling import APART, JOINED, LISTED, Number
from parlour.board.symbols import Edit, spliced
from parlour.errors import InputError
from parlour.text import counted

LETTERS = 26
AS_BRACKETED = ""  # in place of axes: each bracket's length tells its own
PRINTED = "row,doubled"
_WORDS = {
    PRINTED: "row and column of the centred print-out",
    "hole": "hole numbers",
    "q,r,s": "cube coordinates",
    "row,col": "row and column",
    "col,row": "column and row",
    "row+1,col+1": "row and column, from 1",
}


class Place(NamedTuple):
    """One hole as it is written. `hole` counts in reading order, and is -1 off the board."""

    hole: int
    axes: str
    numbers: Sequence[Number]
    gap: int
    is_bracketed: bool


@dataclass(frozen=True, slots=True)
class Moves:
    """One reading of some text: `chains` has each move's holes, and `kept` the other numbers."""

    text: str
    grid: Grid
    chains: Sequence[Sequence[Place]] = ()
    kept: Sequence[Number] = ()

    def __str__(self) -> str:
        kept = ", ".join(str(number.value) for number in self.kept[:3])
        what = counted(len(self.chains), "hole" if self.is_one_hole else "move")
        return f"{what}, as {self.words}" + (f", and left {kept} as written" if kept else "")

    @property
    def places(self) -> list[Place]:
        return [place for chain in self.chains for place in chain]

    @property
    def axes(self) -> str:
        first, *others = {place.axes for place in self.places} or {AS_BRACKETED}
        return AS_BRACKETED if others else first

    @property
    def words(self) -> str:
        names = dict.fromkeys(place.axes for place in self.places)
        lettered = re.fullmatch(r"(col),(-?)row\+[0-9]+|row,col\+1", self.axes)
        if lettered and self.chains[0][0].numbers[0].is_letter:
            side = "bottom" if lettered[2] else "top"
            column = f"a letter for the column, and the row from the {side}"
            return column if lettered[1] else "a letter for the row, and the place in it"
        return " and ".join(_WORDS.get(name, name) for name in names)

    @property
    def paths(self) -> list[list[int]]:
        return [[place.hole for place in chain] for chain in self.chains]

    @property
    def is_one_hole(self) -> bool:
        return len(self.chains) == 1 == len(self.chains[0])

    @property
    def is_on_board(self) -> bool:
        return all(place.hole >= 0 for place in self.places)

    @property
    def is_joined(self) -> bool:
        """Whether dashes or arrows alone say which holes make each move."""
        later = [place for chain in self.chains for place in chain[1:]]
        is_sure = all(place.gap == JOINED and not place.numbers[0].may_join for place in later)
        return is_sure and all(chain[1:] for chain in self.chains)

    @property
    def is_possible(self) -> bool:
        """Whether every hole is part of a move that a peg could make."""
        shape = self.grid.shape
        return all(p[1:] and all(can_go(shape, *hop) for hop in pairwise(p)) for p in self.paths)

    def edits(self, transform: Transform) -> list[Edit]:
        goes, edits = self.grid.shape.destinations(transform), []
        for hole, axes, numbers, _, _ in self.places:
            for number, new in zip(numbers, places(self.grid, axes)[goes[hole]], strict=True):
                spelt = str(new)
                if number.is_letter:
                    spelt = chr(
                        ord(self.text[number.start]) - number.value + new - _least(self.grid, axes)
                    )
                edits.append((number.start, number.end, spelt))
        return edits

    def transformed(self, transform: Transform) -> str:
        return spliced(self.text, self.edits(transform))

    def effect(self, transform: Transform) -> dict[Table, Table]:
        """What the numbers of every hole would become. Other axes may well give the same."""
        spelt = places(self.grid, self.axes or "hole")
        goes = self.grid.shape.destinations(transform)
        return {place: spelt[hole] for place, hole in zip(spelt, goes, strict=True)}


def can_go(shape: Shape, start: int, end: int) -> bool:
    """A step to a neighbour, or any number of jumps, each of which goes an even distance."""
    steps = [a - b for a, b in zip(shape.holes[start], shape.holes[end], strict=True)]
    is_near = max(map(abs, steps)) == 1 or not any(step % 2 for step in steps)
    return is_near and start != end and min(start, end) >= 0


def chained(numbers: Sequence[Number], grid: Grid, axes: str) -> list[list[Place]] | None:
    """The moves under these axes, or None if the numbers cannot be cut to their length.

    Two holes are in one move if no gap next to theirs is narrower, and they are joined or a peg
    could go from one to the other.
    """
    if axes and min(map(min, places(grid, axes))) >= 0:
        numbers = [
            n._replace(value=-n.value, start=n.start + 1, gap=JOINED) if n.may_join and i else n
            for i, n in enumerate(numbers)
        ]
    found = list(_places(numbers, grid, axes))
    if sum(len(place.numbers) for place in found) < len(numbers):
        return None
    gaps = [APART, *(place.gap for place in found[1:]), APART]
    chains = [found[:1]]
    for i, (before, place) in enumerate(pairwise(found), 1):
        is_narrowest = place.gap <= min(gaps[i - 1], gaps[i + 1])
        if place.gap != JOINED and not (
            is_narrowest and can_go(grid.shape, before.hole, place.hole)
        ):
            chains.append([])
        chains[-1].append(place)
    return chains


def _places(numbers: Sequence[Number], grid: Grid, axes: str) -> Iterator[Place]:
    """Up to the first that is broken by a bracket, a dash or a word."""
    has_letters, at = any(number.is_letter for number in numbers), 0
    while at < len(numbers):
        first, inside = numbers[at], _bracketed(numbers, at)
        own = axes or {2: "row,col", 3: "q,r,s"}.get(inside, "hole")
        group = numbers[at : at + own.count(",") + 1]
        is_whole = len(group) == own.count(",") + 1 and first.is_letter == has_letters
        if not is_whole or any(n.gap != LISTED or n.is_letter for n in group[1:]):
            return
        start = first.value + (_least(grid, own) if has_letters else 0)
        hole = holes_at(grid, own).get((start, *(n.value for n in group[1:])), -1)
        yield Place(hole, own, group, first.gap, inside == len(group) > 1)
        at += len(group)


def _bracketed(numbers: Sequence[Number], at: int) -> int:
    """How many numbers stand alone in the bracket that this one opens, if there are up to three."""
    for count, number in enumerate(numbers[at + 1 : at + 4], 1):
        if number.gap != LISTED:
            return count * numbers[at].follows_bracket
    return (len(numbers) - at) * (numbers[at].follows_bracket and len(numbers) - at <= 3)


@lru_cache(maxsize=16)
def _least(grid: Grid, axes: str) -> int:
    """The value of the first axis that the letter a stands for."""
    values = [place[0] for place in places(grid, axes)]
    if max(values) - min(values) >= LETTERS:
        raise InputError(f"as {axes}, the {grid.shape} needs more letters than there are")
    return min(values)
