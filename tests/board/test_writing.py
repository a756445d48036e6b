import json
import random
import string
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InputError
from parlour.board import TRANSFORMS, Board, opening, read, svg, write
from parlour.board.picture import looks
from parlour.board.tables import tables
from parlour.board.writing import FORMATS
from tests.oracles import star

GOLDEN = Path(__file__).parent / "golden"
symbols = st.one_of(
    st.sampled_from(string.punctuation + "0aR"),
    st.sampled_from(["-1", "10", "3.", "0.5", "_", "__", "red", "🔴", "❤️", "🇫", "\u0301", "中"]),
    st.text(string.punctuation + "a1", min_size=1, max_size=3),
)


def board_of(alphabet, size, seed=0):
    return Board(random.Random(seed).choices(alphabet, k=len(star.points(size))))


@pytest.mark.slow
@settings(max_examples=100)
@given(
    st.lists(symbols, min_size=1, max_size=4), st.sampled_from([1, 2, 3, 4, 6]), st.integers(0, 9)
)
def test_every_format_reads_back(alphabet, size, seed):
    board = board_of(alphabet, size, seed)
    for name in FORMATS:
        assert read(write(board, name)).board == board, name


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_punctuation_is_written_bare_and_reads_back(name):
    for alphabet in [*string.punctuation, string.punctuation, '[],"', ",0"]:
        board = board_of(alphabet, 4)
        text = write(board, name)
        assert read(text).board == board
        assert name != "star" or text == star.star_text(board.cells)
        assert name != "matrix" or text.split()[12] == board.cells[0]


@pytest.mark.parametrize("name", FORMATS)
def test_the_largest_star_reads_back(name):
    board = board_of(["-1", "0", "12"], 30)
    assert read(write(board, name)).board == board


def test_the_grid_widens_for_long_symbols():
    assert write(Board(["-1", *"00000", "red", *"000000"])).split("\n") == [
        "      -1",
        "0   0   0   0",
        "  0  red  0",
        "0   0   0   0",
        "      0",
    ]


@pytest.mark.parametrize("name", [*FORMATS, "svg"])
def test_outputs_stay_as_released(name):
    board = opening(3, size=2)
    text = svg(board) if name == "svg" else write(board, name)
    assert text + "\n" == (GOLDEN / f"opening.{name}").read_text(encoding="utf-8")


def test_tables_stay_as_released():
    assert tables(TRANSFORMS, 1, "json") + "\n" == (GOLDEN / "tables.json").read_text()


def test_python_tables_hold_what_json_tables_do():
    names = {}
    exec(tables(TRANSFORMS, 4, "python"), names)
    document = json.loads(tables(TRANSFORMS, 4, "json"))
    assert "reading order" in document.pop("convention")[0]
    assert document == {key: names[key.upper()] for key in document}
    for entry in document["transforms"]:
        how = (entry["turns"], entry["mirror"])
        assert entry["destinations"] == star.destinations(4, *how)
        assert entry["sources"] == star.transformed(range(121), 4, *how)


def test_pegs_get_different_colours_and_the_ones_that_they_name():
    fills = {
        symbol: look.fill for symbol, look in looks(["🔴", "🐸", "x", "blue", "0"], "0").items()
    }
    assert len(set(fills.values())) == 5
    usual = looks("RB", ".")
    assert (fills["🔴"], fills["blue"], fills["0"]) == (usual["R"].fill, usual["B"].fill, None)


def test_markup_stays_text_in_the_picture():
    board = board_of(["<b>", "&", '"', "]]>"], 2)
    texts = ElementTree.fromstring(svg(board)).iterfind(".//{*}text")
    assert tuple(text.text for text in texts) == board.cells


@pytest.mark.parametrize("cells", ["." * 12, " " * 13, [None] * 13, ["a b"] * 13])
def test_a_board_holds_only_what_can_be_written(cells):
    with pytest.raises(InputError):
        Board(cells)
