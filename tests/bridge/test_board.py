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
    link = call("view", text=json.dumps(cells), turns="0")["link"]
    assert call("view", cells=link, turns="0")["after"] == cells


def test_a_cut_off_link_is_refused():
    with pytest.raises(InputError, match="100 symbols"):
        call("view", cells="." * 100, turns="1")


def test_relabelling_for_a_seat():
    cells = call("start", name="2", size="4", seed="1")
    players = {"bottom": "R", "top": "G", "upper-left": ""}
    answer = call("view", cells=cells, turns="3", players=players)
    assert (answer["seat"], answer["after"]) == ("top", answer["before"])
    assert "no player" in call("view", cells=cells, turns="1", players=players)["seatProblem"]


def test_the_gallery_marks_equal_images():
    cells = call("start", name="2", size="4", seed="1")
    gallery = call("view", cells=cells, turns="0")["gallery"]
    assert "".join(image["kind"] for image in gallery["images"]) == "ABCDEFABCDEF"
    for image in gallery["images"]:
        shown = [gallery["symbols"][peg] for peg in image["pegs"]]
        assert shown == star.transformed(cells, 4, image["turns"], image["mirror"])


def test_a_near_match_lists_its_holes():
    cells = call("example")["inputs"]["cells"]
    other = (CASES / "example-turned-once.txt").read_text().replace("B", "X", 1)
    answer = call("match", cells=cells, other=other)
    assert (answer["transform"]["turns"], answer["differences"]) == (1, [[0, "B", "X"]])


def test_a_link_cut_to_the_length_of_a_smaller_star_says_so():
    assert call("view", cells="." * 121, turns="1")["notes"] == []
    assert "size 3; the usual one has 121" in call("view", cells="." * 73, turns="1")["notes"][0]
