"""Streams of rows that keep their form and their other fields."""

import json
import random

import pytest

from parlour import InputError
from parlour.board import TRANSFORMS, Transform, canonical_lines, transform_lines
from tests.board.reading.test_reading import as_csv
from tests.board.reading.test_same_form import cube
from tests.board.rows.test_stream import pieces, positions
from tests.oracles import star

TURN = Transform(1, True)
POLICY = [round(random.Random(i).random(), 3) for i in range(726)]


def packed(cells):
    return "".join(map(str, cells))


def table(row, **options):
    return as_csv([row], lineterminator="", **options)


def planes(cells):
    return [star.matrix([int(cell == who) for cell in cells], 4, 0, "axial") for who in (1, 2)]


# Each takes a position and the row's number.
ROWS = {
    "json": lambda c, n: json.dumps({"id": f"game-{n:08}", "board": c, "value": n / 7}),
    "compact": lambda c, n: json.dumps({"b": c, "noise": POLICY[:9]}, separators=(",", ":")),
    "any-order": lambda c, n: json.dumps(
        {"z": n, "board": c}, sort_keys=n % 2, separators=(",", ":" + " " * (n % 3))
    ),
    "nested": lambda c, n: json.dumps(
        {"s": {"grid": star.matrix(c, 4, -1, "doubled")}, "m": [n, 3]}
    ),
    "same-key": lambda c, n: json.dumps({"old": {"board": [1] * 9} if n else 0, "board": c}),
    "rows": lambda c, n: json.dumps({"board": star.rows_of(c, 4), "note": 'a "board": [1]'}),
    "strings": lambda c, n: json.dumps(
        {"board": [str(x) for x in c], "name": "Zoë"}, ensure_ascii=False
    ),
    "packed": lambda c, n: json.dumps({"board": packed(c), "value": -1}),
    "packed-rows": lambda c, n: json.dumps({"board": [*map(packed, star.rows_of(c, 4))], "n": n}),
    "planes": lambda c, n: json.dumps({"planes": planes(c), "value": n}),
    "list": lambda c, n: json.dumps([[n, 1], c, 0.5]),
    "python": lambda c, n: str((c, "win", n)),
    "pieces": lambda c, n: json.dumps(
        {
            "pegs": [dict(zip("qrs", cube(i), strict=True), seat=c[i]) for i in range(121) if c[i]],
            "z": n,
        }
    ),
    "csv-packed": lambda c, n: table([f"g{n}", packed(c), "won, easily"]),
    "csv-list": lambda c, n: table([n, json.dumps(c), 0.5]),
    "csv-quoted-list": lambda c, n: table([n, json.dumps([str(x) for x in c])]),
    "csv-columns": lambda c, n: table([*c, n / 7]),
    "csv-labels-first": lambda c, n: table([f"g{n}", "win", *c], delimiter=";"),
    "tabs": lambda c, n: f"{packed(c)}\t{n}",
    "spaces": lambda c, n: f"{packed(c)} {n % 2}",
    "list-and-label": lambda c, n: f"{c} {n % 2}",
    "bare": lambda c, n: packed(c),
    "bare-list": lambda c, n: str(c),
    "bare-matrix": lambda c, n: str(star.matrix(c, 4, -1, "axial")),
}


def file_of(row, boards, header=""):
    return header + "".join(row(cells, n) + "\n" for n, cells in enumerate(boards))


def turned(boards, t=TURN):
    return [star.transformed(cells, 4, t.turns, t.mirror) for cells in boards]


def same(text, **options):
    return b"".join(
        transform_lines(pieces(text.encode(), 999), TURN, format="same", **options)
    ).decode()


def in_order(text):
    return [sorted(map(str, json.loads(line)["pegs"])) for line in text.splitlines()]


BOARDS = positions([0, 0, 1, 2], count=5)


@pytest.mark.parametrize("name", ROWS)
def test_a_row_keeps_its_other_fields(name):
    before, after = (file_of(ROWS[name], boards) for boards in (BOARDS, turned(BOARDS)))
    if name == "pieces":  # which stay in their order
        assert in_order(same(before)) == in_order(after)
    else:
        assert same(before) == after


@pytest.mark.parametrize("item", ["", "1 2", "[1]", '"a, b"'])
def test_a_later_row_is_checked_as_the_first_is(item):
    good = file_of(ROWS["json"], BOARDS[:1])
    with pytest.raises(InputError, match="line 2: "):
        same(good + good.replace(", 0, ", f", {item}, ", 1))


def test_a_comma_in_a_packed_line_is_a_peg():
    line = "a,b" + "c" * 104 + "," + "R" + "." * 12
    assert b"".join(transform_lines(line, Transform(3))).decode() == line[::-1] + "\n"


def test_symbols_of_any_width():
    boards = positions([-1, 0, 12, None, "é", "ab"], count=5)
    assert same(file_of(ROWS["json"], boards)) == file_of(ROWS["json"], turned(boards))


@pytest.mark.parametrize("name", ["json", "csv-packed", "csv-columns", "spaces"])
def test_labels_are_never_dropped_unasked(name):
    before, after = (file_of(ROWS[name], boards) for boards in (BOARDS, turned(BOARDS)))
    assert b"".join(transform_lines(before, TURN)).decode() == after


