"""The shuffle lab's figures: speed in the browser, memory, and the cases."""

from pathlib import Path

from parlour.shuffle import judge, judge_rule, source_of

CASES = Path(__file__).parents[1] / "shuffle" / "cases"

IN_THE_BROWSER = """
import json, random, time
from parlour.bridge.shuffle import HeldRun
from parlour.shuffle import judge, source_of
from parlour.shuffle.sampling.battery import run_battery
from parlour.shuffle.sampling.counts import count_plainly
from parlour.shuffle.sampling.deals import Deal

def obvious(source, trials):
    def swap(x, y):
        deck[x], deck[y] = deck[y], deck[x]

    names = {"rand": random.randint, "swap": swap}
    exec(source, names)
    orders = []
    for _ in range(trials):
        deck = list(range(52))
        names["shuffle"](deck)
        assert sorted(deck) == list(range(52))
        orders.append(deck)
    run_battery(count_plainly(orders, 52), Deal.whole(52))

def ours(trials):
    for progress in HeldRun(52, trials, 1, "fisher-yates").advance():
        json.dumps(progress)
        if "report" in progress:
            break

def rate(harness, trials, *source):
    start = time.perf_counter()
    harness(*source, trials=trials)
    return trials / (time.perf_counter() - start)
"""


def run(bench):
    speed(bench)
    memory(bench)
    cases(bench)


def speed(bench):
    """Both harnesses run the same source. Calling swap() adds the same cost to each."""
    with_swap = (CASES / "fair" / "fisher_yates.py").read_text()
    with bench.pyodide() as python:
        python.run(IN_THE_BROWSER)
        ratio, figures = contest(python, "rate(ours, 30_000)", source_of("fisher-yates"))
        what = "Fisher-Yates and every test, in the browser"
        bench.report(what, *figures, "at least 6×", ratio >= 6)
        _, figures = contest(python, f"rate(judge, 30_000, {with_swap!r})", with_swap)
        bench.report("The same, written with swap()", *figures)


def contest(python, our_rate, source):
    """The best of several rounds: the browser takes seconds to optimise Python itself."""
    both = f"json.dumps([{our_rate}, rate(obvious, 4000, {source!r})])"
    ours, obvious = map(max, zip(*(python.run(both) for _ in range(6)), strict=True))
    ratio = ours / obvious
    return ratio, (f"{ours:,.0f} shuffles/s", f"obvious harness {obvious:,.0f}/s: {ratio:.1f}×")


def memory(bench):
    with bench.pyodide() as python:
        python.run(IN_THE_BROWSER)
        idle = python.heap_bytes() / 1e6
        python.run("ours(1_000_000)")
        heap = python.heap_bytes() / 1e6
        what = "Python's memory after a million trials of 52 cards"
        bench.report(what, f"{heap:.0f} MB", f"idle {idle:.0f} MB", "under 256 MB", heap < 256)


def cases(bench):
    """The JavaScript cases need the sandbox, and are among the browser tests."""
    sources = {path: path.read_text() for path in sorted(CASES.glob("*/*.py"))}
    biased = {path.stem: source for path, source in sources.items() if path.parent.name == "biased"}
    missed = [name for name, source in biased.items() if not is_caught(source)]
    tell(bench, "Biased cases called biased within 200,000 trials", biased, missed)

    fair = {path.stem: source for path, source in sources.items() if path.parent.name != "biased"}
    accused = [name for name in fair if judge(fair[name], trials=2000).verdict != "no-bias-found"]
    tell(bench, "Fair cases with no bias found or proved", fair, accused)

    rulings = {path: path.parent.name.removeprefix("rule-") for path in CASES.glob("rule-*/*.py")}
    wrong = [
        p.stem for p, verdict in rulings.items() if judge_rule(sources[p], 52).verdict != verdict
    ]
    tell(bench, "Rulings under the no-variables rule", rulings, wrong)


def is_caught(source):
    return any(judge(source, trials=trials).verdict == "biased" for trials in (10_000, 200_000))


def tell(bench, what, cases, wrong):
    right = f"{len(cases) - len(wrong)} of {len(cases)}"
    bench.report(what, right, ", ".join(wrong), "all", not wrong)
