import json
import subprocess
import sys
from array import array

import numpy as np
import pytest

from parlour import InputError
from parlour import board as library
from parlour.board import TRANSFORMS, Board, Layout, Transform, opening, read, rotate, write
from parlour.board.writing import FORMATS
from sitebuild.paths import ROOT
from tests.board.reading.test_reading import LAYOUTS, lines, position
from tests.oracles import star

MIRROR = Transform(mirror=True)


def joined(rows):
    return [cell for row in rows for cell in row]


def bordered(cells):
    return np.pad(star.matrix(cells, 4, -1, "axial"), 2, constant_values=-1)


HOLDERS = {
    "flat": list,
    "tuple": tuple,
    "typed": lambda cells: array("b", cells),
    "rows": lambda cells: star.rows_of(cells, 4),
    "rows-of-arrays": lambda cells: list(map(np.array, star.rows_of(cells, 4))),
    "strings": lambda cells: ["".join(map(str, row)) for row in star.rows_of(cells, 4)],
    "spaced-strings": lambda cells: [" ".join(map(str, row)) for row in star.rows_of(cells, 4)],
    "text": lambda cells: str(star.matrix(cells, 4, -1, "doubled")),
    "none": lambda cells: tuple(map(tuple, star.matrix(cells, 4, None, "axial"))),
    "nan": lambda cells: np.array(star.matrix(cells, 4, np.nan, "axial"), np.float32),
    "transposed": lambda cells: np.array(star.matrix(cells, 4, -1, "doubled"), np.int8).T,
    "bordered": bordered,
    "bordered-flat": lambda cells: bordered(cells).ravel(),
    **{name: lambda cells, name=name: star.matrix(cells, 4, 9, name) for name in LAYOUTS},
    **{f"flat-{n}": lambda cells, n=n: joined(star.matrix(cells, 4, -1, n)) for n in LAYOUTS},
}


@pytest.mark.parametrize("name", HOLDERS)
def test_a_position_comes_back_as_it_was_held(name):
    hold, cells = HOLDERS[name], position([0, 0, 1, 2])
    layout = Layout.of(hold(position([0, 1], seed=2)))
    assert layout.symmetries == TRANSFORMS
    assert read(hold(cells)).board == Board(cells)
    for t in TRANSFORMS[1::2]:
        expected = hold(star.transformed(cells, 4, t.turns, t.mirror))
        assert repr(layout.transform(hold(cells), t)) == repr(expected)


@pytest.mark.parametrize("name", ["doubled", "axial", "offset"])
def test_a_flattened_matrix_as_text(name):
    cells = position([0, 0, 1, 2])
    for filler in (-1, 0):
        before, after = (
            json.dumps(joined(star.matrix(c, 4, filler, name))) for c in (cells, cells[::-1])
        )
        assert rotate(before, 3, format="same") == after


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.float16, "U2", object])
def test_batches_and_planes_are_kept(dtype):
    def batch(t):
        cells = [star.transformed(position([0, 1], seed=s), 4, t.turns, t.mirror) for s in range(6)]
        return np.array([star.matrix(c, 4, 0, "axial") for c in cells], dtype).reshape(2, 3, 17, 17)

    before, t = batch(Transform()), Transform(2, True)
    layout = Layout.of(before[0])
    after = layout.transform(before, t)
    assert after.dtype == before.dtype
    assert np.array_equal(after, batch(t))
    assert np.array_equal(before, batch(Transform()))
    assert layout.transform(before.tolist(), t) == after.tolist()
    assert np.array_equal(before.reshape(6, -1)[:, layout.sources(t)], after.reshape(6, -1))
    assert np.array_equal(layout.transform(before.reshape(6, -1), t), after.reshape(6, -1))
    assert layout.transform(before[:0], t).shape == (0, 3, 17, 17)


def test_a_batch_as_long_as_a_position_is_still_a_batch():
    batch = [position([0, 1], seed=seed) for seed in range(121)]
    assert Layout.of(batch[0]).transform(batch, Transform(3)) == [cells[::-1] for cells in batch]


@pytest.mark.parametrize("side", [2, 4, 7, 9, 10])
def test_a_rhombus_has_four_symmetries(side):
    grid = np.arange(side * side).reshape(side, side)
    flips = [grid.T, grid[::-1, ::-1].T]
    for diagonal, (left_right, top_bottom) in {"main": flips, "anti": flips[::-1]}.items():
        layout = Layout.rhombus(side, diagonal)
        images = [layout.transform(grid, t).tolist() for t in layout.symmetries]
        assert images == [g.tolist() for g in (grid, grid[::-1, ::-1], left_right, top_bottom)]
        with pytest.raises(InputError, match="allows 0 or 3 turns"):
            layout.transform(grid, Transform(1))


