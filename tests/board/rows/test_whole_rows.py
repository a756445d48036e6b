"""Making a move and then transforming equals transforming and then making the transformed move.

Each test builds a move and its mirror image with the oracle, writes both in one layout and
spelling, and expects Parlour to take one to the other.
"""

import cmath
import json
import math
import random
from typing import NamedTuple

import numpy as np
import pytest

from parlour import InputError, Question
from parlour.board import (
    TRANSFORMS,
    Transform,
    canonical_lines,
    read,
    rotate,
    transform_lines,
    transform_moves,
)
from tests.board.reading.test_reading import lines
from tests.board.reading.test_same_form import cube
from tests.board.rows.test_records import table
from tests.board.test_reference import CASES
from tests.oracles import star

MIRROR = Transform(mirror=True)
POINTS = star.points(4)
WAYS = [cmath.rect(1, -math.pi / 3 * d) for d in range(6)]  # E, SE, SW, W, NW, NE


def hole_at(point):
    return next((hole for hole, p in enumerate(POINTS) if abs(p - point) < 0.01), None)


STEPS = [(a, b) for a, p in enumerate(POINTS) for w in WAYS if (b := hole_at(p + w)) is not None]


class Play(NamedTuple):
    cells: list
    path: list

    def after(self, t):
        goes = star.destinations(4, t.turns, t.mirror)
        return Play(
            star.transformed(self.cells, 4, t.turns, t.mirror), [goes[h] for h in self.path]
        )

    def made(self):
        cells = self.cells.copy()
        cells[self.path[0]], cells[self.path[-1]] = 0, cells[self.path[0]]
        return cells

    @property
    def action(self):
        step = POINTS[self.path[1]] - POINTS[self.path[0]]
        return 6 * self.path[0] + next(
            d for d, w in enumerate(WAYS) if abs(w - step / abs(step)) < 0.01
        )


def play(draw):
    """A step or a jump, in a position that allows it."""
    start, end = draw.choice(STEPS)
    cells = draw.choices([0, 0, 0, 0, 1, 2], k=121)
    if draw.random() < 0.4 and (beyond := hole_at(2 * POINTS[end] - POINTS[start])) is not None:
        cells[end], end = 2, beyond
    cells[start], cells[end] = 1, 0
    return Play(cells, [start, end])


def in_matrix(form, transposed=False):
    def hold(cells):
        rows = np.array(star.matrix(cells, 4, -1, form))
        return (rows.T if transposed else rows).tolist()

    numbered = np.array(hold(range(121)))
    places = [tuple(map(int, np.argwhere(numbered == hole)[0])) for hole in range(121)]
    return hold, {
        "hole": lambda h: (sorted(places).index(places[h]),),
        "row,col": places.__getitem__,
    }


LAYOUTS = {
    "flat": (list, {"hole": lambda h: (h,), "q,r,s": cube, "q,r": lambda h: cube(h)[:2]}),
    "rows": (lambda cells: star.rows_of(cells, 4), {"hole": lambda h: (h,), "q,r,s": cube}),
    "transposed": in_matrix("doubled", transposed=True),
    **{form: in_matrix(form) for form in ("doubled", "axial", "other-axial", "offset")},
}


def bare(places):
    return [place[0] if len(place) == 1 else place for place in places]


def commas(place):
    return ",".join(map(str, place))


# These show how many numbers a hole has, and so need no question under the usual axes.
PLAIN = {
    "dashes": lambda ps: "-".join(map(str, bare(ps))),
    "arrows": lambda ps: " -> ".join(map(commas, ps)),
    "words": lambda ps: "Player 2 moves from {} to {}.".format(*bare(ps)),
    "other-words": lambda ps: "12. Red 120 plays {}=>{}".format(*bare(ps)),
    "numpy": lambda ps: str(np.array(bare(ps))),
    "numpy-repr": lambda ps: repr(np.array(bare(ps), np.int8)),
    "numpy-floats": lambda ps: "[{}]".format(
        " ".join(f"[{' '.join(f'{n}.' for n in p)}]" if p[1:] else f"{p[0]}." for p in ps)
    ),
    "json": lambda ps: json.dumps(bare(ps), indent=1),
    "object": lambda ps: json.dumps(
        dict(zip(["start", "end"], bare(ps), strict=True)), sort_keys=True
    ),
}
FLAT = {
    "commas": lambda ps: ",".join(map(commas, ps)),
    "spaces": lambda ps: "  ".join(str(n) for p in ps for n in p),
    "one-list": lambda ps: str([n for p in ps for n in p]),
}


