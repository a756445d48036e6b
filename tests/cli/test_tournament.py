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


def test_those_left_out_are_listed_with_the_results(run):
    file = str(TOURNAMENT / "cases" / "class" / "latest-with-bad-rows.csv")
    assert run("score", file)[0] == 2
    flags = ("score", file, "--keep", "latest", "--skip-bad")
    status, out, err = run(*flags)
    assert (status, out) == (0, "13 17 12\n")
    assert "Left out: Vole (line 3): 6 letters" in err
    assert "Left out: otter (line 2): replaced by" in run(*flags, "--format", "table")[1]
    left_out = json.loads(run(*flags, "--format", "json")[1])["left_out"]
    assert [each["name"] for each in left_out] == ["otter", "Vole", "Stoat"]


def test_the_reading_by_flag(run):
    typed = "Kuka,x,Siirrot\nOtter,a,rrpsrpsrps\nHeron,b,rpppsprrpr\nSum,,\n"
    flags = ("--header", "1", "--columns=-,name,strategy", "--leave-out", "4")
    out = run("score", *flags, "--late", "c: ssssssssss", "--format", "csv", typed=typed)[1]
    assert [line.split(",")[2:5:2] for line in out.splitlines()[1:]] == [
        ["b", "17"],
        ["a", "13"],
        ["c", "12"],
    ]


def test_a_match_by_letters_name_or_number(run):
    by_letters = json.loads(run("match", "rrpsrpsrps", "rpppsprrpr", "--json")[1])
    assert ["v".join(played["signs"]) for played in by_letters["rounds"]] == (
        ["rvr", "rvp", "pvs", "svp", "pvr", "rvp", "pvs"]
    )
    out = run("match", "team otter", "2", FORM)[1]
    assert out.startswith("Team Otter loses to Équipe Hibou, 5–9.\n")
    assert out.endswith("From round 6, rounds 2 to 5 repeat.\n")
    assert 'no entrant is called "Vole"' in run("match", "Vole", "2", FORM)[2]


def test_evolution_and_equilibrium(run, tmp_path):
    typed = "Rock: rrrrrrrrrr\nPaper: pppppppppp"
    shares = json.loads(run("evolve", "--generations", "1", "--json", typed=typed)[1])["shares"]
    assert shares == [[0.5, 0.5], [0.25, 0.75]]
    out = run("evolve", "--chart", str(tmp_path / "chart.svg"), typed=typed)[1]
    assert out.startswith("After 100 generations, Paper leads with 100.0%")
    assert "Paper (100.0%)" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    mix = json.loads(run("equilibrium", "--json", typed=f"{typed}\nssssssssss")[1])
    assert mix["shares"] == ["1/3"] * 3
    assert run("equilibrium", typed=typed)[1].startswith("No entrant beats Paper")


def test_a_dilemma_with_every_setting_and_its_export(run):
    rules = ("--game", "3 0 / 5 1", "--continuation", "50%", "--self-play", "--house", "defector")
    exported = run("score", *rules, "--format", "json", typed="Zed: 1 1 1 1 1")[1]
    found = json.loads(exported)
    assert [found[key] for key in ("game", "continuation", "scores")] == ["dilemma", 0.5, [6, 12]]
    assert [(row["name"], row["cooperation"]) for row in found["standings"]] == [
        ("Defector (house)", 0),
        ("Zed", 1),
    ]
    assert run("score", "--game", "dilemma", typed=exported)[1] == "35 0\n"
    assert 'for another game; choose "dilemma"' in run("score", typed=exported)[2]


def test_each_command_takes_the_game(run):
    def first_line(*arguments):
        return run(*arguments, "--game", "hd: -1 2; 0 1", typed="hhhhh ddddd")[1].split("\n")[0]

    assert first_line("match", "hawk", "h00") == "Hawk draws with h00, -7 to -7."
    assert first_line("counter").startswith("The best newcomer in letters scores 13 points")
    assert "each with 50.0%" in first_line("evolve")
    assert "this mix of 2" in first_line("equilibrium")
    assert 'no classic called "Joss"' in run("score", "--house", "Joss", typed="r" * 10)[2]
