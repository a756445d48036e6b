"""How often the battery calls a fair shuffle biased. The orders are NumPy's, not the product's."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np

from parlour.shuffle.sampling.battery import LEVEL, run_battery
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.tally import Tally

# 50 and 104 trials are the fewest at which the chi-square tests run, for small decks and for 52.
TRIALS = (2, 10, 50, 104, 1200, 10_000)
REPETITIONS = 1000


def run(bench):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for cards in (2, 3, 5, 13, 52):
            alarms = list(pool.map(partial(false_alarms, cards), TRIALS[::-1]))[::-1]
            worst = max(alarms) / REPETITIONS
            bench.report(
                f"{cards} cards, the worst of six run lengths from 2 to 10,000",
                f"{worst:.1%}",
                f"in {REPETITIONS:,} runs each: {' '.join(map(str, alarms))}",
                "at most 1%",
                worst <= LEVEL,
            )


def false_alarms(cards, trials):
    generator = np.random.default_rng([cards, trials])
    decks = np.tile(np.arange(cards, dtype=np.uint8), (trials, 1))
    return sum(is_alarm(generator.permuted(decks, axis=1), cards) for _ in range(REPETITIONS))


def is_alarm(orders, cards):
    tally = Tally(cards)
    tally.add(orders.tobytes())
    return any(test.failed for test in run_battery(tally.counts(), Deal.whole(cards)))
