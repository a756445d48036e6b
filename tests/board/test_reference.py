"""Known values. These also run inside Pyodide."""

from pathlib import Path

import pytest

from parlour.board import TRANSFORMS, Transform, coordinates, random_position, read, rotate, write
from tests.oracles import star

CASES = Path(__file__).parent / "cases"


def case(name):
    return (CASES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("turns", [1, 7, -5, 6 * 10**5000 + 1], ids=["1", "7", "-5", "huge"])
def test_the_puzzles_own_pair(turns):
    assert rotate(case("example.txt"), turns) == case("example-turned-once.txt")


def test_a_final_newline_is_kept_or_left_out():
    assert rotate(case("example.txt").rstrip()) == case("example-turned-once.txt").rstrip()


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.expected")))
def test_boards_as_programs_print_them(name):
    expected = [tuple(line.split()) for line in case(f"{name}.expected").splitlines()]
    assert list(read(case(f"{name}.txt")).board.rows) == expected


def cycles(table):
    unseen, count = set(table), 0
    while unseen:
        hole, count = min(unseen), count + 1
        while hole in unseen:
            unseen.remove(hole)
            hole = table[hole]
    return count


def test_cycles_of_the_121_holes():
    counts = [cycles(transform.destinations()) for transform in TRANSFORMS]
    assert counts == [121, 21, 41, 61, 41, 21, 65, 65, 65, 65, 65, 65]


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 7, 12])
def test_tables_agree_with_floating_point_geometry(size):
    for t in TRANSFORMS:
        assert list(t.destinations(size)) == star.destinations(size, t.turns, t.mirror)


def test_coordinates_follow_the_stated_convention():
    holes = coordinates()
    assert (holes[0], holes[60], holes[61], holes[120]) == (
        (4, -8, 4),
        (0, 0, 0),
        (1, 0, -1),
        (-4, 8, -4),
    )
    assert Transform(1)((1, 2, -3)) == (-2, 3, -1)


def test_a_seed_gives_one_position_on_any_python():
    assert write(random_position(1, size=2), "line") == ".R.YO.YG.OP...BR...P..OB.P.Y.G.BRG..."
