import json
import string
from pathlib import Path

import pytest

from parlour import InputError
from parlour.bridge.board import CALLS
from tests.oracles import star

CASES = Path(__file__).parents[1] / "board" / "cases"


def call(name, /, **arguments):
    return json.loads(json.dumps(CALLS[name](**arguments)))


def view(turns="0", text=None, cells=None, **settings):
    source = {"cells": cells} if text is None else {"text": text}
    return call("view", source=source, turns=turns, **settings)


def test_the_worked_example_is_the_puzzles_own_pair():
    answer = call("example")["answer"]
    assert answer["inputText"] + "\n" == (CASES / "example.txt").read_text()
    assert answer["text"] + "\n" == (CASES / "example-turned-once.txt").read_text()
    assert answer["sentence"] == "Here is the board turned 60° clockwise."


@pytest.mark.parametrize(
    "cells",
    [list((string.punctuation * 4)[:121]), ["-1", "a,b", "❤️", *"." * 34], list("0," * 60 + "0")],
    ids=["punctuation", "long", "like-a-list"],
)
def test_a_link_holds_any_position(cells):
    link = view(text=json.dumps(cells))["link"]
    assert view(cells=link)["after"] == cells


def test_a_cut_off_link_is_refused():
    with pytest.raises(InputError, match="100 symbols"):
        view(cells="." * 100)


def test_relabelling_for_a_seat():
    cells = call("start", name="2", size="4", seed="1")
    players = {"bottom": "R", "top": "G", "upper-left": ""}
    answer = view(cells=cells, turns="3", relabel=True, players=players)
    assert (answer["seat"], answer["after"]) == ("top", answer["before"])
    assert "no player" in view(cells=cells, turns="1", relabel=True, players=players)["seatProblem"]


def test_the_gallery_marks_equal_images():
    cells = call("start", name="2", size="4", seed="1")
    gallery = view(cells=cells)["gallery"]
    assert "".join(image["kind"] for image in gallery["images"]) == "ABCDEFABCDEF"
    for image in gallery["images"]:
        shown = [gallery["symbols"][peg] for peg in image["pegs"]]
        assert shown == star.transformed(cells, 4, image["turns"], image["mirror"])


def test_a_near_match_lists_its_holes():
    cells = call("example")["inputs"]["cells"]
    other = (CASES / "example-turned-once.txt").read_text().replace("B", "X", 1)
    answer = call("match", source={"cells": cells}, other=other)
    assert (answer["transform"]["turns"], answer["differences"]) == (1, [[0, "B", "X"]])


def test_a_link_cut_to_the_length_of_a_smaller_star_says_so():
    assert view(cells="." * 121)["reading"]["warnings"] == []
    assert "size 3; the usual one has 121" in view(cells="." * 73)["reading"]["warnings"][0]


@pytest.mark.parametrize("format", ["same", "star", "rows", "line", "json", "matrix"])
def test_every_hole_is_marked_in_the_result(format):
    text = json.dumps(star.matrix(["🔴", "é", *"." * 119], 4, "#", "axial"), ensure_ascii=False)
    answer = view(text=text, turns="1", format=format)
    units = answer["text"].encode("utf-16-le")
    marked = {hole: units[2 * a : 2 * b].decode("utf-16-le") for a, b, hole in answer["marks"]}
    assert [marked[hole].strip('"') for hole in range(121)] == answer["after"]


def test_relabelling_keeps_the_form_and_follows_this_boards_seating():
    text = json.dumps(star.matrix([2] * 10 + [0] * 101 + [1] * 10, 4, -1, "doubled"))
    answer = view(text=text, turns="3", relabel=True)
    assert (answer["text"], answer["players"]) == (text, {"bottom": "1", "top": "2"})


def test_painting_states_the_layout_once_the_text_no_longer_tells_it():
    def text(*pegs):
        return json.dumps(star.matrix([int(i in pegs) for i in range(121)], 4, 0, "axial"))

    assert call("paint", source={"text": text(0, 61)}, changes=[[1, "1"]]) == {
        "text": text(0, 1, 61)
    }
    cleared = call("paint", source={"text": text(0, 61)}, changes=[[0, "0"]])
    assert cleared == {"text": text(61), "layout": "sheared-left"}


def test_the_layouts_on_offer():
    opening = json.dumps([[(x + y < 4) + 2 * (x + y > 12) for x in range(9)] for y in range(9)])
    assert [name for name, _ in call("layouts", text=opening, chosen="")] == [
        "rhombus-main",
        "rhombus-anti",
    ]


def test_the_last_diagonal_answers_for_the_next_rhombus_and_goes_into_its_link():
    source = {"text": (CASES / "moves" / "rhombus-midgame-5.txt").read_text()}
    with pytest.raises(InputError, match="several ways"):
        call("view", source=source, turns="0")
    reading = call("view", source=source | {"diagonal": "rhombus-anti"}, turns="0")["reading"]
    assert reading["layout"] == reading["stated"] == "rhombus-anti"
    other = call("view", source={"text": "." * 121, "diagonal": "rhombus-anti"}, turns="0")
    assert other["reading"]["stated"] == ""


def test_compare_numbers_holes_as_the_layout_does():
    def text(cells):
        return json.dumps([*zip(*star.matrix(cells, 4, -1, "doubled"), strict=True)])

    cells = [1, 1, 0, 2, *[0] * 117]
    answer = call("match", source={"text": text(cells)}, other=text([7, *cells[1:]]))
    assert answer["differing"] == [0]
    assert (
        answer["differences"]
        == [[view(text=text(cells))["numbers"][0], "1", "7"]]
        != [[0, "1", "7"]]
    )


def test_a_bad_move_leaves_the_board_its_answer():
    assert "is not on the star" in view(cells="." * 121, moves="3-500")["moves"]["problem"]
