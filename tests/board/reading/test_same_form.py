"""The format `same`: each expected text is the turned position, dressed as the input was."""

import io
import json
import random
import string

import numpy as np
import pytest

from parlour import InputError
from parlour.board import TRANSFORMS, Board, Transform, read, rotate, write
from tests.board.reading.test_reading import (
    DRESSES,
    FLAT,
    LAYOUTS,
    PACKED,
    STAR_ONLY,
    lines,
    position,
)
from tests.board.test_reference import CASES
from tests.oracles import star

EVERY_DRESS = DRESSES | PACKED | STAR_ONLY


def turned(cells, turns=1, mirror=True):
    return star.transformed(cells, 4, turns, mirror)


def same(text, turns=1, mirror=True, **options):
    return rotate(text, turns, mirror=mirror, format="same", **options)


@pytest.mark.parametrize("name", EVERY_DRESS)
def test_a_star_keeps_its_decoration(name):
    dress = EVERY_DRESS[name]
    for symbols in ["..RGB", ["⚫", "🔴", "❤️", "👩‍🚀"], ["-1", "0", "10"]]:
        # These two are laid out by the width of each row, which a turn changes.
        if len(symbols) == 5 or (name != "numpy" and not (name in PACKED and "10" in symbols)):
            cells = position(symbols)
            assert same(dress(star.rows_of(cells, 4))) == dress(star.rows_of(turned(cells), 4))


@pytest.mark.parametrize("name", [name for name in DRESSES | PACKED if name != "packed-words"])
def test_a_matrix_keeps_its_filler(name):
    dress, cells = EVERY_DRESS[name], position("0012")
    for layout in LAYOUTS:
        expected = dress(star.matrix(turned(cells), 4, "9", layout))
        assert same(dress(star.matrix(cells, 4, "9", layout))) == expected


@pytest.mark.parametrize("name", FLAT)
def test_a_flat_list_keeps_its_lines(name):
    cells = position("0012")
    assert same(FLAT[name](cells)) == FLAT[name](turned(cells))


