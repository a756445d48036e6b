"""Logs: speed, false alarms and planted biases in histories, and the recipes compiled."""

import random
import shutil
import tempfile
import time
from pathlib import Path

from parlour.shuffle import judge_log
from parlour.shuffle.sampling.battery import LEVEL
from parlour.shuffle.sampling.counts import count_plainly
from tests.shuffle.logs.histories import FORMS, PLANTS, SPELLINGS, play, site, spelling_for
from tests.shuffle.recipes.samples import COMPILED, COMPILERS, verdict_by_recipe

HANDS = 250
FAIR_RUNS = 300


def run(bench):
    speed(bench)
    histories(bench)
    recipes(bench)


def rate(size, job):
    start = time.process_time()
    job()
    return f"{size / (time.process_time() - start) / 1e6:.1f} MB/s"


def speed(bench):
    dice = random.Random(1)
    lines = [" ".join(map(str, dice.sample(range(52), 52))) + "\n" for _ in range(50_000)]
    log = "".join(lines).encode()
    orders = (list(map(int, line.split())) for line in lines[:5000])
    plain = rate(len(log) / 10, lambda: count_plainly(orders, 52))
    ours = rate(len(log), lambda: judge_log(log))
    bench.report("50,000 orders of 52 numbers, read and judged", ours, f"plain tally {plain}")
    history = "".join(map(site, play(dice, 10_000, SPELLINGS["short"]))).encode()
    bench.report("A history of 10,000 hands", rate(len(history), lambda: judge_log(history)), "")


def passes(seed, plant=None):
    rng = random.Random(seed)
    write = rng.choice(list(FORMS.values()))
    cards = spelling_for(write, rng)
    return bool(judge_log("".join(map(write, play(rng, HANDS, cards, plant)))))


def histories(bench):
    alarms = sum(not passes(seed) for seed in range(FAIR_RUNS))
    what, share = f"Fair histories of {HANDS} hands that fail", f"{alarms} of {FAIR_RUNS}"
    bench.report(what, share, "", "at most 1%", alarms <= LEVEL * FAIR_RUNS)
    plants = [plant for name, plant in PLANTS.items() if name != "a rare player"]  # may never sit
    missed = [passes(seed, plant) for seed, plant in enumerate(10 * plants)]
    share = f"{sum(missed)} of {len(missed)}"
    bench.report("Histories with a rigged seat that pass", share, "", "none", not any(missed))


def recipes(bench):
    for language, compiler in COMPILERS.items():
        what, samples = f"Recipes for {language}", [s for s in COMPILED if s.language == language]
        if not shutil.which(compiler):
            bench.report(what, "not run", f"needs {compiler}")
            continue
        right = 0
        for sample in samples:
            with tempfile.TemporaryDirectory() as folder:
                right += verdict_by_recipe(sample, Path(folder)) == sample.verdict
        bench.report(what, f"{right} of {len(samples)}", compiler, "all", right == len(samples))
