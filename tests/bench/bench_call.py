"""Finding the call: what loading and dealing cost, and the shapes that get a right verdict."""

import random
from collections import Counter
from contextlib import closing
from pathlib import Path
from time import process_time

from parlour import InputError
from parlour._steps import finish
from parlour.shuffle.languages.javascript.node import Node
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.loading import load
from tests.shuffle.runs import sample_of
from tests.shuffle.shapes import BELOW, DRAWS, LOOPS, SHAPES

TRIALS = 10_000
FISHER_YATES = """import random
def shuffle(deck):
    for i in range(len(deck) - 1, 0, -1):
        j = random.randint(0, i)
        deck[i], deck[j] = deck[j], deck[i]
"""


def run(bench):
    pairs = [(milliseconds(dealing), milliseconds(calling)) for _ in range(5)]
    bench.report_pairs("Loading Fisher-Yates, and 10,000 trials", "a bare loop", pairs, 1.25)
    with closing(Node(Path("shuffle.js"))) as node:
        for language in LOOPS:
            tally = Counter(scores(language, node if language == "javascript" else None))
            figure = ", ".join(f"{tally[kind]} {kind}" for kind in ("right", "wrong", "asked"))
            bench.report(
                f"Verdicts on shapes of {language}", figure, "", "none wrong", not tally["wrong"]
            )


def milliseconds(job):
    start = process_time()
    job()
    return 1000 * (process_time() - start)


def dealing():
    source, left = load(FISHER_YATES), TRIALS
    while left:
        left -= len(finish(source.deal(left))) // 52


def calling():
    exec(FISHER_YATES, names := {"random": random})
    for _ in range(TRIALS):
        names["shuffle"](list(range(52)))


def scores(language, engine):
    cases = [(shape, verdict) for shape in SHAPES for verdict in LOOPS[language]]
    cases += [(s, verdict) for s in DRAWS if s.reading != "unknown" for verdict in BELOW[language]]
    for shape, verdict in cases:
        if shape.language == language:
            try:
                source = load(shape.written(verdict).encode(), engine=engine, printout=Printout())
                yield "right" if sample_of(source, 600).verdict == verdict else "wrong"
            except InputError:
                yield "asked"
