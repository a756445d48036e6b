"""Picks, hands, dice and loot tables, against known values and against listing every run."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from parlour._steps import finish
from parlour.shuffle import prove
from parlour.shuffle.loading import load
from parlour.shuffle.prover.analysis import USUAL
from parlour.shuffle.prover.proving import proving

FAIR_HANDS = {
    "sample": "return random.sample(pile, K)",
    "hat": "return [pile.pop(random.randrange(len(pile))) for _ in range(K)]",
    "numpy": "import numpy; return list(numpy.random.choice(pile, K, replace=False))",
    "library": "random.shuffle(pile); return pile[-K:]",
    "growing": """
    for i in range(len(pile)):
        j = random.randint(0, i)
        pile[i], pile[j] = pile[j], pile[i]
    return pile[:K]""",
    "reservoir": """
    kept = pile[:K]
    for i in range(K, len(pile)):
        if (j := random.randint(0, i)) < K:
            kept[j] = pile[i]
    return kept""",
    "remove": """
    hand = []
    for _ in range(K):
        hand.append(card := random.choice(pile))
        pile.remove(card)
    return hand""",
}


def hand_proof(body, cards, drawn):
    source = f"import random\nK = {drawn}\ndef deal(pile):\n    {body}"
    code = load(source, cards, call="deal(deck)", gives="selection")
    return finish(proving(code, USUAL, chain_only=True))


@pytest.mark.parametrize("name", FAIR_HANDS)
def test_six_of_49(name):
    proof = hand_proof(FAIR_HANDS[name], 49, 6)
    assert proof.uniform is True
    assert "all 13,983,816 selections" in proof.sentence
    assert set(proof.chances.values()) == {Fraction(6, 49)}


def test_a_reservoir_that_is_off_by_one_is_measured():
    proof = hand_proof(FAIR_HANDS["reservoir"].replace("randint(0, i)", "randrange(i)"), 49, 6)
    assert (proof.uniform, proof.chances["0"], proof.chances["48"]) == (
        False,
        Fraction(5, 48),
        Fraction(6, 48),
    )


def test_equal_chances_for_each_card_are_no_proof():
    proof = hand_proof("k = random.randrange(49); return (pile[k:] + pile[:k])[:K]", 49, 6)
    assert set(proof.chances.values()) == {Fraction(6, 49)}
    assert (proof.uniform, proof.method) == (False, "too-little-randomness")


def every_hand(steps, cards, drawn):
    piles = {tuple(range(cards)): Fraction(1)}
    for i, low, high in steps:
        after = Counter()
        for pile, chance in piles.items():
            for j in range(low, high + 1):
                new = list(pile)
                new[i], new[j] = new[j], new[i]
                after[tuple(new)] += chance / (high - low + 1)
        piles = after
    hands = Counter()
    for pile, chance in piles.items():
        hands[tuple(sorted(pile[:drawn]))] += chance
    return [hands[hand] for hand in combinations(range(cards), drawn)], hands


@pytest.mark.slow
def test_chains_of_swaps_agree_with_listing_every_run():
    verdicts = Counter()
    for seed in range(80):
        dice = random.Random(seed)
        cards, drawn = dice.choice([(4, 2), (5, 2), (5, 3)])
        usual = dice.choice([lambda i: (0, i), lambda i: (i, cards - 1)])  # noqa: B023
        steps = [(i, *usual(i)) for i in range(cards)[:: dice.choice([1, -1])]]
        if dice.random() < 0.6:
            steps[dice.randrange(cards)] = (
                dice.randrange(cards),
                *sorted(dice.sample(range(cards), 2)),
            )
        swaps = "; ".join(f"swap({i}, random.randint({low}, {high}))" for i, low, high in steps)
        proof = hand_proof(f"{swaps}; return pile[:K]", cards, drawn)
        chances, hands = every_hand(steps, cards, drawn)
        is_fair = len(set(chances)) == 1
        assert proof.uniform in (is_fair, None), steps
        for card in range(cards):
            assert proof.chances[str(card)] == sum(p for h, p in hands.items() if card in h)
        verdicts[is_fair, proof.uniform] += 1
    assert verdicts[True, True] > 9 * verdicts[True, None]
    assert verdicts[False, False] > 9 * verdicts[False, None]


def outcome_proof(body, expect):
    return prove(f"import random\ndef roll():\n    {body}", call="roll()", expect=expect)


@pytest.mark.parametrize(
    ("body", "expect", "name", "chance", "uniform"),
    [
        ("return random.randint(1, 6)", "1-6", "6", "1/6", True),
        (
            "import numpy; return numpy.random.choice(2, 1, p=[0.25, 0.75])[0]",
            "0, 1*3",
            "1",
            "3/4",
            True,
        ),
        ("return random.randrange(1, 20)", "1-20", "20", "0", False),
        ("return round(random.random() * 5) + 1", "1-6", "1", "1/10", False),
        ("return random.getrandbits(8) % 6", "0-5", "5", "21/128", False),
        ("return random.randint(1, 6) + random.randint(1, 6)", "2-12", "7", "1/6", False),
        ("return 'a' if random.randrange(10**5) else 'b'", "a*99999, b", "b", "1/100000", True),
        ("return 'a' if random.randint(0, 10**5) else 'b'", "a*99999, b", "b", "1/100001", False),
        ("return 'a' if random.random() < 0.1 + 0.2 else 'b'", "a*3, b*7", "a", "3/10", True),
        ("return 'a' if random.randrange(10**6) else None", "a", "nothing", "1/1000000", False),
    ],
)
def test_the_exact_chance_of_an_outcome(body, expect, name, chance, uniform):
    proof = outcome_proof(body, expect)
    assert (proof.to_json()["chances"][name], proof.uniform) == (chance, uniform)


@pytest.mark.parametrize(("bits", "uniform"), [(32, False), (53, None)])
def test_a_flaw_no_larger_than_the_platforms_own_is_only_mentioned(bits, uniform):
    proof = outcome_proof(f"return random.getrandbits({bits}) % 6", "0-5")
    assert (proof.uniform, proof.is_near_uniform) == (uniform, uniform is None)


def test_a_rare_error_is_found():
    proof = outcome_proof("return ['a'][random.randrange(10**6) // 999_999]", "a")
    assert (proof.uniform, proof.broken) == (False, Fraction(1, 10**6))


@pytest.mark.parametrize("cards", [8, 20])
def test_one_winner_off_a_short_shuffled_list(cards):
    source = "import random\ndef pick(names):\n    random.shuffle(names)\n    return names[0]"
    proof = prove(source, cards)
    assert (proof.uniform, set(proof.chances.values())) == (True, {Fraction(1, cards)})


def test_weights_that_are_met_one_by_one_are_fair_but_for_rounding():
    source = """
import random
LOOT = dict(zip("abcdefgh", [0.1, 0.2, 0.3, 0.05, 0.05, 0.1, 0.15, 0.05]))
def roll():
    total = 0
    for item, weight in LOOT.items():
        total += weight
        if random.random() < weight / total:
            kept = item
    return kept"""
    proof = prove(source)
    assert (proof.uniform, proof.chances["c"]) == (True, Fraction(3, 10))
