"""`parlour score` and `parlour counter`."""

import io
import json
from pathlib import Path

import pytest

from parlour.cli import main

TOURNAMENT = Path(__file__).parents[1] / "tournament"
FORM = str(TOURNAMENT / "cases" / "form-export.csv")


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return main(arguments), *capsys.readouterr()

    return run


def test_the_puzzles_examples_byte_for_byte(run):
    assert run("score", typed="rrpsrpsrps rpppsprrpr") == (0, "5 9\n", "")
    assert run("score", typed="rrpsrpsrps rpppsprrpr ssssssssss\n") == (0, "13 17 12\n", "")


def test_what_was_understood_goes_to_standard_error(run):
    _, out, err = run("score", FORM)
    assert out == "13 17 12\n"
    assert 'strategies in column 3 ("Your strategy")' in err


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_golden_standings(run, form):
    golden = (TOURNAMENT / "golden" / f"standings.{form}").read_text(encoding="utf-8")
    assert run("score", FORM, "--format", form)[1] == golden


def test_rounds_and_noise(run):
    typed = "pppppppppp rrrrrrrrrr"
    assert run("score", "--rounds", "1e9", typed=typed)[1] == "2000000000 0\n"
    assert run("score", "--noise", "10%", typed=typed)[1] == "12.0575 1.9425\n"


def test_a_name_never_becomes_a_formula(run):
    _, out, _ = run("score", "--format", "csv", typed="=1+1,rrrrrrrrrr\n@x,pppppppppp")
    assert [line.split(",")[2] for line in out.splitlines()] == ["name", "'@x", "'=1+1"]


def test_counter(run):
    found = json.loads(run("counter", FORM, "--json")[1])
    assert (found["points"], found["count"], len(found["strategies"])) == (35, 171, 171)
    assert run("counter", FORM)[1].startswith("The best newcomer scores 35 points; 171 strategies")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([str(TOURNAMENT / "cases" / "refuse-first-row-bad.txt")], "line 1: 9 letters, a strategy"),
        ([], "a tournament needs at least 2 entrants; found none"),
        ([FORM, "--rounds", "-1"], "rounds must be from 1"),
        ([FORM, "--noise", "5"], "the chance of a mistake must be from 0 to 1"),
    ],
)
def test_bad_input(run, arguments, message):
    status, out, err = run("score", *arguments)
    assert (status, out) == (2, "")
    assert err.startswith(message)
