import io
import json
import sys
from pathlib import Path

import pytest

from parlour.cli import main

GOLDEN = Path(__file__).parents[1] / "shuffle" / "golden"
SMALL = ("--log", str(GOLDEN / "deals.txt"))


@pytest.fixture
def parlour(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return main(["shuffle", *arguments]), *capsys.readouterr()

    return run


def golden(name):
    return (GOLDEN / name).read_text(encoding="utf-8")


def rounded(text):
    """The last digits of a p-value depend on the platform's mathematics library."""
    return json.loads(text, parse_float=lambda number: f"{float(number):.4g}")


def test_the_text_and_the_json_keep_their_format(parlour):
    assert parlour(*SMALL, "--details")[:2] == (1, golden("report.txt"))
    assert rounded(parlour(*SMALL, "--json")[1]) == rounded(golden("report.json"))


@pytest.mark.parametrize("name", ["report.svg", "report.csv"])
def test_a_heatmap_keeps_its_format(parlour, name):
    parlour(*SMALL, "--heatmap", name)
    assert Path(name).read_text(encoding="utf-8") == golden(name)


@pytest.mark.slow
def test_a_proof_and_the_ruling_are_shown_beside_the_tests(parlour):
    status, out, _ = parlour("naive-swap", "--trials", "3,000")
    assert (status, out[:12]) == (1, "Biased: the ")
    assert "Proved biased at 52 cards" in out
    assert "The proof assumes:" in out
    assert "no-variables rule at line 2" in out


def test_a_fair_shuffle_exits_with_0(parlour):
    status, out, _ = parlour("no-variables", "--trials", "200", "--seed", "0", "--json")
    report = json.loads(out)
    assert (status, report["verdict"], report["proved"]) == (0, "no-bias-found", False)
    assert (report["rule"], report["seed"], sum(report["counts"][0])) == ("kept", 0, 200)


def test_a_file_runs_like_a_script_and_its_printing_stays_out_of_the_result(parlour):
    Path("game").mkdir()
    Path("game/otter_deck.py").write_text("def mix(cards): cards.pop()")
    Path("game/mine.py").write_text(
        "import otter_deck\nprint(__file__)\ndef shuffle(deck): otter_deck.mix(deck)"
    )
    status, out, err = parlour("game/mine.py", "--json")
    assert (status, json.loads(out)["sentence"]) == (1, "Broken: trial 1 lost card 51.")
    assert err == "game/mine.py\n"


def test_source_or_a_log_may_come_from_standard_input(parlour):
    status, out, _ = parlour("--trials", "99", stdin="def shuffle(deck): deck.reverse()")
    assert (status, out.splitlines()[0]) == (1, "Biased: all 99 shuffles gave the same order.")
    status, out, err = parlour("--log", "--deck", "c b a", stdin="a b c\nb c a\nb b a\nc a b\n")
    assert (status, err) == (
        1,
        'Read 2 shuffles of 3 cards, starting in the order "c", "b", "a".\n',
    )
    assert out.startswith('Broken: trial 3 (line 3) lost card "c" and doubled card "b".')


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fisher"], "choose from no-variables, fisher-yates"),
        (["missing.py"], "cannot read missing.py"),
        (["deals.csv"], "use --log"),
        (["riffle-99"], "riffles must be from 1 to 30"),
        (["sattolo", "--cards", "513"], "cards must be from 2 to 512"),
        (["sattolo", "--heatmap", "map.gif"], "must end in .png, .svg or .csv"),
        (["sattolo", "--heatmap", "nowhere/map.png"], "cannot write nowhere/map.png"),
        (["sattolo", "--deck", "a b", "--cards", "3"], "has 2 cards, not 3"),
        (["--log", "--trials", "5"], "do not apply to a log"),
        (["--log", "--cards", "5"], "has 2 cards, not 5"),
    ],
)
def test_bad_input_exits_with_2_and_says_why(parlour, arguments, message):
    status, out, err = parlour(*arguments, stdin="1 2\n2 1\n")
    assert (status, out) == (2, "")
    assert message in err


def test_the_help_warns_that_a_file_is_not_sandboxed(parlour, capsys):
    with pytest.raises(SystemExit):
        parlour("--help")
    assert "no sandbox" in capsys.readouterr().out


def test_a_question_lists_the_calls_and_the_flag_answers_it(parlour):
    Path("two.py").write_text("def riffle(d): d.reverse()\ndef wash(d): d.append(d.pop(0))")
    status, out, err = parlour("two.py")
    assert (status, out) == (2, "")
    assert err.splitlines()[1:] == ["  riffle(deck)", "  wash(deck)", "Give it with --call."]
    status, out, _ = parlour("two.py", "--call", "wash(deck)", "--trials", "99", "--json")
    report = json.loads(out)
    assert (status, report["call"], report["counts"][0][51]) == (1, "wash(deck)", 99)
    assert {"verdict", "proved", "uniform", "fault", "fix", "rule"} <= report.keys()
