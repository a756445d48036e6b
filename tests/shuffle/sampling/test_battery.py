import random
import re
from collections import Counter
from itertools import permutations, product
from pathlib import Path

import pytest
from scipy import stats

from parlour import InputError
from parlour.shuffle import judge
from parlour.shuffle.gallery import GALLERY
from parlour.shuffle.loading import load
from parlour.shuffle.sampling import statistics
from parlour.shuffle.sampling.battery import LEVEL, TESTS, run_battery, smallest_visible_bias
from parlour.shuffle.sampling.counts import count_plainly
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.wording import apart, ordinal
from tests.oracles import shuffle as oracle
from tests.shuffle.runs import sample_of

CASES = Path(__file__).parents[1] / "cases"


def outcomes(orders):
    cards = len(orders[0])
    return {test.key: test for test in run_battery(count_plainly(orders, cards), Deal.whole(cards))}


@pytest.mark.parametrize(
    "statistic",
    [
        lambda counts: statistics.position(counts.position, 2),
        lambda counts: statistics.position(counts.moves, 1),
        statistics.mean_position,
        statistics.pairwise_order,
        statistics.neighbours,
        lambda counts: statistics.all_orders(counts.frequencies, 24, 2),
    ],
)
def test_a_statistic_averages_its_degrees_of_freedom_over_all_pairs_of_orders(statistic):
    pairs = product(permutations(range(4)), repeat=2)
    values = [statistic(count_plainly(pair, 4)) for pair in pairs]
    assert sum(value.statistic for value in values) / len(values) == pytest.approx(values[0].df)


def test_p_values_and_figures_follow_from_the_orders():
    generator = random.Random(4)
    orders = [generator.sample(range(4), 4) for _ in range(250)] + [[1, 0, 2, 3]] * 20
    found = outcomes(orders)
    pearson = stats.chisquare(list(Counter(map(tuple, orders)).values()))
    assert found["all-orders"].p == pytest.approx(2 * pearson.pvalue)
    odd = sum(oracle.inversions(order) % 2 for order in orders)
    assert found["parity"].p == pytest.approx(stats.binomtest(odd, 270).pvalue)
    for key, statistic in [
        ("rising", oracle.rising_sequences),
        ("descents", oracle.descents),
        ("inversions", oracle.inversions),
        ("cycles", oracle.cycles),
        ("fixed-points", oracle.fixed_points),
    ]:
        fair = sum(map(statistic, permutations(range(4)))) / 24
        seen, fair = apart(sum(map(statistic, orders)) / 270, fair)
        assert f" {seen} " in found[key].finding
        assert f"where {fair} would be fair" in found[key].finding


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cards", "trials"), [(2, 2), (2, 200), (3, 60), (5, 7), (13, 50), (52, 2)]
)
def test_false_alarms_are_rare(cards, trials):
    generator = random.Random(cards * trials)
    runs = [[generator.sample(range(cards), cards) for _ in range(trials)] for _ in range(100)]
    assert sum(any(test.failed for test in outcomes(run).values()) for run in runs) <= 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "cards", "test"),
    [
        ("seed_16bit", 52, "repeats"),
        ("planet_poker", 52, "cell"),
        ("affine", 52, "pair"),
        ("even_only", 52, "parity"),
        ("sattolo", 52, "cycles"),
        ("sattolo", 52, "fixed-points"),
        ("naive_swap", 13, "position"),
        ("naive_swap", 13, "inversions"),
        ("naive_swap", 13, "mean-position"),
        ("naive_swap", 13, "pairwise"),
        ("naive_swap", 4, "all-orders"),
        ("riffle_7", 52, "rising"),
        ("random_cut", 13, "neighbours"),
        ("random_cut", 13, "descents"),
        ("carries_over", 13, "serial"),
    ],
)
def test_each_test_catches_the_fault_that_it_looks_for(case, cards, test):
    report = judge((CASES / "biased" / f"{case}.py").read_text(), cards, trials=2000)
    assert test in [outcome.key for outcome in report.tests if outcome.failed]


def test_a_shuffle_that_repeats_its_last_result_keeps_cards_in_the_same_place():
    generator = random.Random(1)
    orders = [order for _ in range(60) for order in [generator.sample(range(5), 5)] * 2]
    assert outcomes(orders)["same-place"].failed


@pytest.mark.slow
@pytest.mark.parametrize("name", GALLERY)
def test_the_gallery_is_judged_as_it_is_described(name):
    report = sample_of(load(name), 500) and judge(name, trials=500)  # the proof only if needed
    assert report.verdict == ("no-bias-found" if GALLERY[name].fair else "biased")


def test_our_shuffle_keeps_the_puzzle_s_rule():
    assert judge("no-variables", trials=10).rule == "kept"


@pytest.mark.slow
def test_the_sentence_gives_the_true_figures():
    report = judge("naive-swap", cards=52, trials=10_000)
    count = max(map(max, report.counts))
    card = next(card for card, row in enumerate(report.counts) if count in row)
    place = report.counts[card].index(count)
    finding = next(test.finding for test in report.tests if test.key == "cell")
    claim = (
        f"the {ordinal(card + 1)} card ends {ordinal(place + 1)} between (.*) and (.*) times as "
    )
    claim += rf"often as it should \({count} times in 10,000 shuffles, where 192 would be fair\)"
    interval = stats.binomtest(count, 10_000).proportion_ci(1 - 0.05 / 52**2)
    ends = map(float, re.fullmatch(claim, finding).groups())
    assert list(ends) == pytest.approx([52 * interval.low, 52 * interval.high], abs=0.011)
    assert 52 * interval.low < 1.35 < 52 * interval.high  # the exact ratio of the worst cell


def test_a_bias_too_slight_to_sample_is_still_proved():
    report = judge((CASES / "biased" / "modulo_32bit.py").read_text(), trials=200)
    assert (report.verdict, report.proved) == ("biased", True)
    assert report.sentence.endswith("too often, by 1 part in 86,000,000.")
    assert "equally likely runs" in report.argument
    assert report.details[0] == "The sample of 200 shuffles of 52 cards does not show it."


def test_sampling_never_says_fair():
    few, many = (judge(random.shuffle, trials=trials) for trials in (5, 500))
    assert few.sentence.startswith("Too few trials to say")
    assert few.smallest_visible_bias is None
    assert many.sentence == "No bias found in 500 shuffles of 52 cards."
    assert "would have been caught 9 times in 10" in many.details[0]


@pytest.mark.parametrize(("cards", "trials"), [(2, 50), (3, 50), (52, 10_000), (512, 10**7)])
def test_the_smallest_visible_bias_is_caught_nine_times_in_ten(cards, trials):
    alarm = stats.binom.isf(LEVEL / len(TESTS) / (2 * cards**2), trials, 1 / cards)
    chance = smallest_visible_bias(Deal.whole(cards), trials) / cards
    assert stats.binom.sf(alarm, trials, chance) == pytest.approx(0.9, abs=0.001)


@pytest.mark.slow
@pytest.mark.parametrize("cards", [2, 256, 512])
def test_one_trial_of_any_deck_gets_a_verdict(cards):
    assert judge(random.shuffle, cards, trials=1).verdict == "no-bias-found"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cards": 1}, "cards must be from 2 to 512"),
        ({"cards": 513}, "cards must be from 2 to 512"),
        ({"trials": 10**7 + 1}, "trials must be from 1 to 10,000,000"),
        ({"seed": "x"}, "the seed must be a whole number"),
    ],
)
def test_a_limit_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        judge("fisher-yates", **settings)
