"""A few lines of Python or JavaScript that apply one transform to a program's own layout."""

from collections.abc import Iterable
from textwrap import fill

from parlour.board.geometry import Table, Transform, checked_directions
from parlour.board.grid import places
from parlour.board.reading import Reading
from parlour.board.reading.pieces import PieceText
from parlour.errors import InputError
from parlour.text import quoted

LANGUAGES = ("python", "javascript")

_PYTHON = {
    "table": "{name} = [\n{values}\n]",
    "flat": '''def transform(board):
    """A new list. For NumPy: boards[..., SOURCES]."""
    return [board[i] for i in SOURCES]''',
    "rows": '''def transform(board):
    """New rows. For NumPy: boards.reshape(-1, {cells})[:, SOURCES].reshape(boards.shape)."""
    cells = [cell for row in board for cell in row]
    moved = (cells[i] for i in SOURCES)
    return [[next(moved) for _ in row] for row in board]''',
    "pieces": '''def transform(place):
    """Where a piece goes. A place is ({axes})."""
    return PLACES[HOLES[PLACES.index(tuple(place))]]''',
    "actions": '''def transform_step(action):
    """For hole * 6 + direction, with directions {names}. A pass stays."""
    return HOLES[action // 6] * 6 + DIRECTIONS[action % 6] if action < {steps} else action


def transform_pair(action):
    """For from * {holes} + to."""
    return HOLES[action // {holes}] * {holes} + HOLES[action % {holes}]''',
}
_JAVASCRIPT = {
    "table": "const {name} = [\n{values}\n];",
    "flat": "const transform = (board) => SOURCES.map((i) => board[i]);",
    "rows": """function transform(board) {{
  const cells = board.flatMap((row) => [...row]);
  let next = 0;
  return board.map((row) => [...row].map(() => cells[SOURCES[next++]]));
}}""",
    "pieces": """// Where a piece goes. A place is [{axes}].
const transform = (place) => PLACES[HOLES[PLACES.map(String).indexOf(String(place))]];""",
    "actions": """// For hole * 6 + direction, with directions {names}. A pass stays.
const transformStep = (action) =>
  action < {steps} ? HOLES[Math.floor(action / 6)] * 6 + DIRECTIONS[action % 6] : action;

// For from * {holes} + to.
const transformPair = (action) =>
  HOLES[Math.floor(action / {holes})] * {holes} + HOLES[action % {holes}];""",
}


def snippet(
    reading: Reading,
    transform: Transform,
    language: str = "python",
    directions: Iterable[str] | None = None,
) -> str:
    """Source code that needs no library, and transforms a board, its moves and its actions.

    It is for boards laid out as the reading's is. For a list of pieces, it takes one piece's place.
    """
    if language not in LANGUAGES:
        raise InputError(f"code comes as python or javascript; found {quoted(str(language))}")
    layout, pieces = reading.layout, isinstance(reading.original, PieceText)
    is_python, names = language == "python", checked_directions(directions)
    parts, comment = (_PYTHON, "#") if is_python else (_JAVASCRIPT, "//")

    def table(name: str, values: Table | list[str]) -> str:
        indent = " " * (4 if is_python else 2)
        lines = fill(
            ", ".join(map(str, values)), 88, initial_indent=indent, subsequent_indent=indent
        )
        return parts["table"].format(name=name, values=lines)

    if pieces:
        by_number = sorted(zip(layout.hole_numbers(), places(layout, layout.axes), strict=True))
        spelt = (str(place if is_python else list(place)) for _, place in by_number)
        kind, cells = "pieces", table("PLACES", [place.replace(" ", "") for place in spelt])
    else:
        kind = "flat" if len(layout.rows) == 1 else "rows"
        cells = table("SOURCES", layout.sources(transform))
    holes = len(layout.cells)
    facts = {"holes": holes, "steps": 6 * holes, "cells": sum(layout.rows), "axes": layout.axes}
    about = f"{comment} {str(transform).capitalize()}, for a {layout.shape if pieces else layout}."
    functions = [parts[name].format(names=" ".join(names), **facts) for name in (kind, "actions")]
    tables = [
        about.replace("°", " degrees").replace("–", "-").replace("×", "x"),
        cells,
        f"{comment} Hole i goes to HOLES[i]. Holes are counted from 0, and filler is not counted.",
        table("HOLES", layout.destinations(transform)),
        table("DIRECTIONS", transform.directions(names)),
    ]
    return ("\n\n\n" if is_python else "\n\n").join(["\n".join(tables), *functions])
