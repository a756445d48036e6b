import io
import json
from pathlib import Path

import pytest

from parlour.board import Transform, opening, random_position, write
from parlour.cli import main
from tests.oracles import star

CASES = Path(__file__).parents[1] / "board" / "cases"
EXAMPLE, TURNED = CASES / "example.txt", CASES / "example-turned-once.txt"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("turns", ["1", "-5", "6" * 9000 + "1"], ids=["1", "-5", "long"])
def test_the_puzzles_own_pair(run, turns):
    assert run("rotate", turns, EXAMPLE) == (0, TURNED.read_text(), "")
    assert run("rotate", turns, stdin=EXAMPLE.read_text()) == (0, TURNED.read_text(), "")


def test_the_mirror_comes_first_wherever_the_option_stands(run):
    expected = star.star_text(star.transformed(EXAMPLE.read_text().split(), 4, -1, True)) + "\n"
    assert run("rotate", -1, "--mirror", EXAMPLE)[1] == expected
    assert run("rotate", -1, EXAMPLE, "--mirror")[1] == expected


def test_assumptions_go_to_standard_error(run):
    status, out, err = run("rotate", 0, CASES / "matrix-17x25.txt")
    assert (status, out) == (0, (CASES / "matrix-17x25.expected").read_text())
    assert "17×25 matrix" in err


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["rotate", "1.5", EXAMPLE], "", "turns must be a whole number"),
        (["rotate", 1], EXAMPLE.read_text().replace("B . B", "B B"), "line 7: row 7 has 10"),
        (["rotate", 1], " " * 2**20 + "x", "limit of 1 MB"),
        (["rotate", 1, "--lines", "--format", "json"], "", "cannot be json"),
        (["board", "compare", EXAMPLE, "-"], "x", "-: "),
        (["board", "view", "top", EXAMPLE, "--players", "R,G"], "", "bottom=R top=G"),
        (["board", "new", "2", "--size", 31], "", "size must be from 1 to 30"),
    ],
    ids=range(7),
)
def test_bad_input(run, arguments, stdin, message):
    status, out, err = run(*arguments, stdin=stdin)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(("count", "options"), [(1, ["--lines"]), (3, []), (9000, [])])
def test_a_file_of_positions_is_streamed(run, count, options):
    cells = EXAMPLE.read_text().split()
    _, out, _ = run("rotate", 1, *options, stdin=("".join(cells) + "\n") * count)
    assert out == ("".join(TURNED.read_text().split()) + "\n") * count


def test_equivalent_positions_have_one_canonical_form(run):
    assert run("board", "canonical", EXAMPLE)[1] == run("board", "canonical", TURNED)[1]
    images = [write(random_position().transform(Transform(n)), "line") for n in range(6)]
    for group, forms in (("turns", 1), ("mirror", 6)):
        _, out, _ = run("board", "canonical", "--group", group, stdin="\n".join(images))
        assert len(set(out.split())) == forms


def test_compare(run):
    assert "turn 60° clockwise" in run("board", "compare", EXAMPLE, TURNED)[1]
    _, out, _ = run(
        "board", "compare", EXAMPLE, "-", "--json", stdin=TURNED.read_text().replace("B", "X", 1)
    )
    assert json.loads(out)["differences"] == [
        {"hole": 0, "coordinates": [4, -8, 4], "first": "B", "second": "X"}
    ]


def test_symmetries(run):
    _, out, _ = run("board", "symmetries", "--json", stdin=write(opening(2)))
    assert [image["same_as"] for image in json.loads(out)["images"]] == [*range(6), *range(6)]


@pytest.mark.parametrize("options", [["--relabel"], ["--players", "bottom=R top=G"]])
def test_the_view_from_a_seat(run, options):
    start = write(opening(2)) + "\n"
    assert run("board", "view", "top", *options, stdin=start)[1] == start


def test_the_same_form_with_its_moves(run):
    _, out, _ = run(
        "rotate", 3, "--format", "same", "--moves", "3-14", stdin=f"b = {[*range(121)]}"
    )
    assert out == f"b = {[*range(121)][::-1]}\n117-106\n"
    assert (
        run("rotate", 3, EXAMPLE, "--format", "svg", "--moves", "3-14")[1].count("<polyline") == 1
    )


@pytest.mark.parametrize("options", [["--lines", "--format", "same"], ["--lines"], []])
def test_training_rows_keep_their_labels(run, options):
    def rows(cells):
        return "".join(json.dumps({"board": cells, "value": n}) + "\n" for n in range(3))

    cells = [1, 2] + [0] * 119
    status, out, err = run("rotate", 3, *options, stdin=rows(cells))
    assert (status, out) == (0, rows(cells[::-1]))
    assert 'in the field "board"' in err


def test_a_row_is_asked_about_before_anything_is_written_and_then_turned_whole(run):
    command = ["rotate", 0, "--mirror", "--lines", CASES / "moves" / "lines-policy-unturned.jsonl"]
    status, out, err = run(*command, "--action", "action")
    assert (status, out) == (2, "")
    assert "--policy policy --moves move" in err
    row = json.loads(
        run(*command, "--action", "action", "--policy", "policy", "--moves", "move")[1]
    )
    assert (row["action"], row["policy"].index(1), row["move"]) == (26, 26, "4-7")
    assert json.loads(run(*command, "--keep", "action,policy", "--keep", "move")[1])["action"] == 7


def test_a_canonical_row_takes_its_move_along(run):
    path = CASES / "moves" / "canonical-lines-move.jsonl"
    row = json.loads(
        run("board", "canonical", "--lines", path, "--moves", "move", "--report", "t")[1]
    )
    goes = star.destinations(1, row["t"] % 6, row["t"] >= 6)
    assert (row["board"].index(1), row["move"]) == (goes[1], f"{goes[1]}-{goes[5]}")


def test_a_question_is_answered_by_a_flag(run):
    sparse = json.dumps([[int((y, x) == (3, 4)) for x in range(9)] for y in range(9)])
    status, out, err = run("rotate", 0, "--mirror", stdin=sparse)
    assert (status, out) == (2, "")
    assert "rhombus-main" in err
    _, out, _ = run(
        "rotate", 0, "--mirror", "--layout", "rhombus-main", "--format", "same", stdin=sparse
    )
    assert json.loads(out)[4][3] == 1


def test_a_key_and_code(run):
    _, out, _ = run(
        "board", "key", "--players", "bottom=R top=G", "--to-move", "G", stdin=write(opening(2))
    )
    assert out == f"bottom=R top=G; G to move; {write(opening(2), 'line')}\n"
    names = {}
    exec(run("board", "code", 1, EXAMPLE)[1], names)
    assert names["HOLES"] == star.destinations(4, 1)


def test_one_table(run):
    _, out, _ = run("board", "table", "--turns", -1, "--mirror", "--size", 2)
    (entry,) = json.loads(out)["transforms"]
    assert entry["destinations"] == star.destinations(2, -1, True)