def rhombus(pegs):
    return [[pegs.get((y, x), 0) for x in range(9)] for y in range(9)]


@pytest.mark.parametrize(
    "show",
    [
        list,
        np.array,
        json.dumps,
        joined,
        lambda rows: lines([list(map(str, r)) for r in rows], "{n} {row}"),
    ],
    ids=["lists", "array", "json", "flat", "labelled"],
)
def test_a_sparse_rhombus_is_not_taken_for_a_star(show):
    sparse = show(rhombus({(3, 4): 1, (4, 4): 2, (2, 2): 1}))
    for attempt in (read, Layout.of, lambda data: rotate(data, 3, format="same")):
        with pytest.raises(InputError, match="rhombus") as question:
            attempt(sparse)
        assert {"rhombus-main", "rhombus-anti"} < set(question.value.candidates)
    assert read(sparse, "rhombus-main").board.rows[4] == ("0", "0", "1", "0", "0")


@pytest.mark.parametrize("pegs", [{(0, 0): 1, (8, 8): 2}, {(0, 8): 1, (8, 0): 2}, {(0, 1): 1}])
def test_pegs_never_tell_a_rhombus_its_diagonal(pegs):
    with pytest.raises(InputError, match="ways") as question:
        Layout.of(rhombus(pegs))
    assert question.value.candidates[-2:] == ("rhombus-main", "rhombus-anti")


@pytest.mark.parametrize("hold", [np.array, np.ndarray.tolist], ids=["array", "lists"])
@pytest.mark.parametrize("planes", [2, 7])
def test_planes_may_come_last(hold, planes):
    batch = np.random.default_rng(1).integers(0, 2, (3, 7, 7, planes))
    expected, layout = batch.swapaxes(1, 2), Layout.rhombus(7)
    assert np.array_equal(layout.transform(hold(batch), MIRROR, "nhwc"), expected)
    named = Layout.of(hold(batch[0]), "rhombus-main hwc")
    assert np.array_equal(named.transform(hold(batch), MIRROR), expected)
    if planes == 2:
        assert np.array_equal(layout.transform(hold(batch), MIRROR), expected)
        assert Layout.of(hold(batch[0]), "rhombus-main") == named
        return
    assert np.array_equal(layout.transform(hold(batch), MIRROR, "nchw"), batch.swapaxes(2, 3))
    for attempt in (lambda d: layout.transform(d, MIRROR), lambda d: Layout.of(d, "rhombus-main")):
        with pytest.raises(InputError, match="first or last") as question:
            attempt(hold(batch[0]))
        assert question.value.candidates == ("rhombus-main chw", "rhombus-main hwc")


def test_a_star_with_its_planes_last():
    def planes(cells):
        return np.dstack([star.matrix([c == n for c in cells], 4, 0, "doubled") for n in range(3)])

    cells = position([0, 0, 1, 2])
    turned = Layout.of(planes(cells)).transform(planes(cells), Transform(1))
    assert np.array_equal(turned, planes(star.transformed(cells, 4, 1)))


@pytest.mark.parametrize("name", FORMATS)
def test_a_rhombus_reads_back_from_every_format(name):
    board = read(rhombus({(0, 0): 1, (0, 1): 1, (3, 7): 2, (8, 8): 2}), "rhombus-main").board
    assert read(write(board, name), "rhombus-main" * (name in ("line", "matrix"))).board == board


def test_an_empty_square_does_not_settle_its_shear():
    with pytest.raises(InputError, match="two ways"):
        Layout.of(np.zeros((17, 17)))
    assert Layout.of(np.zeros((17, 17)), "sheared-left") == Layout.named("sheared-left")
    for example in (np.zeros((17, 25)), np.arange(425).reshape(17, 25)):
        assert Layout.of(example) == Layout.named("doubled")
    assert Layout.of(np.zeros(425)) == Layout.named("doubled").flattened()


def test_the_empty_symbol_survives_a_crowded_board():
    cells = ["0" if cell == "." else cell for cell in opening(6).cells]
    cells[58:62] = "RRRR"
    assert read(cells).empty == "0"


