"""Scoring in the browser against plain loops, and the page with the largest field."""

import json
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pytest

from parlour import InputError
from parlour.tournament import random_field, read_entries

EVERYONE = 59_049
TIMED_IN_JAVASCRIPT = 10_000

# Both baselines are tight loops: signs are numbers, and points are a table.
PLAIN_JAVASCRIPT = """(field) => {
  const signs = Uint8Array.from(field.join(""), (letter) => "rps".indexOf(letter));
  const points = Uint8Array.of(1, 0, 2, 2, 1, 0, 0, 2, 1);
  const totals = new Int32Array(field.length);
  // A function of its own, so that the browser optimises it fully.
  function playRow(signs, points, totals, i) {
    for (let j = 0; j < i; j++) {
      let a = signs[10 * i], b = signs[10 * j], mine = 0;
      for (let round = 0; round < 7; round++) {
        const seen = 3 * a + b;
        mine += points[seen];
        b = signs[10 * j + 1 + 3 * b + a];
        a = signs[10 * i + 1 + seen];
      }
      totals[i] += mine;
      totals[j] += 14 - mine;
    }
  }
  const start = performance.now();
  for (let i = 0; i < field.length; i++) playRow(signs, points, totals, i);
  return [(performance.now() - start) / 1000, [...totals]];
}"""
PLAIN_PYTHON = """
import json, time
from parlour.tournament import all_strategies, random_field, score

def plain(field, rows):
    signs = [["rps".index(letter) for letter in strategy] for strategy in field]
    points = (1, 0, 2, 2, 1, 0, 0, 2, 1)
    totals = [0] * len(field)
    for i, first in enumerate(signs[:rows]):
        for j, second in enumerate(signs[:i]):
            a, b, mine = first[0], second[0], 0
            for _ in range(7):
                mine += points[3 * a + b]
                a, b = first[1 + 3 * a + b], second[1 + 3 * b + a]
            totals[i] += mine
            totals[j] += 14 - mine
    return totals

def best(action, calls=1, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        for _ in range(calls):
            action()
        times.append((time.perf_counter() - start) / calls)
    return min(times)

def compare(size):
    field, calls, rows = random_field(size), max(1, 3000 // size), min(size, 1000)
    assert size > 30 or plain(field, rows) == score(field)
    scale = size * (size - 1) / (rows * (rows - 1))
    ours, theirs = lambda: score(field), lambda: plain(field, rows)
    pairs = [(best(ours, calls), scale * best(theirs, calls, 1)) for _ in range(2)]
    return list(map(min, zip(*pairs)))
"""
LARGEST_RUN = """
from parlour.bridge.tournament import open_contest
from parlour._steps import finish
rows = (f"Team {n},{s},{'x' * 75}\\n" for n, s in enumerate(random_field(200_000)))
data = b"Name,Strategy,Comment\\n" + "".join(rows).encode()
contest = finish(open_contest(data=data))
del data
contest.intake()
finish(contest.play("7", "0"))
finish(contest.rows(0, "team 1", True))
json.dumps(len(finish(contest.export("csv"))))
"""
# Timed in the page, since the driver looks for the standings only twice a second.
TIME_FILE = """() => addEventListener("change", () => {
  const start = performance.now();
  new MutationObserver(() => {
    if (!document.querySelector("[aria-rowcount='200001']")) return;
    window.fileSeconds ??= (performance.now() - start) / 1000;
  }).observe(document, { subtree: true, childList: true, attributes: true });
}, { capture: true, once: true })"""


