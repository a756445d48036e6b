"""How often the battery calls a fair dealer biased. The orders are NumPy's, not the product's."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np

from parlour.shuffle.sampling.battery import LEVEL, run_battery
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.tally import Tally
from tests.shuffle.logs.log_shapes import PACK, UNO

# 50 and 104 trials are the fewest at which the chi-square tests run, for small decks and for 52.
TRIALS = (2, 10, 50, 104, 1200, 10_000)
REPETITIONS = 1000

DEALS = {
    "Uno": Deal(UNO, len(UNO)),
    "A shoe of two packs": Deal(2 * PACK, 104),
    "Two jokers": Deal([*PACK, "Joker", "Joker"], 54),
    "Nine cards of 52": Deal(PACK, 9),
    "Nine cards of a shoe": Deal(2 * PACK, 9),
    "Four sorted hands": Deal(PACK, 52, [range(at, at + 13) for at in range(0, 52, 13)]),
    "Two sorted hands of five": Deal(PACK, 10, [range(5), range(5, 10)]),
}
# Filling in is slow, so these are fewer and shorter: one run without chi-square tests, one with.
DEALS_IN_A_RUN = (20, 250)
DEAL_REPETITIONS = 500


def run(bench):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for cards in (2, 3, 5, 13, 52):
            measure(bench, pool, f"{cards} cards", Deal.whole(cards), TRIALS, REPETITIONS)
        for what, deal in DEALS.items():
            measure(bench, pool, what, deal, DEALS_IN_A_RUN, DEAL_REPETITIONS)


def measure(bench, pool, what, deal, lengths, repetitions):
    alarms = list(pool.map(partial(false_alarms, deal, repetitions), lengths[::-1]))[::-1]
    worst = max(alarms) / repetitions
    bench.report(
        f"{what}, the worst of {len(lengths)} run lengths from {lengths[0]} to {lengths[-1]:,}",
        f"{worst:.1%}",
        f"in {repetitions:,} runs each: {' '.join(map(str, alarms))}",
        "at most 1%",
        worst <= LEVEL,
    )


def false_alarms(deal, repetitions, trials):
    generator = np.random.default_rng([deal.cards, trials])
    decks = np.tile(np.arange(deal.cards, dtype=np.uint8), (trials, 1))
    return sum(is_alarm(generator.permuted(decks, axis=1), deal) for _ in range(repetitions))


def is_alarm(orders, deal):
    for hand in deal.sorted_hands:
        orders[:, hand.start : hand.stop].sort(axis=1)
    tally = Tally(deal.cards, deal=deal)
    tally.add(orders[:, : deal.shown].tobytes())
    return any(test.failed for test in run_battery(tally.counts(), deal))
