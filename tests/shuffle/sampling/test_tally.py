import random
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InputError
from parlour.shuffle.sampling.counts import count_plainly, cycle_count
from parlour.shuffle.sampling.orders import pack
from parlour.shuffle.sampling.tally import Tally
from tests.oracles import shuffle as oracle


def batch(orders):
    return b"".join(pack(order, len(order)) for order in orders)


def random_orders(cards, trials):
    """Half as many different orders as trials, so that some repeat."""
    generator = random.Random(cards)
    pool = [generator.sample(range(cards), cards) for _ in range(trials // 2 + 1)]
    return generator.choices(pool, k=trials)


@pytest.mark.parametrize(
    ("cards", "trials"),
    [(2, 1), (2, 9000), (3, 500), (8, 99), (9, 17_000), (52, 400), (64, 200), (256, 5), (257, 5)],
)
def test_the_fast_tally_equals_the_plain_one(cards, trials):
    orders, tally = random_orders(cards, trials), Tally(cards)
    tally.add(batch(orders))
    assert tally.counts() == count_plainly(orders, cards)


@pytest.mark.parametrize("cards", [52, 64, 257])
def test_histograms_by_planes_equal_those_by_a_loop(cards, monkeypatch):
    monkeypatch.setattr("parlour.shuffle.sampling.columns._PLANES_PAY_FROM", 0)
    orders, tally = random_orders(cards, 30), Tally(cards)
    tally.add(batch(orders))
    assert tally.position() == oracle.position_counts(orders)


@settings(max_examples=40)
@given(st.integers(2, 12), st.lists(st.integers(0, 60), min_size=1, max_size=5))
def test_counts_do_not_depend_on_batches_or_on_being_looked_at(cards, sizes):
    orders, tally = random_orders(cards, sum(sizes)), Tally(cards)
    for size in sizes:
        tally.add(batch(orders[tally.trials : tally.trials + size]))
        tally.counts()
    assert tally.counts() == count_plainly(orders, cards)


def test_work_that_is_broken_off_is_finished_later(monkeypatch):
    monkeypatch.setattr("parlour.shuffle.sampling.tally.STEP_SECONDS", -1)
    orders, tally = random_orders(6, 600), Tally(6)
    for start, steps in ((0, 2), (300, 8)):
        tally.add(batch(orders[start : start + 300]))
        work = tally.work(everything=True)
        assert len(list(islice(work, steps))) == steps
        work.close()
    assert tally.counts() == count_plainly(orders, 6)


def test_the_plain_tally_follows_the_definitions():
    orders = random_orders(7, 60)
    counts = count_plainly(orders, 7)
    assert counts.position == oracle.position_counts(orders)
    assert counts.odd == sum(oracle.inversions(order) % 2 for order in orders)
    assert list(map(cycle_count, orders)) == list(map(oracle.cycles, orders))
    assert sum(counts.frequencies.values()) == len(set(map(tuple, orders)))


@pytest.mark.parametrize("cards", [4, 256, 300])
def test_the_tally_stops_at_the_first_result_that_is_no_permutation(cards):
    good, tally = list(range(cards)), Tally(cards)
    tally.add(batch([good, good, [1, *good[1:]], good]))
    tally.add(batch([good]))
    assert tally.trials == 2
    assert tally.broken.text == "trial 3 lost card 0 and doubled card 1"


def test_a_value_beyond_the_deck_is_not_a_card():
    tally = Tally(3)
    tally.add(bytes([0, 200, 2]))
    assert tally.broken.text == "trial 1 lost card 1 and holds 200, which is not a card"


def test_a_long_list_of_lost_cards_is_cut_short_in_the_sentence():
    tally = Tally(52)
    tally.reject([])
    assert tally.broken.text == "trial 1 lost cards 0, 1, 2, 3, 4 and 47 others"
    assert len(tally.broken.lost) == 52


def test_part_of_an_order_is_refused():
    with pytest.raises(InputError, match="orders of 3 cards"):
        Tally(3).add(bytes([0, 1]))
