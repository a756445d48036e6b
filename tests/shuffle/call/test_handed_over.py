"""A function or a class in place of a file gets a proof, wherever its source can be found."""

import random
from random import randrange

import pytest

from parlour.shuffle import assert_fair, judge

BITS = 32
SYSTEM = random.SystemRandom()


def below(size):
    return randrange(size)


def small_seed(deck):
    random.Random(random.getrandbits(BITS)).shuffle(deck)


def fisher_yates(deck):
    for i in range(len(deck) - 1, 0, -1):
        j = below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]


class Pack:
    def __init__(self):
        self.cards = list("abcdefgh")

    def shuffle(self):
        SYSTEM.shuffle(self.cards)


def test_a_small_seed_does_not_pass():
    with pytest.raises(AssertionError, match="Proved biased"):
        assert_fair(small_seed, trials=200)


@pytest.mark.parametrize(
    "shuffle", [fisher_yates, Pack, lambda deck: random.sample(deck, len(deck))]
)
def test_a_fair_one_is_proved(shuffle):
    assert judge(shuffle, trials=50).uniform is True


def test_an_inner_function_gets_its_line_in_the_file():
    short = 1

    def shuffle(deck):
        for i in range(len(deck) - 1, 0, -1):
            j = random.randint(0, i - short)
            deck[i], deck[j] = deck[j], deck[i]

    report = judge(shuffle, trials=50)
    assert (report.uniform, report.fault.line) == (False, shuffle.__code__.co_firstlineno + 2)


def test_what_is_proved_is_the_function_as_it_now_runs(monkeypatch):
    monkeypatch.setitem(globals(), "below", lambda size: randrange(size - 1))
    assert judge(fisher_yates, trials=50).uniform is False
    monkeypatch.setitem(globals(), "below", random.Random(1).randrange)
    assert judge(fisher_yates, trials=50).uniform is None


def test_the_function_itself_is_sampled():
    calls = []

    def shuffle(deck):
        calls.append(1)
        random.shuffle(deck)

    assert judge(shuffle, trials=50).uniform is True
    assert len(calls) >= 50
