"""Duplicates, partial deals and sorted hands: the filling in, and what is said of it."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from scipy import stats

from parlour import InputError
from parlour.shuffle import judge, judge_log
from parlour.shuffle.decks import missing_from_pack, read_deck
from parlour.shuffle.sampling import statistics
from parlour.shuffle.sampling.counts import count_plainly
from parlour.shuffle.sampling.deals import Deal, Filler
from tests.shuffle.logs.log_shapes import PACK, SHAPES, fair, naive, stuck

DEALS = [
    Deal("aabc", 4),
    Deal("abcd", 2),
    Deal("abcd", 4, [range(2), range(2, 4)]),
    Deal("abab", 3, [range(1, 3)]),
]


def as_seen(order, deal):
    return tuple("".join(sorted(deal.names[order[at]] for at in place)) for place in deal.places)


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal.description)
def test_a_fair_deal_is_filled_in_to_a_uniform_order_that_shows_as_it(deal):
    filler, filled = Filler(deal), Counter()
    for order in 100 * list(permutations(range(4))):
        shown = [deal.names.index(name) for name in "".join(as_seen(order, deal))]
        _, full = filler.fill(shown)
        assert as_seen(full, deal) == as_seen(order, deal)
        filled[tuple(full)] += 1
    assert len(filled) == 24
    assert stats.chisquare(list(filled.values())).pvalue > 0.01


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal.description)
def test_no_deal_is_likelier_than_its_bound(deal):
    ways = Counter(as_seen(order, deal) for order in permutations(range(4)))
    assert Fraction(max(ways.values()), 24) <= deal.likeliest
    if deal.is_uniform:
        assert {Fraction(count, 24) for count in ways.values()} == {deal.likeliest}


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal.description)
def test_the_statistic_of_places_averages_its_degrees_of_freedom(deal):
    pairs = product(permutations(range(4)), repeat=2)
    values = [statistics.places(deal.seen(count_plainly(p, 4).position), deal, 2) for p in pairs]
    assert sum(value.statistic for value in values) / len(values) == pytest.approx(values[0].df)


def judged(shape, dealer, deals, **options):
    return judge_log(SHAPES[shape].log(SHAPES[shape].orders(dealer, deals)), **options)


@pytest.mark.parametrize(
    ("shape", "seen"),
    [
        ("top nine", "9 of 52 cards"),
        ("pbn", "52 cards in four sorted hands"),
        ("uno", "108 cards of 54 kinds"),
        ("lottery", "6 of 49 cards in one sorted hand"),
    ],
)
def test_the_sentence_says_what_was_seen(shape, seen):
    assert judged(shape, fair, 220).sentence == f"No bias found in 220 deals showing {seen}."
    biased = judged(shape, stuck, 220)
    assert biased.sentence.endswith(f" would be fair), in deals showing {seen}.")
    assert " always ends " in biased.sentence
    assert biased.to_json()["neighbours"] is None


@pytest.mark.parametrize("shape", ["pbn", "uno", "top nine"])
def test_a_small_seed_shows_although_the_filling_in_differs(shape):
    report = judged(shape, lambda deck, rng: fair(deck, random.Random(rng.randrange(2000))), 220)
    assert "different deals" in report.sentence


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["sorted hands", "top nine"])
def test_the_naive_swap_shows_in_part_of_a_deal(shape):
    assert judged(shape, naive, 6000).verdict == "biased"


def test_a_card_that_is_never_dealt_is_a_bias():
    def hides_one(deck, rng):
        return stuck(deck, rng)[::-1]

    assert 'card "AS" never ends' in str(judged("top nine", hides_one, 1500).tests[1].finding)
    assert judged("top nine numbers", hides_one, 600, deck=range(52)).verdict == "biased"


def test_code_may_be_dealt_duplicates():
    report = judge(random.shuffle, trials=300, deck="A*3, K*2, Q")
    assert (report.names, list(map(sum, report.counts))) == (["A", "K", "Q"], [900, 600, 300])
    assert report.sentence == "No bias found in 300 deals showing 6 cards of 3 kinds."
    assert judge(lambda deck: ["A", *deck[:-1]], deck="A A K Q").broken.doubled == ["A"]


def test_a_deck_has_short_forms():
    assert read_deck("standard*2 Joker * 2") == [*PACK, *PACK, "Joker", "Joker"]
    assert read_deck("Ace of Spades; 2-5") == ["Ace of Spades", "2-5"]
    with pytest.raises(InputError, match="from 2 to 512"):
        read_deck("standard*999999")


def test_the_gaps_in_a_pack_are_spelt_like_its_cards():
    assert "10 of Clubs" in missing_from_pack(["Ace of Spades", "10 of Spades", "Ace of Clubs"])
    assert missing_from_pack(["Joker", *(suit + rank for rank, suit in PACK[1:])]) == ["SA"]
