"""Running a visitor's Python: the forms it may take, and the ways it may fail."""

import pytest

from parlour import InputError
from parlour._steps import finish
from parlour.shuffle import source_of
from parlour.shuffle.loading import load
from parlour.shuffle.reading import Misdeal


def dealt(source, count=1, cards=3):
    return finish(load(source, cards, seed=1).deal(count))


@pytest.mark.parametrize(
    "source",
    [
        "def shuffle(deck): deck.reverse()",
        "def shuffle(deck): return deck[::-1]",
        "def shuffle(deck): return reversed(deck)",
        "def shuffle(deck): yield from (2.0, 1.0, 0.0)",
        "def shuffle(deck): swap(0, 2); return True",
        "def shuffle(): swap(0, len(deck) - 1)",
        "def shuffle(cards, twice=False): cards = cards[:]; swap(0, 2)",
        "shuffle = lambda deck: [swap(0, 2)]",
        "\ufeff    def mix(a):\r\n        a.reverse()\r\n",
        "def helper(a): a.reverse()\ndef my_shuffle(a): helper(a)",
        "from random import shuffle\ndef shuffle_deck(a): a.reverse()",
        "def shuffle(deck): deck.reverse()\nif __name__ == '__main__': 1 / 0",
        "from dataclasses import dataclass\n@dataclass\nclass A: x: 'int'\nshuffle = list.reverse",
    ],
)
def test_a_shuffle_may_be_written_in_many_ways(source):
    assert dealt(source, 2) == bytes([2, 1, 0] * 2)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef shuffle(deck:", "line 2: SyntaxError"),
        ("\n\nreturn 1", "line 3: SyntaxError"),
        ("import no_such_module", "line 1: ModuleNotFoundError"),
        ("def f(): 1 / 0\ndef shuffle(deck): f()", "line 1: ZeroDivisionError"),
        ("import random\ndef shuffle(deck):\n random.choice([])", "line 3: IndexError"),
        ("def shuffle(deck):\n swap(0, 3)", r"line 2: swap\(0, 3\): .* from 0 to 2"),
        ("def shuffle(deck):\n rand(0, -1)", r"line 2: rand\(0, -1\) has nothing"),
        ("def shuffle(deck):\n raise SystemExit", "line 2: the code called exit"),
        ("def shuffle(deck):\n shuffle(deck)", "line 2: RecursionError"),
        ("def shuffle(deck, mode): pass", "line 1: shuffle needs mode"),
        ("", r"must define a function shuffle\(deck\)"),
        ("def a(d): pass\ndef b(d): pass", "found a, b"),
        ("function shuffle(deck) {\n}", "line 1: .*JavaScript"),
        ("x = " + "-" * 50_000 + "1", "nested too deeply"),
        ("#" * 100_001, "limit of 100,000 characters"),
        ("x = '\0'", "not text|null bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_told_with_its_line(source, message):
    with pytest.raises(InputError, match=message):
        dealt(source)


@pytest.mark.parametrize(
    ("result", "items"),
    [
        ("deck[1:]", [1, 2]),
        ("[0, 1, -1]", [0, 1, -1]),
        ("[0.5, None, 'x']", ["0.5", "None", "x"]),
        ("[[0], float('nan'), 10**5000]", ["<list>", "nan", "<int>"]),
        ("[]", []),
    ],
)
def test_a_result_that_no_batch_can_hold_is_a_misdeal(result, items):
    assert dealt(f"def shuffle(deck): return {result}") == Misdeal(items)


@pytest.mark.slow
def test_an_endless_generator_is_a_misdeal():
    assert isinstance(dealt("def shuffle(deck):\n while True: yield 0"), Misdeal)


def test_good_orders_are_handed_over_before_a_fault():
    runner = load("left = [1, 1]\ndef shuffle(deck): swap(0, left.pop())", 2, seed=1)
    assert finish(runner.deal(10)) == bytes([1, 0, 1, 0])
    with pytest.raises(InputError, match="line 2: IndexError"):
        finish(runner.deal(10))


@pytest.mark.parametrize("source", [source_of("naive-swap"), "from random import shuffle"])
def test_orders_depend_on_the_seed_and_not_on_the_batch_size(source):
    def orders(seed, most):
        runner, found = load(source, 9, seed), b""
        while len(found) < 9 * 300:
            found += finish(runner.deal(most))
        return found[: 9 * 300]

    assert orders(7, 1) == orders(7, 13) == orders(7, 300) != orders(8, 300)


def test_a_large_deck_takes_two_bytes_a_card_low_byte_first():
    assert dealt("def shuffle(deck): deck.reverse()", cards=259)[:4] == bytes([2, 1, 1, 1])