def numbers(text):
    """NumPy pads its columns by the widest number, which a transform changes."""
    return text.replace(" ", "")


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_move_and_its_board_turn_together(name):
    (hold, axes), draw, asked = LAYOUTS[name], random.Random(name), []
    for own, place in axes.items():
        stated = read(json.dumps(hold(play(draw).cells)), own)
        for spelling, spell in (PLAIN | FLAT).items():
            before, t = play(draw), draw.choice(TRANSFORMS[1:])
            after = before.after(t)
            written, expected = (
                spell([place(hole) for hole in one.path]) for one in (before, after)
            )
            reading = read(json.dumps(hold(before.cells)))
            assert numbers(stated.moves(t, written).transformed(t)) == numbers(expected), written
            assert read(hold(before.made())).transform(t) == hold(after.made())
            try:
                assert numbers(reading.moves(t, written).transformed(t)) == numbers(expected), (
                    written
                )
                pasted = rotate(
                    f"{reading.text()}\nMove: {written}", t.turns, mirror=t.mirror, format="same"
                )
                assert numbers(pasted) == numbers(f"{hold(after.cells)}\nMove: {expected}")
            except Question as question:
                asked.append((spelling, own, " ".join(question.candidates)))
    assert len(asked) <= len(PLAIN | FLAT)
    for spelling, own, choices in asked:
        assert spelling in FLAT or own == "q,r"
        assert own in choices.split()


def test_every_step_as_numpy_prints_it():
    place, goes = LAYOUTS["doubled"][1]["row,col"], star.destinations(4, 0, True)
    assert len(STEPS) == 624
    for step in STEPS:
        before, after = (
            str(np.array([*map(place, holes)])) for holes in (step, [goes[h] for h in step])
        )
        assert numbers(transform_moves(before, MIRROR, "doubled")) == numbers(after)


@pytest.mark.parametrize(
    ("moves", "layout", "expected"),
    [
        ("3,9,4,8", "doubled", "3,15,4,16"),
        ("3,9,4,8", "doubled hole", "5,6,4,7"),
        ("4 -8 4 3 -7 4", None, "4 -8 4 4 -7 3"),
        ("P2: 3_14", None, "P2: 5_18"),
        ("3 -14", None, "5 -18"),
        ("Piece 3 jumps to 14", None, "Piece 5 jumps to 18"),
        ("1. 3-14\r\n2. 6-15\n", None, "1. 5-18\r\n2. 9-17\n"),
        ("(np.int64(3), np.int64(14))", None, "(np.int64(5), np.int64(18))"),
        (
            '{"col": 9, "row": 3} {"col": 8, "row": 4}',
            "doubled",
            '{"col": 15, "row": 3} {"col": 16, "row": 4}',
        ),
        ("a3-b3, C1xC3 a1b1", "rhombus-main col,row+1", "c1-c2, A3xC3 a1a2"),
        ("a3-b3", "rhombus-main col,-row+9", "g9-g8"),
        ("b2-c1", "rhombus-main", "b2-a3"),
        ("d1-e5", None, "d4-e9"),
    ],
)
def test_spellings(moves, layout, expected):
    assert transform_moves(moves, MIRROR, layout) == expected


@pytest.mark.parametrize(
    ("moves", "layout"),
    [
        ("3,9,4,8", None),
        ("a3-b3", "rhombus-main"),
        ("(0,0)-(1,0)", None),
        ("3-14 60", None),
        ('{"x": 9, "y": 3} {"x": 8, "y": 4}', "doubled"),
    ],
)
def test_every_choice_that_is_offered_works(moves, layout):
    with pytest.raises(Question) as question:
        transform_moves(moves, MIRROR, layout)
    assert {transform_moves(moves, MIRROR, choice) for choice in question.value.candidates} - {
        moves
    }


def test_a_stated_layout_is_obeyed():
    with pytest.raises(InputError, match="as row,col"):
        transform_moves("3-14-27", MIRROR, "doubled row,col")


def test_the_pegs_choose_between_readings_and_the_choice_is_shown():
    reading = read([[1, 0, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 2]], "rhombus-main")
    moves = reading.moves(MIRROR, "a4-b4 b4-b3")
    assert str(moves) == "2 moves, as a letter for the column, and the row from the bottom"


