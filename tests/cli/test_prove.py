import json
from pathlib import Path

from parlour.cli import main

CASES = Path(__file__).parent.parent / "shuffle" / "cases"


def prove(capsys, *arguments):
    status = main(["prove", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_json(capsys):
    status, out, _ = prove(capsys, "naive-swap", "--cards", 3, "--json")
    result = json.loads(out)
    assert (status, result["uniform"], result["total_variation"]) == (1, False, "1/18")
    assert result["probabilities"] == ["4/27", "5/27", "5/27", "5/27", "4/27", "4/27"]


def test_uniform(capsys):
    status, out, _ = prove(capsys, "no-variables", "--cards", 5)
    assert status == 0
    assert out.startswith("Proved uniform at 5 cards: each of the 120 orders")


def test_a_file_at_52_cards(capsys):
    status, out, _ = prove(capsys, CASES / "biased" / "modulo_32bit.py", "--cards", 52)
    assert status == 1
    assert out.startswith("Proved biased at 52 cards")
    assert "Line 4: The modulo favours" in out
    assert " % (i + 1))\n+        swap(i, rand(0, i))\n" in out
    assert "The proof assumes:" in out


def test_no_claim(capsys):
    status, out, _ = prove(capsys, CASES / "biased" / "carries_over.py", "--cards", 52, "--json")
    result = json.loads(out)
    assert (status, result["uniform"], result["stopped"]["line"]) == (3, None, 12)


def test_limits(capsys):
    status, out, _ = prove(capsys, "fisher-yates", "--cards", 52, "--json")
    assert (status, json.loads(out)["uniform"], json.loads(out)["probabilities"]) == (0, True, None)
    assert prove(capsys, "fisher-yates", "--cards", 1) == (2, "", "cards must be from 2 to 512\n")
