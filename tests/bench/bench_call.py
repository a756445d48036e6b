"""Own Python beside the release: its speed, its counts, and the shapes that get a right verdict."""

from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from textwrap import dedent

from parlour import InputError
from parlour.shuffle import judge
from tests.bench import release
from tests.shuffle.shapes import IN_PYTHON, LOOPS

CASES = Path(__file__).parents[1] / "shuffle" / "cases"
IMPORTS = "import collections, copy, random; from collections import deque\n"  # for the release
NAMES = "DECK = [rank + suit for suit in 'CDHS' for rank in 'A23456789TJQK']\n"
LOOP = """import random
def shuffle(deck):
    for i in range(len(deck) - 1, 0, -1):
        j = random.randint(0, i)
        deck[i], deck[j] = deck[j], deck[i]
"""
OWN_CODE = {
    "Fisher-Yates on rand()": LOOP.replace("random.randint", "rand"),
    "Fisher-Yates on random.randint": LOOP,
    "The same on its own named cards": NAMES + LOOP,
}

# Loading and dealing alone: a verdict now comes with a proof, which has its own benchmark.
DEALING = """
import json, time
from parlour._steps import finish
from parlour.shuffle.loading import load
def seconds():
    start, source, left = time.process_time(), load({source!r}, 52, 1), 10_000
    while left:
        left -= len(finish(source.deal(left))) // 52
    return time.process_time() - start
print(json.dumps(min(seconds() for _ in range(5))))
"""
JUDGING = """
import builtins, contextlib, io, json, sys
from parlour import InputError
from parlour.shuffle import judge
builtins.input = sys.exit  # or a game would ask for ever
def answer(source):
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return getattr(judge(source, trials=300), {key!r})
    except InputError:
        return None
print(json.dumps(list(map(answer, {sources!r}))))
"""


def run(bench):
    speed(bench)
    counts(bench)
    shapes(bench)


def speed(bench):
    for what, source in OWN_CODE.items():
        script = DEALING.format(source=source)
        rounds = [
            [release.python(script, released=side) for side in (False, True)] for _ in range(3)
        ]
        ours, theirs = map(min, zip(*rounds, strict=True))
        figures = f"{ours * 1000:.0f} ms", f"release {theirs * 1000:.0f} ms: {ours / theirs:.2f}×"
        bench.report(f"{what}, 10,000 trials", *figures, "within 10%", ours <= 1.1 * theirs)


def counts(bench):
    paths = sorted(path for kind in ("fair", "biased") for path in (CASES / kind).glob("*.py"))
    sources = [path.read_text() for path in paths]
    script = JUDGING.format(key="counts", sources=sources)
    once, again, ours = (release.python(script, released=side) for side in (True, True, False))
    same = [
        old == new for old, repeated, new in zip(once, again, ours, strict=True) if old == repeated
    ]
    bench.report(
        "Cases whose counts are the release's", f"{sum(same)} of {len(same)}", "", "all", all(same)
    )


def shapes(bench):
    wanted = [verdict for _ in IN_PYTHON for verdict in LOOPS["python"]]
    sources = [
        IMPORTS + dedent(shape.written(verdict))
        for shape in IN_PYTHON.values()
        for verdict in LOOPS["python"]
    ]
    ours = scored(map(verdict_on, sources), wanted)
    theirs = scored(release.python(JUDGING.format(key="verdict", sources=sources)), wanted)
    met = not ours["wrong"] and ours["asked"] < len(wanted) / 10
    figures = (
        ", ".join(f"{tally[kind]} {kind}" for kind in ("right", "wrong", "asked"))
        for tally in (ours, theirs)
    )
    bench.report("Verdicts on shapes of Python code", *figures, "none wrong, under 10% asked", met)


def verdict_on(source):
    try:
        with redirect_stdout(StringIO()):
            return judge(source, trials=300).verdict
    except InputError:
        return None


def scored(verdicts, wanted):
    pairs = zip(verdicts, wanted, strict=True)
    return Counter(
        "asked" if got is None else "right" if got == right else "wrong" for got, right in pairs
    )
