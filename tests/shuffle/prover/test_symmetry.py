"""Drawing again until a new card comes up, and hands that are sorted or kept in a set."""

from contextlib import closing
from itertools import product

import pytest

from parlour._steps import finish
from parlour.shuffle.loading import load
from parlour.shuffle.prover.analysis import USUAL
from parlour.shuffle.prover.proving import proving
from tests.oracles.brute_force import python_truth

UNTIL_NEW = """import random
def shuffle(deck):
    n, taken = len(deck), []
    while len(taken) < n:
        x = {}
        if {}:
            {}
    return [deck[x] for x in taken]
"""
DRAWS = ["random.randrange(n)", "int(random.random() * n)", "random.randint(0, n) % n"]
TESTS = ["x not in taken", "x not in taken[-1:]", "x not in taken and (taken or x > 0)"]
KEEPS = ["taken.append(x)", "taken.insert(0, x)", "taken.insert(x, x)"]

HANDS = {
    "a sorted sample": "return sorted(random.sample(pile, 6))",
    "a set": "return set(random.sample(pile, 6))",
    "until new": "s = set()\n    while len(s) < 6: s.add(random.choice(pile))\n    return list(s)",
}


def proof_of(source, cards, **options):
    with closing(load(source, cards, call="shuffle(deck)", **options)) as loaded:
        return finish(proving(loaded, USUAL, chain_only=True))


@pytest.mark.slow
def test_only_what_brute_force_finds_uniform_is_proved_by_symmetry():
    proved = []
    for parts in product(DRAWS, TESTS, KEEPS):
        source = UNTIL_NEW.format(*parts)
        if proof_of(source, 3).uniform:
            truth = python_truth(source, 3)
            assert max(truth.probabilities) - min(truth.probabilities) + truth.broken < 1e-9
            proved.append(parts)
    assert set(proved) >= set(product(DRAWS[:2], TESTS[:1], KEEPS[:2]))


def test_a_whole_deck_is_drawn_until_each_card_is_new():
    assert proof_of(UNTIL_NEW.format(DRAWS[0], TESTS[0], KEEPS[0]), 52).uniform


@pytest.mark.parametrize("name", HANDS)
def test_the_order_of_a_hand_is_of_no_account(name):
    source = f"import random\ndef shuffle(pile):\n    {HANDS[name]}"
    assert proof_of(source, 49, gives="selection").uniform
    without_the_last = source.replace("(pile, ", "(pile[:-1], ").replace(
        "e(pile))", "e(pile[:-1]))"
    )
    assert not proof_of(without_the_last, 7, gives="selection").uniform


def test_the_lowest_of_a_larger_hand_are_not_fair():
    source = "import random\ndef shuffle(pile):\n    return sorted(random.sample(pile, 4))[:3]"
    assert not proof_of(source, 9, gives="selection").uniform


def test_a_lottery_in_javascript(tmp_path):
    (path := tmp_path / "lotto.js").write_text("""function lotto() {
      const balls = new Set();
      while (balls.size < 6) balls.add(Math.floor(Math.random() * 49) + 1);
      return [...balls].sort((a, b) => a - b);
    }""")
    with closing(load(path)) as loaded:
        assert finish(proving(loaded, USUAL)).uniform
