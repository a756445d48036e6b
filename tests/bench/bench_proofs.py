"""Proofs and fixes in the browser, beside the 10,000 trials that they come with."""

from statistics import median
from urllib.parse import quote

from playwright.sync_api import expect

ROUNDS = {52: 5, 312: 3}
PYTHON = """
import random

def shuffle(cards):
    for i in range(len(cards) - 1, 0, -1):
        j = random.randrange({size})
        cards[i], cards[j] = cards[j], cards[i]
"""
JAVASCRIPT = """
function shuffle(cards) {{
  for (let i = cards.length - 1; i > 0; i--) {{
    const j = Math.floor(Math.random() * ({size}));
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }}
}}
"""
DRAWS = {
    "A table of 100 weights": """
import random
LOOT = {f"item {k}": k for k in range(1, 101)}
def roll():
    ticket = random.randrange(sum(LOOT.values()))
    for item, weight in LOOT.items():
        if ticket < weight:
            return item
        ticket -= weight
""",
    "6 balls of 49": """
import random
def draw():
    balls = list(range(1, 50))
    return [balls.pop(random.randrange(len(balls))) for _ in range(6)]
""",
}
# Until the sample is judged, and until the whole run has ended.
TIMING = """
import json
from time import perf_counter
from parlour.shuffle.code import LoadedCode
from parlour.shuffle.loading import load
from parlour.shuffle.run import Run

def times(source, cards):
    start, sampled = perf_counter(), None
    run = Run(LoadedCode(load(source, cards)), 10_000, 1)
    for _ in run.steps():
        if sampled is None and run.stage != "sample":
            sampled = perf_counter() - start
    assert run.report.uniform or run.report.fix
    return json.dumps([sampled, perf_counter() - start])
"""
# From a click on Run until the sample's sentence, and until the element shows.
TIME_RUN = """async (selector) => {
  const start = performance.now(), times = {};
  [...document.querySelectorAll("button")].find((b) => b.textContent === "Run this code").click();
  while (!times.end) {
    await new Promise(requestAnimationFrame);
    const now = performance.now() - start;
    if (document.querySelector(".sentence:not(.pending)")) times.sampled ??= now;
    if (document.querySelector(selector)) times.end = now;
  }
  return [times.sampled, times.end];
}"""


def run(bench):
    fair, biased = PYTHON.format(size="i + 1"), PYTHON.format(size="len(cards)")
    with bench.pyodide() as python:
        python.run(TIMING)
        for cards, rounds in ROUNDS.items():
            for goal, source, most in [("a proof", fair, 2), ("a line and a fix", biased, 3)]:
                rows = [python.run(f"times({source!r}, {cards})") for _ in range(rounds)]
                sampled, whole = map(median, zip(*rows, strict=True))
                what = f"{cards} cards: the whole run, with {goal}"
                compare(bench, what, whole, sampled, most * (cards == 312))
        for name, source in DRAWS.items():
            rows = [python.run(f"times({source!r}, 52)") for _ in range(5)]
            sampled, whole = map(median, zip(*rows, strict=True))
            compare(bench, f"{name}: the proof alone", whole - sampled, sampled, 1)
        bench.report("Python's heap after them", f"{python.heap_bytes() / 1e6:.0f} MB")
    with bench.app() as app:
        for language, code, size in [
            ("python", PYTHON, "len(cards)"),
            ("javascript", JAVASCRIPT, "cards.length"),
        ]:
            in_the_page(bench, app, language, code.format(size="i + 1"), "proof", "[data-uniform]")
            in_the_page(bench, app, language, code.format(size=size), "fix", ".diff")


def in_the_page(bench, app, language, source, goal, selector):
    page = app.open(f"#/shuffle?algorithm={language}&against=none&code={quote(source)}")
    rows = []
    for _ in range(5):
        expect(page.get_by_role("button", name="Stop")).to_have_count(0)
        page.wait_for_timeout(4000)  # for the spare sandboxes
        rows.append(page.evaluate(TIME_RUN, selector))
    sampled, end = (median(times) / 1000 for times in zip(*rows, strict=True))
    compare(bench, f"In the page, {language}: from Run to the {goal}", end, sampled, 0)


def compare(bench, what, seconds, trials, most):
    baseline = f"10,000 trials {trials:.2f} s: {seconds / trials:.1f}×"
    target = f"at most {most}×" if most else ""
    bench.report(what, f"{seconds:.2f} s", baseline, target, not most or seconds <= most * trials)
