"""A board's shape comes from the structure of its text, and other games' boards are named."""

import numpy as np
import pytest

from parlour import InputError, Question
from parlour.board import Board, read, rotate
from tests.board.reading.test_reading import lines, position
from tests.board.test_reference import CASES
from tests.oracles import star


@pytest.mark.parametrize("name", ["hex-11x11", "rhombus-midgame-5"])
def test_a_square_is_asked_about_and_every_choice_works(name):
    path = CASES / "moves" / f"{name}.txt"
    with pytest.raises(Question) as question:
        rotate(path, 0, mirror=True)
    choices = question.value.candidates
    assert (
        len({rotate(path, 0, mirror=True, format="same", layout=c) for c in choices})
        == len(choices)
        > 1
    )


@pytest.mark.parametrize("side", [4, 11, 13, 19])
def test_a_hex_print_out_of_any_size_is_no_star(side):
    def printed(grid):
        return "\n".join(" " * y + " ".join(row) for y, row in enumerate(grid))

    grid = np.full((side, side), ".")
    grid[side // 2, side // 2 - 1] = "x"
    with pytest.raises(Question, match="rhombus-main"):
        rotate(printed(grid), 0, mirror=True, format="same")
    assert rotate(printed(grid), 0, mirror=True, format="same", layout="rhombus-main") == printed(
        grid.T
    )


def test_a_list_wrapped_into_a_square_can_be_stated():
    cells = position("012")
    assert read(lines([cells[i : i + 11] for i in range(0, 121, 11)]), "star").board == Board(cells)


def with_edges(cells, size, marks=(" - ", "/", "\\")):
    at = {
        (round(4 * p.real), round(-4 * p.imag / 3**0.5)): c
        for p, c in zip(star.points(size), cells, strict=True)
    }
    drawn = dict(at)
    for x, y in at:
        if (x + 4, y) in at:
            drawn |= {(x + i, y): mark for i, mark in enumerate(marks[0], 1)}
        drawn |= {(x + d, y + 1): marks[1 + (d > 0)] for d in (-1, 1) if (x + 2 * d, y + 2) in at}
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*drawn, strict=True))
    return "\n".join("".join(drawn.get((x, y), " ") for x in xs).rstrip() for y in ys)


@pytest.mark.parametrize("marks", [(" - ", "/", "\\"), ("---", "/", "\\"), ("───", "╱", "╲")])
@pytest.mark.parametrize("size", [1, 2, 4])
def test_drawn_edges_stay_where_they_are(size, marks):
    cells = position("o12", size)
    before, after = (with_edges(c, size, marks) for c in (cells, star.transformed(cells, size, 1)))
    assert rotate(f"{before}\nRed to move", format="same") == f"{after}\nRed to move"
    assert read(before).board == Board(cells)


@pytest.mark.parametrize("edges", ["| / | / | / |", "|   |   |   |", " \\ / \\ / \\ / \\"])
def test_a_rhombus_keeps_its_edges_too(edges):
    def drawn(rows):
        return f"\n{edges}\n".join(" - ".join(row) for row in rows)

    rows = ["11oo", "ooo1", "oooo", "oo22"]
    mirrored = rotate(drawn(rows), 0, mirror=True, format="same", layout="rhombus-main")
    assert mirrored == drawn(zip(*rows, strict=True))


def test_edges_are_pegs_if_the_size_says_so():
    assert "/" in read(CASES / "moves" / "star-with-drawn-edges.txt", "star 2").board.cells


@pytest.mark.parametrize("hold", [lines, list, str], ids=["text", "lists", "printed"])
@pytest.mark.parametrize(
    ("lengths", "name"),
    [
        ([5, 6, 7, 8, 9, 8, 7, 6, 5], "hexagon of 61 holes"),
        ([4, 5, 6, 7, 6, 5, 4], "hexagon of 37 holes"),
        ([1, 2, 3, 4, 5], "triangle of 15 holes"),
        ([3, 3, 7, 7, 7, 3, 3], "cross of 33 holes"),
        ([7] * 6, "6×7 rectangle"),
        ([3] * 3, "3×3 rectangle"),
    ],
)
def test_another_games_board_is_refused_as_what_it_is(hold, lengths, name):
    with pytest.raises(InputError, match=f"this is a {name}"):
        read(hold([["1", *"0" * (length - 1)] for length in lengths]))


def test_an_old_encoding_is_asked_for_and_kept():
    before, after = (
        star.star_text(c).encode("cp1252") for c in (["£", *"." * 120], [*"." * 120, "£"])
    )
    with pytest.raises(Question, match="cp1252"):
        read(before)
    assert rotate(before, 3, format="same", encoding="cp1252") == after
