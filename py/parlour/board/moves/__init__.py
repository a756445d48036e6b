"""Moves written as chains of holes, in numbers, coordinates or letters."""

from parlour.board.geometry import Transform
from parlour.board.grid import Grid, grid_named
from parlour.board.moves.choice import read_moves


def transform_moves(moves: str, transform: Transform, layout: Grid | str | None = None) -> str:
    """The moves after a turn or a mirror, written as they were. The default is the usual star.

    If their numbers can be read in several ways, the InputError lists the layouts that say which.

    >>> transform_moves("3-14-27 (4,-8,4)->(4,-7,3)", Transform(mirror=True))
    '5-18-30 (4,-8,4)->(3,-7,4)'
    """
    grid = grid_named(layout)
    grid.shape.destinations(transform)  # checks it
    return read_moves(moves, grid, [transform]).transformed(transform)