@pytest.mark.parametrize(
    "hold", [list, lambda rows: np.array(rows, np.int8)], ids=["list", "array"]
)
@pytest.mark.parametrize(
    ("axes", "before", "after"),
    [
        ("q,r", [[1, 0, 5], [0, 0, 6]], [[0, 1, 5], [0, 0, 6]]),
        ("q,r", [[[1, 0], [2, 0]], [[0, 0], [3, 0]]], [[[0, 1], [0, 2]], [[0, 0], [0, 3]]]),
        (
            "hole",
            [[0, 1, 2, 3, 4], [60, 61, 62, 63, 64]],
            [[22, 21, 34, 20, 33], [60, 70, 81, 93, 106]],
        ),
    ],
)
def test_pieces_in_lists_and_arrays(hold, axes, before, after):
    result = Layout.of(hold(before), axes).transform(hold(before), Transform(1))
    assert repr(result) == repr(hold(after))


def test_a_board_or_a_reading_stands_for_its_text():
    text = write(opening(3))
    assert rotate(opening(3)) == rotate(read(text)) == rotate(text)


def test_a_flattened_matrix_may_have_pegs_in_its_first_and_middle_cells():
    cells = [1, *[0] * 62, 2, *[0] * 57]
    rows = [[*row, *[-1] * (13 - len(row))] for row in star.rows_of(cells, 4)]
    assert read(joined(rows)).board == Board(cells)


def test_the_core_never_imports_numpy():
    code = (
        "import sys, parlour.board as b; b.read([0] * 121).transform(b.Transform(1));"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "py", check=True)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: rotate(None), TypeError, "text must be"),
        (lambda: read("positions.txt"), InputError, "a Path"),
        (lambda: library.transform_lines("positions.txt", MIRROR), InputError, "a Path"),
        (lambda: list(library.transform_lines([], MIRROR, field=1)), TypeError, "field must be"),
        (lambda: rotate(np.uint8([[1, 0]]), 3, format="same", layout="q,r"), InputError, "dtype"),
        (lambda: Board([[0]] * 13), InputError, "one flat list"),
        (lambda: Layout.of(3), TypeError, "example must be"),
        (lambda: Layout.of([0] * 120), InputError, "120 symbols"),
        (lambda: Layout.of([0] * 121, "hexagon"), InputError, "not a layout"),
        (lambda: read([0] * 121, "doubled"), InputError, "121"),
        (lambda: Layout.named("star").transform([0] * 121, 1), TypeError, "transform must be"),
        (lambda: Layout.named("star").transform([0] * 726, MIRROR), InputError, "121 cells"),
        (lambda: Layout.rhombus().transform(np.zeros((9, 2, 9)), MIRROR), InputError, "in front"),
        (lambda: read(np.zeros((2, 17, 25))), InputError, "2 planes"),
        (lambda: MIRROR.steps(4, ["N", "S"]), InputError, "each of E, SE"),
        (lambda: MIRROR.pairs(30), InputError, "up to 1,261 holes"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_no_public_function_fails_from_deep_inside():
    loop = []
    loop.append(loop)
    junk = [
        None,
        1.5,
        "x",
        b"\xff",
        [],
        [[]],
        [None],
        {},
        {1: 2},
        loop,
        object(),
        np.ones(1).sum(),
        -1,
    ]
    start, layout = opening(2), Layout.named("doubled")
    calls = {
        library.rotate: [write(start), 1],
        library.read: [write(start), None],
        library.write: [start, "star"],
        library.svg: [start],
        library.canonical: [start, "all"],
        library.compare: [start, start, "all"],
        library.symmetries: [start],
        library.view_from: [start, "top", {"top": "G"}],
        library.game_key: [start, {"top": "G"}, "G"],
        library.opening: [2, 4],
        library.random_position: [1, 4],
        library.coordinates: [4],
        library.transform_moves: ["3-14", MIRROR, None],
        library.transform_lines: [[b"." * 121], MIRROR],
        library.canonical_lines: [[b"." * 121], "all"],
        Board: ["." * 121, None],
        Layout.of: ["." * 121, None],
        Layout.rhombus: [9, "main"],
        Layout.named: ["star"],
        layout.transform: [[0] * 425, MIRROR],
        layout.sources: [MIRROR],
        layout.steps: [MIRROR, None],
        start.transform: [MIRROR],
        read(write(start)).transform: [MIRROR],
        read(write(start)).rewrite: [start],
        MIRROR.then: [MIRROR],
        MIRROR.steps: [4, None],
        MIRROR: [(0, 0, 0)],
    }
    for call, good in calls.items():
        for i in range(len(good)):
            for bad in junk:
                try:
                    result = call(*good[:i], bad, *good[i + 1 :])
                    if hasattr(result, "__next__"):
                        list(result)
                except (InputError, TypeError) as error:
                    is_named = isinstance(error, InputError) or " must " in str(error)
                    if not is_named or "indices" in str(error):
                        raise