@pytest.mark.parametrize(
    "aside", ["Score: 1-2", "2024-01-15", "shape (17, 25)", "Move 12 of 14", "17x25", "0 1 2 3 4 5"]
)
def test_other_numbers_beside_a_board_stay(aside):
    before = play(random.Random(1))
    texts = (
        lines(star.matrix([*map(str, one.cells)], 4, "#", "doubled"))
        for one in (before, before.after(MIRROR))
    )
    text, expected = (f"{aside}\n{board}" for board in texts)
    assert rotate(text, 0, mirror=True, format="same") == expected


def test_moves_beside_a_board_follow_a_star():
    text = (CASES / "moves" / "small-star.txt").read_text()
    assert rotate(f"Game 7\n{text}1-5\nthen 5-6\n", 3) == rotate(text, 3) + "11-7\nthen 7-6\n"


def dense(action, length):
    return [0.75 if a == action else 0 for a in range(length)]


def pair(p):
    return 121 * p.path[0] + p.path[1]


def planes_of_steps(p):
    return np.reshape(dense(p.action, 726), (121, 6)).T.tolist()


def one_hot(p):
    return np.eye(3, dtype=int)[p.cells]


def as_json(**fields):
    return lambda p: json.dumps(
        {"id": 700, "board": p.cells, **{k: f(p) for k, f in fields.items()}, "value": -1}
    )


def doubled(p):
    return [LAYOUTS["doubled"][1]["row,col"](hole) for hole in p.path]


def in_doubled(fields):
    return lambda p: json.dumps(
        {"board": star.matrix(p.cells, 4, -1, "doubled"), **fields(*doubled(p))}
    )


A, P, M = {"action": "a"}, {"policy": "p"}, {"moves": "m"}
ROWS = {
    "action": (as_json(a=lambda p: p.action), A),
    "actions": (as_json(a=lambda p: [726, p.action]), A),
    "pairs": (as_json(a=pair), A),
    "dense": (as_json(p=lambda p: dense(p.action, 727), a=lambda p: p.action), A | P),
    "dense-pairs": (as_json(p=lambda p: dense(pair(p), 121**2), a=pair), A | P),
    "dense-holes": (as_json(p=lambda p: dense(p.path[0], 121)), P),
    "dense-planes": (as_json(p=planes_of_steps), P),
    "sparse": (as_json(p=lambda p: {p.action: 0.5, 726: 0.5}), P),
    "sparse-lists": (as_json(p=lambda p: [[p.action, 0.5]]), P),
    "sparse-objects": (as_json(p=lambda p: [{"n": 7, "action": p.action}]), P),
    "sparse-columns": (as_json(p=lambda p: {"indices": [p.action], "probs": [1.0]}), P),
    "sparse-moves": (as_json(p=lambda p: {"{}-{}".format(*p.path): 1.0}), P),
    "list": (as_json(m=lambda p: p.path), M),
    "object": (as_json(m=lambda p: {"from": p.path[0], "to": p.path[1]}), M),
    "with-piece": (as_json(m=lambda p: {"piece": 3, "from": p.path[0], "to": p.path[1]}), M),
    "plain-name": (as_json(step=lambda p: p.path), {"moves": "step"}),
    "two-fields": (as_json(m=lambda p: p.path[0], n2=lambda p: p.path[1]), {"moves": "m,n2"}),
    "two-spellings": (
        as_json(m=lambda p: "{}-{}".format(*p.path), n2=lambda p: [p.path] * 2),
        {"moves": "m,n2"},
    ),
    "sparse-ends": (as_json(p=lambda p: [{"from": p.path[0], "to": p.path[1], "p": 1}]), P),
    "two-places": (in_doubled(lambda a, b: {"from": a, "to": b}), {"moves": "from,to"}),
    "four-fields": (
        in_doubled(
            lambda a, b: {"from_col": a[1], "from_row": a[0], "to_col": b[1], "to_row": b[0]}
        ),
        {"moves": ["from_col", "from_row", "to_col", "to_row"]},
    ),
    "four-numbers": (
        in_doubled(lambda a, b: dict(zip(["y1", "x1", "y2", "x2"], a + b, strict=True))),
        {"moves": "y1,x1,y2,x2"},
    ),
    "direction": (
        as_json(m=lambda p: p.path[0], dir=lambda p: p.action % 6),
        {"moves": "m", "action": "dir"},
    ),
    "direction-word": (
        as_json(
            m=lambda p: p.path[0], d=lambda p: ["e", "se", "sw", "w", "nw", "ne"][p.action % 6]
        ),
        {"moves": "m,d"},
    ),
    "nested": (lambda p: json.dumps({"s": {"b": p.cells}, "y": {"a": p.action, "z": 1}}), A),
    "tuple": (lambda p: str((p.cells, dense(p.action, 726), 0.5)), {"policy": "2"}),
    "printed": (lambda p: str({"board": p.cells, "a": np.int64(p.action)}), A),
    "planes-last": (lambda p: json.dumps({"x": one_hot(p).tolist(), "a": p.action}), A),
    "planes-flat": (
        lambda p: json.dumps({"x": one_hot(p).T.ravel().tolist(), "a": p.action}),
        A | {"layout": "chw"},
    ),
    "csv": (
        lambda p: table(["".join(map(str, p.cells)), p.action, dense(p.action, 726), 1]),
        {"action": "2", "policy": "3"},
    ),
    "csv-columns": (
        lambda p: table([*p.cells, *dense(p.action, 726), 0.5], delimiter=";"),
        {"field": "1-121", "policy": "122-847"},
    ),
}


