"""The star by floating-point geometry: holes are points on paper, and the paper is turned."""

import cmath
import math


def row_lengths(size):
    """Each row is as long as the longer of the two triangles that cross it."""
    rows, side = 4 * size + 1, 3 * size + 1
    upright = [row + 1 if row < side else 0 for row in range(rows)]
    return [max(pair) for pair in zip(upright, reversed(upright), strict=True)]


def points(size):
    """Each hole as a complex number, with the imaginary axis pointing up."""
    return [
        complex(column - (length - 1) / 2, (2 * size - row) * math.sqrt(3) / 2)
        for row, length in enumerate(row_lengths(size))
        for column in range(length)
    ]


def move(point, turns, mirror=False):
    return (-point.conjugate() if mirror else point) * cmath.rect(1, -math.pi / 3 * (turns % 6))


def destinations(size, turns, mirror=False):
    def key(point):
        return round(2 * point.real), round(2 * point.imag / math.sqrt(3))

    index = {key(point): i for i, point in enumerate(points(size))}
    return [index[key(move(point, turns, mirror))] for point in points(size)]


def transformed(cells, size, turns, mirror=False):
    placed = dict(zip(destinations(size, turns, mirror), cells, strict=True))
    return [placed[hole] for hole in range(len(cells))]


def rows_of(cells, size):
    remaining = iter(cells)
    return [[next(remaining) for _ in range(length)] for length in row_lengths(size)]


def star_text(cells, size=4):
    return "\n".join(" ".join(row).center(6 * size + 1).rstrip() for row in rows_of(cells, size))


def matrix(cells, size, filler, layout):
    """The position in a rectangle, as programs keep it."""
    column_of, width = {
        "doubled": (lambda x, y: 2 * x + 3 * size, 6 * size + 1),
        "axial": (lambda x, y: x - y / 2 + 2 * size, 4 * size + 1),
        "other-axial": (lambda x, y: x + y / 2 + 2 * size, 4 * size + 1),
        "offset": (lambda x, y: x + 1.5 * size - 0.25, 3 * size + 1),
        "other-offset": (lambda x, y: x + 1.5 * size + 0.25, 3 * size + 1),
    }[layout]
    grid = [[filler] * width for _ in row_lengths(size)]
    for point, cell in zip(points(size), cells, strict=True):
        y = round(-point.imag * 2 / math.sqrt(3))
        grid[y + 2 * size][round(column_of(point.real, y))] = cell
    return grid
