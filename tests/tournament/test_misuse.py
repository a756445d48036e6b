"""Whatever is passed in gives a result, the input error, or a TypeError that names it."""

import inspect
import io
import random
from pathlib import Path

import pytest

from parlour import InputError, tournament
from parlour._steps import finish
from parlour.bridge.tournament import CALLS

CASES = sorted(path for path in (Path(__file__).parent / "cases").rglob("*") if path.is_file())
GOOD = {
    **dict.fromkeys(("strategy", "first", "second"), "rrpsrpsrps"),
    "strategies": ["rrpsrpsrps", "rpppsprrpr"],
    "source": "Name,Strategy\nOtter,rrpsrpsrps",
    "noise": 0.1,
    "name": "Otter",
    "size": 3,
    "rounds": 1,
}
JUNK = [None, -1, 2.5, float("nan"), True, "x", b"x", [None], [[]], {"a": 1}, object(), 10**400]
FUNCTIONS = [f for name in tournament.__all__ if inspect.isfunction(f := getattr(tournament, name))]
PIECES = [
    *"rps\n\n,;:|\t \"'[]{}()#=\\1-%&?@<>\0é\u2028",
    *("rrpsrpsrps", "Rock", "RvP", "name", "09:10", "02/11/2026 ", "a@b.example", "=3D", "…"),
    *("https://a.example/", "#/tournament?", "entry=rrpsrpsrps", "&name=", "z=eJw", "\ud800"),
]


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_a_bad_argument_is_named(function):
    parameters = inspect.signature(function).parameters
    good = {name: value for name, value in GOOD.items() if name in parameters}
    for name in parameters:
        for junk in JUNK:
            try:
                function(**{**good, name: junk})
            except InputError:
                continue
            except TypeError as error:
                assert str(error).startswith(f"{name} must be")  # noqa: PT017 (it may also pass)


def test_an_open_file_is_a_list_of_strategies():
    assert tournament.score(io.StringIO("rrpsrpsrps\nrpppsprrpr\n")) == [5, 9]


def mutated(text, draw):
    for _ in range(draw.randint(1, 6)):
        start = draw.randrange(len(text) + 1)
        end = start + draw.choice((0, 0, 1, 3, 20, 200))
        new = draw.choice(("", draw.choice(PIECES), draw.choice(PIECES), text[start:end] * 2))
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_damaged_files_give_entries_or_the_input_error(seed):
    draw = random.Random(seed)
    texts = [path.read_bytes().decode(errors="replace") for path in CASES]
    texts += [f"Otter: #/tournament?entry={letters}&name=O\n" * 2 for letters in GOOD["strategies"]]
    for _ in range(200):
        text = mutated(draw.choice(texts), draw)
        choices = {"keep": draw.choice(["latest", "all"]), "skipBad": draw.random() < 0.5}
        contest = finish(CALLS["open"](text=text, **choices))
        counts, link = (contest.intake()[key] for key in ("counts", "link"))
        assert counts["rows"] == contest.table()["total"]
        assert counts["rows"] == counts["playing"] + counts["problems"] + counts["leftOut"]
        assert ".example" not in str(link) or "@" not in str(link), text
        try:
            overview = finish(contest.play("7", "0"))
        except InputError:
            continue
        scores = tournament.score(link["entries"].split(","))
        assert overview["scores"].split() == list(map(str, scores)), text