def run(bench):
    with bench.pyodide() as python:
        python.run(PLAIN_PYTHON)
        _whole_championship(bench, python)
        for size, wanted in ((30, 1), (1000, 20), (10_000, 20)):
            ours, plain = python.run(f"json.dumps(compare({size}))")
            scaled = " (scaled)" if size > 1000 else ""
            bench.report(
                f"Score {size:,} entrants",
                f"{ours * 1000:,.2f} ms, {plain / ours:,.1f}x",
                f"plain Python {plain * 1000:,.2f} ms{scaled}",
                f"at least {wanted}x",
                wanted * ours <= plain,
            )
        _heap(bench, python, "all 59,049")
        python.run(LARGEST_RUN)
        _heap(bench, python, "200,000 named entrants in 20 MB")
    with TemporaryDirectory() as folder:
        file = Path(folder, "entries.csv")
        rows = (f"Team {n},{s},{'x' * 75}\n" for n, s in enumerate(random_field(200_000)))
        file.write_text("Name,Strategy,Comment\n" + "".join(rows), encoding="utf-8")
        _largest_file(bench, file)
        _largest_in_the_page(bench, file)
    _refusals(bench)


def _whole_championship(bench, python):
    ours = python.run(
        "everyone = all_strategies()\njson.dumps(best(lambda: score(everyone), 1, 5))"
    )
    field = random_field(TIMED_IN_JAVASCRIPT)
    seconds, totals = min(python.page.evaluate(PLAIN_JAVASCRIPT, field) for _ in range(3))
    assert totals == python.run(f"json.dumps(score(random_field({len(field)})))")
    plain = seconds * EVERYONE * (EVERYONE - 1) / (len(field) * (len(field) - 1))
    bench.report(
        "Score all 59,049 strategies",
        f"{ours:.3f} s, {plain / ours:.0f}x",
        f"plain JavaScript {plain:.1f} s (scaled)",
        "at least 40x",
        plain >= 40 * ours,
    )


def _heap(bench, python, after):
    megabytes = python.heap_bytes() / 1e6
    bench.report(
        f"Python's heap, {after}", f"{megabytes:.0f} MB", "", "under 200 MB", megabytes < 200
    )


def _largest_file(bench, file):
    def seconds():
        with bench.app(service_workers="block") as app:
            page = app.open("#/tournament")
            page.evaluate(TIME_FILE)
            _open_file(page, file)
            return page.evaluate("fileSeconds")

    what = "200,000 entrants in 20 MB: file to standings"
    bench.report(what, f"{median(seconds() for _ in range(3)):.2f} s")


def _open_file(page, file):
    page.locator("[type=file]").last.set_input_files(file)
    page.wait_for_selector("[aria-rowcount='200001']", timeout=120_000)


def _refusals(bench):
    records = [{"name": f"Team {n}", "strategy": "rrpsrpsrps"} for n in range(250_000)]
    table = "Name,Strategy\n" + "".join("{name},{strategy}\n".format(**each) for each in records)
    for form, text in (("JSON", json.dumps(records)), ("CSV", table)):
        with (
            _timed(bench, f"Refuse 250,000 entrants as {form}, in CPython"),
            pytest.raises(InputError, match="200,000 entrants"),
        ):
            read_entries(text)


def _largest_in_the_page(bench, file):
    with bench.app(service_workers="block") as app:
        page = app.open("#/tournament")
        table = page.locator(".standings")
        app.longest_task_ms()
        with _timed(bench, "All 59,049: click to standings, with matches won"):
            page.get_by_role("button", name="All 59,049").click()
            page.wait_for_selector("[aria-rowcount='59050']")
        _open_file(page, file)
        with _timed(bench, "200,000 entrants: scroll to the end"):
            table.evaluate("(table) => table.scrollTo(0, table.scrollHeight)")
            page.wait_for_selector("[aria-rowindex='200001']")
        for turn, name, found in (("first", "Team 19999", 11), ("later", "Team 199999", 1)):
            with _timed(bench, f"200,000 entrants: {turn} search"):
                page.locator("[type=search]").fill(name)
                page.wait_for_selector(f"[aria-rowcount='{found + 1}']")
        longest = app.longest_task_ms()
    shown = f"{longest:.0f} ms" if longest else "under 50 ms"
    bench.report("Longest main-thread task in that run", shown, "", "100 ms", longest <= 100)


@contextmanager
def _timed(bench, what):
    start = time.perf_counter()
    yield
    bench.report(what, f"{time.perf_counter() - start:.2f} s")
