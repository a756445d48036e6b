from pathlib import Path

import pytest

from parlour import InputError
from parlour.shuffle.rule import judge_rule

CASES = sorted((Path(__file__).parent.parent / "cases").glob("rule-*/*.py"))


def shuffle(*lines):
    return "def shuffle(deck):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_cases(path):
    ruling = judge_rule(path.read_text())
    assert f"rule-{ruling.verdict}" == path.parent.name
    assert (ruling.line is None) == (ruling.verdict == "kept")


@pytest.mark.parametrize(
    "source",
    [
        shuffle("deck[:] = range(len(deck))", "deck[0] += len(deck)", "deck[0] %= len(deck)"),
        shuffle("deck[0], deck[1] = deck[1], deck[0]", "deck.sort()", "deck.reverse()"),
        shuffle("if rand(0, 1):", "    shuffle(deck)"),
        shuffle("deck[0] = [deck[0]]", "deck[0].append(1)", "deck[0] = deck[0][0]"),
        shuffle("while True:", "    pass"),
        "import math\n" + shuffle("swap(0, rand(0, math.factorial(3)))"),
        'def shuffle(cards: list[int]) -> None:\n    "for i in x"\n    swap(0, len(cards) - 1)',
        shuffle("pass") + 'if __name__ == "__main__":\n    cards = [1, 2]',
    ],
)
def test_kept(source):
    assert judge_rule(source).verdict == "kept"


@pytest.mark.parametrize(
    ("source", "line", "reason"),
    [
        (shuffle("deck.sort(key=abs)"), 2, "implicit loop counter"),
        (shuffle("swap(0, last(deck))") + "def last(deck): return len(deck) - 1", 3, "second"),
        ("from random import randint\n" + shuffle("swap(0, randint(0, 1))"), 1, "rand()"),
        ("import itertools\n" + shuffle("itertools.count()"), 3, "itertools.count"),
    ],
)
def test_arguable(source, line, reason):
    ruling = judge_rule(source)
    assert (ruling.verdict, ruling.line) == ("arguable", line)
    assert reason in ruling.reason


@pytest.mark.parametrize(
    ("source", "line", "reason"),
    [
        (shuffle("pass", "for i in deck: pass"), 3, "loop counter i"),
        (shuffle("[0 for deck[0] in deck]"), 2, "comprehension"),
        (shuffle("try: pass", "except Exception as e: pass"), 3, "variable e"),
        (shuffle("globals()['i'] = 1"), 2, "outside the deck"),
        (shuffle("vars(shuffle).update(i=1)"), 2, "not among"),
        (shuffle("shuffle.__dict__.setdefault('i', 1)"), 2, "not among"),
        (shuffle("class Box: pass"), 2, "ClassDef"),
        (shuffle("import sys"), 2, "sys"),
        (shuffle("from random import shuffle as mix", "mix(deck)"), 2, "own shuffle"),
        (shuffle("deck[:] = deck + [0]", "deck[-1:] = []"), 2, "from 52 to 53"),
        (shuffle("pass", "del deck[0]"), 3, "from 52 to 51"),
        (shuffle("(deck or deck).insert(1, (deck or deck).pop())"), 2, "length"),
        (shuffle("list.append(deck, 1)"), 2, "length"),
        (
            shuffle("if deck[0] != 1:", "    shuffle([deck[0] - 1 if deck[0] else 9])"),
            3,
            "new list",
        ),
        (shuffle("if len(deck) > 2:", "    shuffle((deck, 1))"), 3, "new tuple"),
        (shuffle("step(3)") + "def step(i): swap(0, i)", 2, "new int"),
        (shuffle(*(f"swap({i}, rand(0, {i}))" for i in range(52))), 2, "52 times"),
        ("def shuffle(*deck): pass", 1, "parameter deck"),
        ("def shuffle(deck: (i := 1)): pass", 1, "variable"),
        ("count = [0]\n" + shuffle("pass"), 1, "count"),
    ],
)
def test_broken(source, line, reason):
    ruling = judge_rule(source)
    assert (ruling.verdict, ruling.line) == ("broken", line)
    assert reason in ruling.sentence


def test_a_syntax_error_is_bad_input():
    with pytest.raises(InputError, match="line 2: SyntaxError"):
        judge_rule(shuffle("swap(0,"))