def file_of(row, plays):
    return "".join(row(one) + "\n" for one in plays)


def text_of(blocks):
    return b"".join(blocks).decode()


@pytest.mark.parametrize("name", ROWS)
def test_a_whole_row_turns_together_or_is_asked_about(name):
    (row, said), draw = ROWS[name], random.Random(name)
    plays, t = [play(draw) for _ in range(3)], draw.choice(TRANSFORMS[1:])
    before = file_of(row, plays)
    assert text_of(transform_lines(before, t, **said)) == file_of(row, [p.after(t) for p in plays])
    least = [min((p.after(t) for t in TRANSFORMS), key=lambda image: image.cells) for p in plays]
    if "planes-" not in name:
        assert text_of(canonical_lines(before, **said)) == file_of(row, least)
    with pytest.raises(Question):
        next(transform_lines(before, t, **{k: said[k] for k in ("field", "layout") if k in said}))


def test_a_header_names_the_columns_of_a_policy():
    header = table([*(f"c{i}" for i in range(121)), *(f"p_{i}" for i in range(726)), "from", "to"])
    plays = [play(random.Random(seed)) for seed in range(2)]
    before, after = (
        f"{header}\n" + file_of(lambda p: table([*p.cells, *dense(p.action, 726), *p.path]), some)
        for some in (plays, [p.after(MIRROR) for p in plays])
    )
    assert text_of(transform_lines(before, MIRROR, policy="p", moves="FROM, to")) == after


PLAY = play(random.Random(1))


def json_lines(*rows, cells=PLAY.cells):
    return "".join(json.dumps({"board": cells, **row}) + "\n" for row in rows)


def test_plain_fields_and_kept_ones_stay():
    row = {"id": 314, "value": [1, 0], "to_move": 2, "move_number": 57, "game": "g-12", "action": 9}
    result = text_of(transform_lines(json_lines(row), MIRROR, keep="action"))
    assert result == json_lines(row, cells=PLAY.after(MIRROR).cells)


@pytest.mark.parametrize(
    "row", [{"N": {"40": 7}}, {"q_values": {"40": 0.5}}, {"value": [[40, 0.5]]}, {"best_index": 40}]
)
def test_a_plain_name_does_not_hide_actions(row):
    with pytest.raises(Question, match=next(iter(row))):
        text_of(transform_lines(json_lines(row), MIRROR))


def test_a_value_for_each_player_needs_no_mention():
    row = {"scores": {"1": 40, "2": 17}, "rewards": [[1, 40], [2, 9]], "game_index": 40}
    result = text_of(transform_lines(json_lines(row), MIRROR))
    assert result == json_lines(row, cells=PLAY.after(MIRROR).cells)


def test_a_last_row_needs_no_move():
    rows = [{"a": 40, "m": "6-14"}, {"a": None, "m": "pass"}, {"a": -1, "m": None}, {}]
    result = text_of(transform_lines(json_lines(*rows), MIRROR, **A, **M))
    rows[0] = {"a": 59, "m": "9-18"}
    assert result == json_lines(*rows, cells=PLAY.after(MIRROR).cells)


