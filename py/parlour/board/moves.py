"""Holes written as numbers or coordinates, and moves written as chains of them.

*Axes* say what each number means, in order: `q,r,s` (the cube coordinates x, y, z), `row,col` (in
the layout), `hole` (its number) or `cell` (its index in the flattened layout). Each may have a sign
and an offset, as in `q,-r` or `row+1,col+1`.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parlour.board.geometry import Transform
from parlour.board.layout import AXIS, FORMS, Layout
from parlour.errors import InputError, Question
from parlour.text import quoted

Place = tuple[int, ...]

MAX_MOVES_LENGTH = 100_000
_INTEGER = "(?:(?<![0-9])-)?[0-9]{1,6}+"  # a dash after a digit joins two holes
_NEXT = f"(?:(?: ?, ?| ){_INTEGER})"
_IN_BRACKETS = rf"(?<=[(\[]) ?{_INTEGER}{_NEXT}{{1,2}} ?(?=[)\]])"
_HOLE = "[0-9]++"
_NUMBERING = r"(\([^()]*\))|(?<![^\s,;\"'])[0-9]++(?:\.|[:)]\s)(?=\s*\S)"  # "12." in "12. 3-14"
_JOINER = r"[)\]]? ?(?:[-=]{0,2}>|[-–→x]|to) ?[(\[]?"


class Written(NamedTuple):
    """One hole of a move, with where its numbers stand in the text."""

    hole: int
    axes: str
    numbers: list[tuple[int, int]]


@lru_cache(maxsize=16)
def places(layout: Layout, axes: str) -> tuple[Place, ...]:
    """Each hole's numbers under these axes, in reading order."""
    q, r, s = zip(*layout.shape.holes, strict=True)
    row, col = zip(*layout.places(), strict=True)
    values = {"q": q, "r": r, "s": s, "row": row, "col": col}
    values |= {"hole": layout.hole_numbers(), "cell": layout.cells}
    columns = [
        [(-n if sign else n) + int(offset or 0) for n in values[name]]
        for sign, name, offset in re.findall(f"{AXIS}(?:,|$)", axes)
    ]
    found = tuple(zip(*columns, strict=True))
    if len(set(found)) < len(q):
        raise InputError(f"the axes {axes} do not tell all holes apart; try q,r or row,col")
    return found


@lru_cache(maxsize=16)
def holes_at(layout: Layout, axes: str) -> Mapping[Place, int]:
    return {place: hole for hole, place in enumerate(places(layout, axes))}


def transform_moves(moves: str, transform: Transform, layout: Layout | str | None = None) -> str:
    """The moves after a turn or a mirror, written as they were.

    One number is a hole, counted from 0. Three are cube coordinates, and two are a matrix's row
    and column, unless the axes of `layout` say otherwise. The default is the usual star.

    >>> transform_moves("3-14-27 (4,-8,4)->(4,-7,3)", Transform(mirror=True))
    '5-18-30 (4,-8,4)->(3,-7,4)'
    """
    if not isinstance(layout, Layout):
        layout = Layout.named("star" if layout is None else layout)
    destinations = layout.shape.destinations(transform)
    edits = (
        (start, end, str(number))
        for move in read_moves(moves, layout)
        for hole, axes, spans in move
        for (start, end), number in zip(
            spans, places(layout, axes)[destinations[hole]], strict=True
        )
    )
    return spliced(moves, list(edits))


def read_moves(moves: str, layout: Layout) -> list[list[Written]]:
    """Each move's holes. A dash or an arrow joins two holes; in a plain list, a comma does."""
    if not isinstance(moves, str):
        raise TypeError(f'moves must be text, such as "3-14-27", not {type(moves).__name__}')
    if len(moves) > MAX_MOVES_LENGTH:
        raise InputError(f"moves may have up to {MAX_MOVES_LENGTH:,} characters")
    found = list(_written_holes(moves, layout))
    gaps = [moves[a.end() : b.start()] for a, b in pairwise(found)]
    joiner = _JOINER if any(re.fullmatch(_JOINER, gap) for gap in gaps) else r"[)\]]?,? ?[(\[]?"
    chains: list[list[Written]] = []
    for gap, match in zip(["\n", *gaps], found, strict=False):
        is_one = match[0].isdigit()
        numbers = [match] if is_one else list(re.compile(_INTEGER).finditer(moves, *match.span()))
        axes = _axes_for(len(numbers), layout)
        hole = holes_at(layout, axes).get(tuple(int(number[0][:9]) for number in numbers))
        if hole is None:
            problem = f"{quoted(match[0])}, read as {axes}, is not on the {layout.shape}"
            hint = "" if is_one or layout.axes else "; if these are holes, give the layout hole"
            raise InputError(problem + hint)
        if not re.fullmatch(joiner, gap):
            chains.append([])
        chains[-1].append(Written(hole, axes, [number.span() for number in numbers]))
    return chains


def _written_holes(moves: str, layout: Layout) -> Iterator[re.Match[str]]:
    word = re.search(r"\b(?!x[0-9])[^\W\d]++[0-9]++|\b[0-9]++(?!x[0-9])[^\W\d]++", moves)
    if word or (moves.strip() and not re.search("(?i)[0-9]|pass", moves)):
        raise InputError(
            f"{quoted(word[0] if word else moves.strip())} is not a move; write holes as numbers "
            "or coordinates, as in 3-14-27 or (4,-5,1)-(4,-4,0)"
        )
    moves = re.sub(_NUMBERING, lambda found: found[1] or " " * len(found[0]), moves)
    count = layout.axes.count(",") + 1 if layout.axes else 0
    if count == 1:
        return re.finditer(_HOLE, moves)
    # The first hole shows whether commas join coordinates, "3,9-4,8", or part moves, "3-9,4-8".
    first = re.search(f"{_HOLE}({_NEXT if count else f'(?: ?, ?{_INTEGER})'}*)", moves)
    numbers = 1 + len(re.findall("[0-9]+", first[1])) if first else 1
    count = count or numbers
    bare = f"{_INTEGER}{_NEXT}{{{count - 1}}}|" if numbers > 1 and count <= 3 else ""
    return re.finditer(f"{_IN_BRACKETS}|{bare}{_HOLE}", moves)


def _axes_for(count: int, layout: Layout) -> str:
    if layout.axes and layout.axes.count(",") + 1 == count:
        return layout.axes
    if count != 2:
        return "hole" if count == 1 else "q,r,s"
    if layout.form not in FORMS or FORMS[layout.form].place:
        return "row,col"
    raise Question(
        "two numbers can be two holes, or one hole's coordinates; which axes do the moves use?",
        about="layout",
        candidates=["hole", "q,r", "row,col", "row+1,col+1"],
    )


def spliced(text: str, edits: list[tuple[int, int, str]]) -> str:
    """The text with each (start, end) replaced. The edits must not overlap."""
    parts, done = [], 0
    for start, end, new in sorted(edits):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])
