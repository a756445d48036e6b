"""Known exact values, and the cases."""

from fractions import Fraction
from itertools import permutations
from math import factorial
from pathlib import Path

import pytest

from parlour.shuffle.exact import convict, prove
from tests.oracles.draw_tree import distribution

CASES = Path(__file__).parent.parent / "cases"


def case(name):
    return (CASES / f"{name}.py").read_text()


@pytest.mark.parametrize(
    ("cards", "counts", "distance"),
    [
        (3, "4 5 5 5 4 4", "1/18"),
        (4, "10 10 10 14 11 9 10 15 14 14 11 11 11 11 9 11 11 10 8 9 9 8 10 10", "25/384"),
    ],
)
def test_naive_swap(cards, counts, distance):
    proof = prove(case("biased/naive_swap"), cards)
    assert proof.probabilities == tuple(Fraction(int(n), cards**cards) for n in counts.split())
    assert (proof.uniform, proof.total_variation) == (False, Fraction(distance))
    assert proof.unresolved == 0


@pytest.mark.parametrize("cards", [2, 3, 4, 5])
def test_sattolo(cards):
    proof = prove(case("biased/sattolo"), cards)
    reached = [chance for chance in proof.probabilities if chance]
    assert reached == [Fraction(1, factorial(cards - 1))] * factorial(cards - 1)
    assert proof.total_variation == 1 - Fraction(1, cards)


@pytest.mark.parametrize("cards", [2, 3, 6])
@pytest.mark.parametrize("name", ["fair/fisher_yates", "rule-kept/walking_marker"])
def test_uniform(name, cards):
    proof = prove(case(name), cards)
    assert proof.uniform is True
    assert proof.probabilities == (Fraction(1, factorial(cards)),) * factorial(cards)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["affine", "coin_comparator", "even_only", "planet_poker"])
def test_enumeration_agrees_with_plain_recursion(name):
    source = case(f"biased/{name}")
    expected = distribution(source, 4)
    assert prove(source, 4).probabilities == tuple(
        expected.get(order, 0) for order in permutations(range(4))
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "names"),
    [
        ("too-little-randomness", "affine random_cut rare_skip sattolo seed_16bit seed_32bit"),
        ("divisibility", "modulo_8bit modulo_32bit naive_swap planet_poker riffle_12"),
    ],
)
def test_convicted_at_52_cards(method, names):
    for name in names.split():
        conviction = convict(case(f"biased/{name}"), 52)
        assert conviction.method == method
        assert conviction.sentence.startswith("Proved biased at 52 cards")