@pytest.mark.parametrize("path", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_there_and_back_gives_the_same_bytes(path):
    text = path.read_text(encoding="utf-8").replace("\n", "\r\n")
    for transform, encoding in zip(
        TRANSFORMS[1::3], ["utf-8", "utf-8-sig", "utf-16", "utf-32"], strict=True
    ):
        data = text.encode(encoding)
        there = read(data).transform(transform)
        assert read(there).board == read(data).board.transform(transform)
        assert read(there).transform(transform.inverse()) == data


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("dtype", [np.int8, float])
def test_numpys_columns_stay_aligned(show, dtype):
    def printed(cells):
        return show(np.array(star.matrix(cells, 4, 9, "axial"), dtype))

    cells = position([-1, 0, 0, 1])
    assert same(printed(cells)) == printed(turned(cells))


def test_a_colour_moves_with_its_peg():
    def coloured(cells):
        codes = {"R": "\x1b[1m\x1b[31mR\x1b[0m", "G": "\x1b[32mG\x1b[0m", ".": "."}
        return lines(star.rows_of([codes[cell] for cell in cells], 4))

    cells = position("..RG")
    assert same(coloured(cells)) == coloured(turned(cells))


@pytest.mark.parametrize(
    "session",
    [
        "In [3]: board\nOut[3]: \n{}\n\nIn [4]: ",
        "In [3]: board\nOut[3]: {}",
        "In [12]: print(game.boards[0])\n{}",
        ">>> board\n{}\n>>> ",
    ],
)
def test_a_paste_from_a_python_prompt(session):
    for show in (
        lambda cells: repr(np.array(star.matrix(cells, 4, -1, "doubled"))),
        lambda cells: repr(np.array(cells)),
        lambda cells: str(star.rows_of(cells, 4)).replace("], ", "],\n "),
        lambda cells: "\n" + star.star_text(list(map(str, cells))),
    ):
        cells = position([0, 0, 1, 2])
        assert same(session.format(show(cells))) == session.format(show(turned(cells)))


def test_escaped_symbols_move_as_they_were_spelt():
    cells = position(string.punctuation + "é🔴")
    for dress in (DRESSES["json"], DRESSES["strings"], DRESSES["csv"]):
        assert same(dress(star.rows_of(cells, 4))) == dress(star.rows_of(turned(cells), 4))


def test_a_quote_that_would_end_its_new_row_is_refused():
    cells = ["."] * 121
    cells[12], cells[100] = "'", '"'
    text = str([" ".join(row) for row in star.rows_of(cells, 4)])
    with pytest.raises(InputError, match="would read as another position"):
        same(text, 3, False)


@pytest.mark.parametrize("name", ["json", "python", "csv-semicolons", "packed-quoted", "markdown"])
def test_painting_edits_the_text_in_place(name):
    dress, cells = EVERY_DRESS[name], position("..RG")
    painted = ["X", "R", *cells[2:-1], "."]
    text = read(dress(star.rows_of(cells, 4))).rewrite(Board(painted))
    assert text == dress(star.rows_of(painted, 4))


def test_a_painted_number_is_spelt_like_the_others():
    before = np.array(star.matrix([0] * 121, 4, -1, "doubled"), float)
    after = before.copy()
    after[0, 12] = 2
    assert read(str(before)).rewrite(read(after).board) == str(after)


def test_a_long_symbol_cannot_be_painted_into_packed_rows():
    with pytest.raises(InputError, match="another position"):
        read("." * 121).rewrite(Board(["King", *"." * 120]))


def test_paths_and_open_files_are_read():
    path, expected = CASES / "example.txt", (CASES / "example-turned-once.txt").read_text()
    for source in (path, io.StringIO(path.read_text()), io.BytesIO(path.read_bytes())):
        assert rotate(source) == expected
    assert write(read(path)) + "\n" == write(read(path), "same") == path.read_text()


PIECES = {
    "keys": lambda pieces: json.dumps({f"{q},{r},{s}": who for (q, r, s), who in pieces}),
    "tuple-keys": lambda pieces: "board = " + str({(q, r): who for (q, r, _), who in pieces}),
    "repeated": lambda pieces: json.dumps(
        {f"{q},{r}": {"hex": {"q": q, "r": r, "s": s}, "player": who} for (q, r, s), who in pieces}
    ),
    "rows": lambda pieces: json.dumps([[*place, who] for place, who in pieces]),
    "pairs": lambda pieces: str([(place, who) for place, who in pieces]),
    "objects": lambda pieces: json.dumps(
        {"turn": 4, "pegs": [{"id": 7, "r": r, "q": q, "seat": who} for (q, r, _), who in pieces]},
        indent=1,
    ),
    "nested": lambda pieces: json.dumps(
        [{"player": who, "at": dict(zip("qrs", place, strict=True))} for place, who in pieces]
    ),
    "groups": lambda pieces: json.dumps(
        {who: [place for place, owner in pieces if owner == who] for who in (1, 2)}
    ),
    "table": lambda pieces: (
        "q,r,player\n" + "\n".join(f"{q},{r},{who}" for (q, r, _), who in pieces)
    ),
}


def cube(hole):
    point = star.points(4)[hole]
    r = round(-point.imag * 2 / 3**0.5)
    q = round(point.real - r / 2)
    return q, r, -q - r


def listed(name, holes):
    return PIECES[name]([(cube(hole), who) for hole, who in holes.items()])


def axes_of(name):
    return {
        "tuple-keys": "q,r",
        "repeated": "q,r",
        "objects": None,
        "nested": None,
        "table": None,
    }.get(name, "q,r,s")


@pytest.mark.parametrize("name", PIECES)
@pytest.mark.parametrize("count", [2, 5, 20, 120])
def test_lists_of_pieces(name, count):
    holes = {hole: 1 + i % 2 for i, hole in enumerate(random.Random(1).sample(range(121), count))}
    text, goes = listed(name, holes), star.destinations(4, 1, True)
    cells = [str(holes.get(hole, ".")) for hole in range(121)]
    assert list(read(text, axes_of(name)).board.cells) == cells
    assert same(text, layout=axes_of(name)) == listed(name, {goes[h]: holes[h] for h in holes})
    if axes_of(name):
        with pytest.raises(InputError, match="several ways") as question:
            same(text)
        assert axes_of(name) in question.value.candidates


@pytest.mark.parametrize("name", PIECES)
def test_painting_a_list_of_pieces(name):
    reading = read(listed(name, {0: 1, 5: 1, 60: 2, 120: 2}), axes_of(name))
    for holes in ({5: 1, 60: 2}, {0: 1, 5: 1, 7: 1, 60: 2, 120: 2}, {0: 1, 60: 2, 9: 2}):
        assert reading.rewrite(Board(holes.get(hole, ".") for hole in range(121))) == listed(
            name, holes
        )


@pytest.mark.parametrize(("key", "layout"), [(str, None), (lambda hole: str(cube(hole)), "q,r,s")])
def test_a_map_of_every_hole_keeps_its_keys(key, layout):
    def text(cells):
        return json.dumps({key(hole): cell for hole, cell in enumerate(cells)})

    cells = position([None, None, 1, 2])
    assert same(text(cells), layout=layout) == text(turned(cells))


@pytest.mark.parametrize("hold", [list, lambda cells: star.matrix(cells, 4, -1, "doubled")])
def test_other_lists_in_a_document_stay_but_its_moves_turn(hold):
    def text(cells, move, **more):
        return json.dumps({"at": [0], "board": hold(cells), "move": move, "score": [1, 2], **more})

    cells, goes = position([0, 0, 1, 2]), star.destinations(4, 1, True)
    assert same(text(cells, "6-14")) == text(turned(cells), f"{goes[6]}-{goes[14]}")
    with pytest.raises(InputError, match='"policy" beside the board would not be turned'):
        same(text(cells, "6-14", policy=[0.5] * 726))


def test_the_axes_decide_which_way_is_clockwise():
    assert same('{"1,0,-1": "R"}', 1, False, layout="q,r,s") == '{"0,1,-1": "R"}'
    assert same('{"1,0,-1": "R"}', 1, False, layout="q,s,r") == '{"1,-1,0": "R"}'
    assert same('{"1,0,-1": "R"}', 3, False) == '{"-1,0,1": "R"}'  # the same under any axes
    assert same("[[0, 12, 1], [8, 12, 2]]", 1, False, layout="doubled row,col") == (
        "[[4, 24, 1], [8, 12, 2]]"
    )
    assert (
        same('{"a": [0, 1, 2, 3], "b": [60]}', 3, False, layout="hole")
        == '{"a": [120, 119, 118, 117], "b": [60]}'
    )


def test_a_dict_comes_back_as_a_dict():
    reading = read({(1, 0, -1): 1, (0, 0, 0): 2}, "q,r,s")
    assert reading.transform(Transform(1)) == {(0, 1, -1): 1, (0, 0, 0): 2}
    assert reading.layout.transform({"1,0,-1": 1}, Transform(1)) == {"0,1,-1": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"0,0,0": 1,\n"9,0,-9": 2}', "line 2: 9,0,-9, read as q,r,s, is not on the star"),
        ('{"0,0,0": 1, "0, 0, 0": 2}', "two pieces stand at 0,0,0"),
    ],
)
def test_a_piece_without_a_hole_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