@pytest.mark.parametrize(
    ("row", "said", "message"),
    [
        ({"a": 900}, A | {"directions": "E,SE,SW,W,NW,NE"}, "no action 900"),
        ({"a": 1500}, A, "how are the actions numbered"),
        ({"a": "3-14"}, A, "written move"),
        ({"p": [0] * 700}, P, "700 entries; expected 726"),
        ({"a": [3, 14]}, A, "looks like a move"),
        ({"m": 7}, M, "is an action"),
        ({"a": 7}, {"action": "b"}, 'no field "b"'),
        ({"a": 7}, A | {"keep": "a"}, "named twice"),
        ({"a": 7}, A | {"format": "line"}, "only the positions"),
    ],
)
def test_a_bad_field_stops_the_run_before_it_writes(row, said, message):
    with pytest.raises(InputError, match=message):
        next(filter(None, transform_lines(json_lines(row), MIRROR, **said)))


@pytest.mark.parametrize("first", [{}, {"y": None}])
def test_a_move_that_first_comes_late_is_not_passed_over(first, tmp_path):
    text, path = json_lines(*[first] * 100, *[{"y": None}] * 300, {"y": "3-14"}), tmp_path / "rows"
    with pytest.raises(Question, match='line 401: "y" could hold'):
        list(transform_lines(iter([text]), MIRROR))
    path.write_text(text)
    with path.open() as as_text, path.open("rb") as as_bytes:
        for source in (text, path, as_text, as_bytes):  # which can be read twice
            with pytest.raises(Question, match='line 401: "y" could hold'):
                next(transform_lines(source, MIRROR))


def test_the_format_line_takes_the_named_field_under_a_header():
    cells = "".join(map(str, PLAY.cells))
    rows = f"id,before,after\n7,{'0' * 121},{cells}\n"
    turned = text_of(transform_lines(rows, Transform(3), format="line", field="after"))
    assert turned == cells[::-1] + "\n"


@pytest.mark.parametrize(
    "row", [{"chosen": [3, 14]}, {"lastAction": 40}, {"best_move": 40}, {"x": dense(7, 726)}]
)
def test_what_may_be_a_move_does_not_stay_behind_beside_one_board(row):
    with pytest.raises(InputError, match="would not be turned"):
        rotate(json_lines(row), format="same")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[9 9] [10 10]]", "[[9 15] [10 14]]"),
        (
            "Move(src=Hex(q=4, r=-8), dst=Hex(q=3, r=-7))",
            "Move(src=Hex(q=4, r=-8), dst=Hex(q=4, r=-7))",
        ),
        ("P1 jumps from 3 to 14", "P1 jumps from 5 to 18"),
    ],
)
def test_a_move_under_a_matrix_needs_no_label(before, after):
    text, expected = (
        f"{star.matrix(one.cells, 4, -1, 'doubled')}\n{move}"
        for one, move in ((PLAY, before), (PLAY.after(MIRROR), after))
    )
    assert rotate(text, 0, mirror=True, format="same") == expected


def test_a_centred_star_offers_the_columns_of_its_print_out():
    text = star.star_text([*map(str, PLAY.cells)]) + "\n[[10 22] [9 21]]"
    with pytest.raises(Question, match="row,doubled"):
        rotate(text, 0, mirror=True)
    assert rotate(text, 0, mirror=True, layout="row,doubled").endswith("[[10 2] [9 3]]")


@pytest.mark.parametrize(
    ("row", "found"),
    [
        (as_json(), lambda line: json.loads(line)["t"]),
        (lambda p: table([*p.cells, 0.5]), lambda line: line.split(",")[-1]),
        (lambda p: "".join(map(str, p.cells)), lambda line: line.split()[1]),
    ],
)
def test_canonical_reports_its_transform(row, found):
    (line,) = text_of(canonical_lines(file_of(row, [PLAY]), report="t")).splitlines()
    assert PLAY.after(TRANSFORMS[int(found(line))]).cells == min(
        PLAY.after(t).cells for t in TRANSFORMS
    )


def test_a_rhombus_turns_its_move_in_an_object():
    path = CASES / "moves" / "lines-move-object.jsonl"
    result = json.loads(text_of(transform_lines(path, MIRROR, moves="move", layout="rhombus-main")))
    assert result["move"] == {"start": [1, 0], "end": [2, 0]}