def test_the_format_line_says_what_it_leaves_out():
    notes = []
    lines = transform_lines(file_of(ROWS["json"], BOARDS), TURN, format="line", note=notes.append)
    assert b"".join(lines).decode().split() == list(map(packed, turned(BOARDS)))
    assert "Left out" in notes[0]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (["player", *(f"c{i}" for i in range(121)), "won"], lambda c, n: table([1, *c, 0])),
        ([*range(121), "label"], lambda c, n: table([*c, 1])),
        ([f"hole_{i}" for i in range(121)], lambda c, n: table(c)),
        (["id", "board", "value"], lambda c, n: table([n, packed(c), 1])),
    ],
    ids=["numbered", "pandas", "alone", "packed"],
)
def test_a_header_stays_and_tells_the_columns(header, row):
    before, after = (file_of(row, b, table(header) + "\n") for b in (BOARDS, turned(BOARDS)))
    assert same(before) == after


def test_a_label_that_looks_like_a_peg_is_asked_about():
    def row(cells, n):
        return table([*cells, n % 2])

    with pytest.raises(InputError, match="which should") as question:
        same(file_of(row, BOARDS))
    assert question.value.candidates == ("1-121", "2-122")
    assert same(file_of(row, BOARDS), field="1-121") == file_of(row, turned(BOARDS))


def test_two_positions_in_a_row_are_asked_about():
    def row(cells, _):
        return json.dumps({"before": cells, "after": cells[::-1]})

    with pytest.raises(InputError, match="before,after"):
        same(file_of(row, BOARDS))
    assert same(file_of(row, BOARDS), field="before,after") == file_of(row, turned(BOARDS))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_is_saved_as_it_was(encoding, newline):
    before, after = (
        ("\n" + file_of(ROWS["strings"], boards)[:-1]).replace("\n", newline).encode(encoding)
        for boards in (BOARDS[:2], turned(BOARDS[:2]))
    )
    assert b"".join(transform_lines(pieces(before, 1), TURN, format="same")) == after


@pytest.mark.parametrize(
    "name", ["json", "nested", "packed", "csv-packed", "csv-columns", "planes"]
)
def test_a_bad_row_is_named_after_the_good_ones_are_written(name):
    good = file_of(ROWS[name], BOARDS)
    last = good.splitlines()[-1]
    middle = last.index("0", len(last) // 2)
    bad = last[:middle] + last[middle + 1 :].lstrip(", ")
    written = []
    with pytest.raises(InputError, match="line 6: "):
        written.extend(transform_lines([f"{good}{bad}\n{good}"], TURN))
    assert b"".join(written).decode() == file_of(ROWS[name], turned(BOARDS))


@pytest.mark.parametrize("name", ["json", "packed", "nested"])
def test_canonical_rows(name):
    least = list(map(min, *(turned(BOARDS, t) for t in TRANSFORMS)))
    result = b"".join(canonical_lines(file_of(ROWS[name], BOARDS))).decode()
    assert result == file_of(ROWS[name], least)


@pytest.mark.parametrize(
    ("row", "header", "name"),
    [
        (lambda c, move: json.dumps({"move": move, "board": c}), "", "move"),
        (lambda c, move: table([packed(c), 1, move]), "board,won,move\n", "move"),
        (lambda c, move: table([move, packed(c)]), "", "1"),
    ],
)
def test_a_rows_moves_are_turned_with_its_board(row, header, name):
    goes = star.destinations(4, TURN.turns, TURN.mirror)
    before = file_of(lambda c, n: row(c, f"{n}-14-27"), BOARDS, header)
    after = file_of(lambda c, n: row(c, f"{goes[n]}-{goes[14]}-{goes[27]}"), turned(BOARDS), header)
    assert same(before, moves=name) == after
    with pytest.raises(InputError, match="is an action"):
        same(file_of(row, BOARDS, header), moves=name)


def test_a_rows_move_may_be_a_list_of_holes():
    def rows(boards, move):
        return file_of(lambda c, _: json.dumps({"board": c, "move": move}), boards)

    goes = star.destinations(4, TURN.turns, TURN.mirror)
    after = rows(turned(BOARDS), [goes[3], goes[14]])
    assert same(rows(BOARDS, [3, 14]), moves="move", layout="hole") == after


@pytest.mark.parametrize("field", [None, "board"])
def test_a_list_of_rows_on_one_line_is_not_turned_in_part(field):
    with pytest.raises(InputError, match='several fields "board"'):
        same(json.dumps([{"board": cells} for cells in BOARDS]), field=field)


def test_rows_of_a_rhombus():
    grids = [
        [[random.Random(n + 9 * y + x).choice([0, 0, 1]) for x in range(9)] for y in range(9)]
        for n in range(3)
    ]
    before = "".join(json.dumps({"board": grid, "z": 1}) + "\n" for grid in grids)
    result = b"".join(transform_lines(before, Transform(mirror=True), layout="rhombus-main"))
    boards = [json.loads(line)["board"] for line in result.splitlines()]
    assert boards == [list(map(list, zip(*grid, strict=True))) for grid in grids]
