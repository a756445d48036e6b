"""The tests of single draws keep their level, and see what they are for."""

import random
from fractions import Fraction

import pytest
from scipy import stats

from parlour.shuffle.reading import Reading
from parlour.shuffle.sampling.outcomes import OutcomeTally

WEIGHTS = {"coin": 700, "potion": 250, "sword": 49, "egg": 1}


def results(labels, weights=WEIGHTS, batch=333):
    expected = {name: Fraction(w, sum(weights.values())) for name, w in weights.items()}
    tally = OutcomeTally(Reading("roll()", 4, (*weights,), "", gives="outcome", expected=expected))
    for start in range(0, len(labels), batch):
        tally.add(labels[start : start + batch])
    return {test.key: test for test in tally.tests()}


def drawn(seed, trials, weights=WEIGHTS):
    return random.Random(seed).choices(list(weights), list(weights.values()), k=trials)


@pytest.mark.parametrize("trials", [30, 600])
def test_a_fair_table_fails_in_at_most_one_run_in_100(trials):
    alarms = sum(any(t.failed for t in results(drawn(s, trials)).values()) for s in range(500))
    assert alarms <= 5


def test_the_statistic_is_pearsons():
    weights = dict.fromkeys("abcdef", 1)
    labels = drawn(1, 600, weights)
    known = stats.chisquare([labels.count(name) for name in weights])
    assert results(labels, weights)["outcomes"].statistic == pytest.approx(known.statistic)


def test_a_wrong_weight_is_named():
    test = results(drawn(1, 10_000, WEIGHTS | {"egg": 5}))["outcome"]
    assert test.failed
    assert test.finding.startswith('"egg" comes up between')


def test_one_outcome_that_should_never_come_is_enough():
    assert results([*drawn(1, 1000), "nothing"])["outcome"].failed


def test_a_die_that_counts_round_has_even_totals_and_still_fails():
    tests = results(list("abcdef") * 100, dict.fromkeys("abcdef", 1))
    assert [key for key, test in tests.items() if test.failed] == ["serial"]


def test_the_size_of_a_batch_changes_nothing():
    assert results(drawn(2, 1001), batch=7) == results(drawn(2, 1001), batch=1001)
