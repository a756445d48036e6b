"""Known values. This file also runs inside Pyodide, where a seed must give the same counts."""

from fractions import Fraction
from itertools import permutations
from math import exp, factorial, log

import pytest

from parlour.shuffle import judge, judge_log, riffle_distance, source_of
from parlour.shuffle.gallery import GALLERY
from parlour.shuffle.languages.python.engine.draws import Randomness
from parlour.shuffle.sampling import laws
from tests.oracles import shuffle as oracle


@pytest.mark.parametrize("size", range(1, 7))
@pytest.mark.parametrize("cards", [range(6), [-7, 10**30, 0, -(10**20), 5, -1]])
def test_the_no_variables_shuffle_is_exactly_uniform_on_any_integers(cards, size):
    deck = list(cards)[:size]
    expected = dict.fromkeys(permutations(deck), Fraction(1, factorial(size)))
    assert oracle.exact_outcomes(source_of("no-variables"), deck) == expected


@pytest.mark.parametrize("name", ["fisher-yates", "from-a-hat"])
def test_the_other_fair_classics_are_exactly_uniform(name):
    assert GALLERY[name].fair
    assert oracle.distance_from_uniform(oracle.exact_outcomes(source_of(name), range(5)), 120) == 0


def test_the_naive_swap_and_sattolo_are_the_known_ones():
    naive = oracle.exact_outcomes(source_of("naive-swap"), range(3))
    assert [naive[order] * 27 for order in permutations(range(3))] == [4, 5, 5, 5, 4, 4]
    sattolo = oracle.exact_outcomes(source_of("sattolo"), range(5))
    assert oracle.distance_from_uniform(sattolo, 120) == Fraction(4, 5)


def test_riffle_distances_are_bayer_and_diaconis_s():
    known = [0.923733, 0.613550, 0.334061, 0.167159, 0.085420, 0.042946, 0.021502, 0.010755]
    assert [round(float(riffle_distance(k)), 6) for k in range(5, 13)] == known
    assert riffle_distance(0, cards=4) == Fraction(23, 24)


@pytest.mark.parametrize(("riffles", "cards"), [(1, 2), (1, 5), (2, 4), (3, 3)])
def test_the_built_in_riffle_lies_exactly_on_the_curve(riffles, cards):
    outcomes = oracle.exact_outcomes(source_of(f"riffle-{riffles}"), range(cards))
    distance = oracle.distance_from_uniform(outcomes, factorial(cards))
    assert distance == riffle_distance(riffles, cards)


@pytest.mark.parametrize("cards", [2, 3, 6])
def test_each_law_is_that_of_its_statistic_over_all_orders(cards):
    for law, statistic in [
        (laws.counted_law(laws.eulerian(cards)), oracle.descents),
        (laws.counted_law(laws.rencontres(cards)), oracle.fixed_points),
        (laws.inversions_law(cards), oracle.inversions),
        (laws.cycles_law(cards), oracle.cycles),
    ]:
        values = list(map(statistic, permutations(range(cards))))
        assert law.mean == pytest.approx(sum(values) / len(values))
        for t in (-3, -0.01, 0, 0.2, 4):
            expected = log(sum(exp(t * value) for value in values) / len(values))
            assert law.log_mgf(t) == pytest.approx(expected, abs=1e-12)


def test_a_seed_gives_the_same_draws_everywhere():
    rand = Randomness(1).rand
    assert [rand(0, 51), rand(-3, 3), rand(0, 999)] == [27, 3, 592]
    assert rand(0, 2**70) == 851241029183382845958


def test_a_seed_gives_the_same_counts_everywhere():
    naive = judge("naive-swap", cards=3, trials=3000, seed=1)
    assert naive.counts == [[1014, 1016, 970], [1084, 918, 998], [902, 1066, 1032]]
    own_random = "import random\ndef shuffle(deck): random.shuffle(deck)"
    report = judge(own_random, cards=3, trials=300, seed=2**53 - 1)
    assert report.counts == [[99, 101, 100], [96, 107, 97], [105, 92, 103]]


def test_a_log_is_counted_by_card_and_position():
    assert judge_log("b c a\nc a b\nb a c\n").counts == [[0, 2, 1], [2, 0, 1], [1, 1, 1]]
