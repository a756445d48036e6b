import csv
import io
import json
import random
import string
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InputError
from parlour.board import read, rotate
from parlour.board.reading.sources import MAX_BYTES
from tests.oracles import star

LAYOUTS = ["doubled", "axial", "other-axial", "offset", "other-offset"]


def position(symbols, size=4, seed=1):
    return random.Random(seed).choices(symbols, k=len(star.points(size)))


def lines(rows, template="{row}", separator=" "):
    return "\n".join(
        template.format(row=separator.join(row), n=n, down=len(rows) - n, letter=chr(96 + n))
        for n, row in enumerate(rows, 1)
    )


def centred(rows, template="{row}"):
    longest = max(map(len, rows))
    return lines([[" " * (longest - len(row)) + " ".join(row)] for row in rows], template)


def as_csv(rows, **options):
    out = io.StringIO()
    csv.writer(out, **options).writerows(rows)
    return out.getvalue()


# Each takes rows of symbols. These suit the star's rows and a matrix's alike.
DRESSES = {
    "plain": lines,
    "fenced": lambda rows: f"My board:\n```text\n{lines(rows)}\n```\nRed to move (turn 12)",
    "blank-lines": lambda rows: lines(rows, "{row}\n"),
    "tabs": lambda rows: lines(rows, separator="\t"),
    "invisible": lambda rows: lines(rows, "\u2800\u200b{row}\u200e\u3000", "\u00a0"),
    "numbered": lambda rows: lines(rows, "{n} {row}"),
    "numbered-colon": lambda rows: lines(rows, "Row {n}: {row}"),
    "numbered-bar": lambda rows: lines(rows, "{down:2}|{row}|"),
    "lettered": lambda rows: lines(rows, "{letter}  {row}  {letter}"),
    "boxed": lambda rows: f"+------+\n{lines(rows, '| {row} |')}\n+------+",
    "json": json.dumps,
    "json-indented": lambda rows: json.dumps({"board": rows, "turn": 1}, indent=2),
    "python": lambda rows: f"board = {rows!r}",
    "list-a-line": lambda rows: lines(rows, "[{row}],", ", "),
    "c": lambda rows: "int b[17][25] = {\n" + lines(rows, "{{{row}}}, // row {n}", ",") + "\n};",
    "numpy": lambda rows: (
        "[" + textwrap.fill(lines(rows, "[{row}]"), 30, break_on_hyphens=False) + "]"
    ),
    "matlab": lambda rows: "[" + "; ".join(" ".join(row) for row in rows) + "]",
    "csv": as_csv,
    "csv-semicolons": lambda rows: as_csv(rows, delimiter=";", quoting=csv.QUOTE_ALL),
    "markdown": lambda rows: lines(rows, "| {row} |", " | "),
    "strings": lambda rows: json.dumps([" ".join(row) for row in rows]),
}
PACKED = {
    "packed": lambda rows: lines(rows, separator=""),
    "packed-labels": lambda rows: lines(rows, "{n}: {row}", ""),
    "packed-quoted": lambda rows: lines(rows, "'{row}',", ""),
    "packed-list": lambda rows: json.dumps(["".join(row) for row in rows]),
    "packed-words": lambda rows: " ".join("".join(row) for row in rows),
    "packed-slashes": lambda rows: "/".join("".join(row) for row in rows),
}
STAR_ONLY = {
    "sheared": lambda rows: "\n".join(" " * n + " ".join(row) for n, row in enumerate(rows)),
    "quoted": lambda rows: centred(rows, '"{row} ",'),
    "java": lambda rows: centred(rows, '"{row}\\n" +'),
    "smart-quotes": lambda rows: centred(rows, "“{row}”"),
    "triple-quoted": lambda rows: f'board = """{centred(rows)}"""',
    "one-string": lambda rows: json.dumps(centred(rows)),
    "comment": lambda rows: centred(rows, "#{row}"),
    "glued-labels": lambda rows: lines(rows, "{n}:{row}"),
    "html-spaces": lambda rows: centred(rows).replace(" ", "&nbsp;"),
    "escaped-newlines": lambda rows: centred(rows).replace("\n", "\\n"),
    "escaped-around": lambda rows: f"\n{centred(rows)}\n".replace("\n", "\\n"),
    "quotation": lambda rows: centred(rows, "> {row}"),
    "bracketed-holes": lambda rows: lines([[f"({s})" for s in row] for row in rows]),
    "colours": lambda rows: lines([[f"\x1b[31m{s}\x1b[0m" for s in row] for row in rows]),
    "spreadsheet": lambda rows: as_csv(row + [""] * (30 - len(row)) for row in rows),
    "left-filler": lambda rows: lines([["~"] * (30 - len(row) // 2) + row for row in rows]),
}
FLAT = {
    "spaced": " ".join,
    "commas": ",".join,
    "named": lambda cells: "cells = " + " ".join(cells),
    "header": lambda cells: (
        as_csv([[f"c{i}" for i in range(len(cells))], cells])
        if len(cells) > 13
        else ",".join(cells)
    ),
    "column": "\n".join,
    "json": json.dumps,
    "json-indented": lambda cells: json.dumps({"cells": cells}, indent=1),
    "array": lambda cells: textwrap.fill(
        f"array([{', '.join(cells)}], dtype=int8)", 70, break_on_hyphens=False
    ),
    "wrapped": lambda cells: lines([cells[i : i + 12] for i in range(0, len(cells), 12)]),
}


def cells_of(text):
    return list(read(text).board.cells)


@pytest.mark.parametrize("size", [1, 3, 4])
@pytest.mark.parametrize("dress", DRESSES | PACKED | STAR_ONLY)
def test_decorated_stars(dress, size):
    for symbols in ["..RGB", "0012", ["⚫", "🔴", "❤️", "👩‍🚀"], ["-1", "0", "10"]]:
        if dress not in PACKED or "10" not in symbols:
            cells = position(symbols, size)
            text = (DRESSES | PACKED | STAR_ONLY)[dress](star.rows_of(cells, size))
            assert cells_of(text) == cells


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dress", [name for name in DRESSES | PACKED if name != "packed-words"])
def test_matrices(dress, layout):
    for size, filler, symbols in [
        (4, "9", "0012"),
        (4, "0", "0123456"),
        (2, "#", ".XO"),
        (3, "0", ["-1", "1"]),
    ]:
        if dress not in PACKED or "-1" not in symbols:
            cells = position(symbols, size)
            cells[0] = cells[-1] = symbols[-1]
            reading = read((DRESSES | PACKED)[dress](star.matrix(cells, size, filler, layout)))
            assert list(reading.board.cells) == cells
            assert any("assuming" in note for note in reading.notes)


@pytest.mark.parametrize("size", [1, 2, 4, 9])
@pytest.mark.parametrize("dress", FLAT)
def test_flat_lists(dress, size):
    for symbols in ["0012", ["-1", "0", "red", "blue"]]:
        cells = position(symbols, size)
        assert cells_of(FLAT[dress](cells)) == cells


@pytest.mark.parametrize("peg", string.punctuation)
def test_any_character_is_a_peg(peg):
    for cells in ([peg] * 121, position(peg + "."), position(string.punctuation, seed=ord(peg))):
        rows = star.rows_of(cells, 4)
        for dress in ["plain", "fenced", "json", "csv", "strings", "packed"]:
            assert cells_of((DRESSES | PACKED)[dress](rows)) == cells, dress
        assert cells_of(star.star_text(cells)) == cells_of("".join(cells)) == cells


def test_a_list_as_long_as_a_larger_star_is_still_a_list():
    cells = ["-1"] * 10 + ["0"] * 111
    text = f"[{','.join(cells)}]"
    assert len(text) == len(star.points(6))
    assert cells_of(text) == cells


@pytest.mark.parametrize("spelling", ["{}.", "{}.0", "{}.000000000000000000e+00"])
def test_floats_lose_their_points(spelling):
    cells = position("0123")
    assert (
        cells_of(lines(star.matrix([spelling.format(c) for c in cells], 4, "nan", "axial")))
        == cells
    )


def test_rows_quoted_by_hand_keep_their_backslashes():
    cells = position("\\.")
    assert cells_of(centred(star.rows_of(cells, 4), '"{row}",')) == cells


def test_long_symbols_are_kept_as_written():
    cells = position(["007", "+1", "1.50", "<b>", "a,b", "(R)", "alert(1)", "Peg::Red"])
    assert cells_of(lines(star.rows_of(cells, 4))) == cells


def test_a_padded_matrix_is_not_a_larger_star():
    cells = position("012")
    grid = [["9", "9", *row, "9", "9"] for row in star.matrix(cells, 4, "9", "axial")]
    assert cells_of(lines([["9"] * 21] * 2 + grid + [["9"] * 21] * 2)) == cells


def test_a_data_frame_with_its_header_and_index():
    cells = position("012")
    grid = [[str(n), *row] for n, row in enumerate(star.matrix(cells, 4, "-1", "doubled"))]
    table = [["", *map(str, range(25))], *grid]
    assert cells_of(as_csv(table)) == cells_of(lines(table)) == cells


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_saved(encoding):
    cells = position(".é£")
    assert cells_of(star.star_text(cells).replace("\n", "\r\n").encode(encoding)) == cells


@pytest.mark.parametrize("dress", DRESSES | PACKED | {"quoted": STAR_ONLY["quoted"]})
def test_a_damaged_star_is_refused_at_its_row(dress):
    write = (DRESSES | PACKED | STAR_ONLY)[dress]
    for row in (1, 4, 8, 14):
        rows = star.rows_of(position("..RGB"), 4)
        expected = len(rows[row])
        rows[row + 1].append(rows[row].pop())
        with pytest.raises(InputError, match=f"row {row + 1} has .*, expected {expected}"):
            read(write(rows))


@pytest.mark.parametrize("dress", DRESSES | PACKED)
def test_a_lost_or_doubled_row_is_refused(dress):
    rows = star.rows_of(position("..RGB"), 4)
    for n in (0, 4, 8, 16):
        for damaged in (rows[:n] + rows[n + 1 :], rows[: n + 1] + rows[n:]):
            with pytest.raises(InputError):
                read((DRESSES | PACKED)[dress](damaged))


@pytest.mark.parametrize("dress", DRESSES | PACKED | STAR_ONLY)
def test_damage_never_gives_another_board(dress):
    draw = random.Random(dress)
    for seed in range(12):
        size, layout = draw.choice([2, 3, 4]), draw.choice(LAYOUTS)
        cells = position("00012", size, seed)
        as_matrix = seed % 2 and dress not in (*STAR_ONLY, "packed-words")
        rows = star.matrix(cells, size, "9", layout) if as_matrix else star.rows_of(cells, size)
        target = draw.choice([rows, draw.choice(rows)])
        at = draw.randrange(len(target))
        target[at : at + 1] = [target[at]] * draw.choice([0, 2])
        with suppress(InputError):
            assert cells_of((DRESSES | PACKED | STAR_ONLY)[dress](rows)) == cells


def damaged_matrix(layout, row, column, symbol):
    grid = star.matrix(position("012"), 4, "9", layout)
    grid[row][column : column + 1] = symbol
    return lines(grid)


STAR = star.star_text(position("..RGB"))
REFUSALS = {
    "line 5: row 5 has 14 symbols, expected 13": STAR.replace(
        "\n" + STAR.split("\n")[4], "\n, " + STAR.split("\n")[4]
    ),
    "line 16: row 17, of 1 symbol, is missing": STAR.rpartition("\n")[0],
    "line 17: row 17 has 2 symbols": STAR.rpartition("\n")[0] + "\nPlayer: 1",
    "line 19: a second board": f"{STAR}\n\n{STAR}",
    "line 2: a second position": "0" * 121 + "\n" + "1" * 121,
    "line 1: 120 symbols, but the usual star has 121": str([0] * 120),
    "line 1: 122 symbols": "x" * 122,
    "line 1: 119 symbols": f"board = {[0] * 119}",
    'row 2 has "1" in column 1, which is outside': damaged_matrix("doubled", 1, 0, ["1"]),
    "row 7 of the matrix has 16 entries, expected 17": damaged_matrix("axial", 6, 8, []),
    "row 1 of the matrix has 24 entries, expected 25": damaged_matrix("doubled", 0, 12, []),
    "can be read in two ways": lines(star.matrix(["0"] * 48 + ["1"] + ["0"] * 72, 4, "0", "axial")),
    "where one character was expected": STAR.replace("\n", "<br>\n"),
    "row 1 has 2 symbols": STAR.replace("\n", " R\n", 1),
    "a hole is blank": json.dumps(star.rows_of(position(" X"), 4)),
    "unprintable": STAR.replace("R", "\a"),
    "up to 64 characters": STAR.replace("R", "R" * 65),
    "no board here": " \n",
    "limit of 1 MB": "é" * (MAX_BYTES // 2 + 1),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_place_and_the_cause(message):
    with pytest.raises(InputError, match=message):
        read(REFUSALS[message])


def test_sizes_go_up_to_30():
    assert read(star.star_text(position("ab", 30), 30)).board.size == 30
    with pytest.raises(InputError, match="30"):
        read(star.star_text(position("ab", 31), 31))


def test_text_up_to_the_limit_is_read():
    assert cells_of((STAR + "\n" + "some notes " * MAX_BYTES)[:MAX_BYTES]) == STAR.split()


NOISE = st.text("01.R \n\t,;:|[](){}\"'`\\/#-\u200d\ufe0f\0é", max_size=8)


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.sampled_from([*DRESSES.values(), *PACKED.values()]),
    st.booleans(),
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 30), NOISE | st.text(max_size=3)), max_size=4
    ),
)
def test_any_text_gives_a_board_or_an_input_error(dress, as_matrix, edits):
    cells = position("012", 2)
    text = dress(star.matrix(cells, 2, "9", "axial") if as_matrix else star.rows_of(cells, 2))
    for place, cut, added in edits:
        at = int(place * len(text))
        text = text[:at] + added + text[at + cut :]
    try:
        board = read(text).board
    except InputError:
        return
    assert len(board.cells) == len(star.points(board.size))


@pytest.mark.parametrize("word", ["Done", "None", ">>>"])
@pytest.mark.parametrize("row", [0, 16])
def test_a_title_or_footer_does_not_stand_in_for_a_lost_tip(word, row):
    text = rotate(" ".join(position("ab.")), 0).splitlines()
    text[row] = word
    with pytest.raises(InputError, match=f"line {row + 1}: .* tip is missing"):
        read("\n".join(text))


@pytest.mark.parametrize("hole", [0, 120])
def test_a_long_symbol_may_stand_in_a_tip(hole):
    cells = position("ab.")
    cells[hole] = "King"
    assert list(read(rotate(" ".join(cells), 0)).board.cells) == cells
