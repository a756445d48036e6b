"""The prisoner's dilemma beside the Axelrod library: the same answers, and how much sooner."""

import json
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

from sitebuild.environment import PYTHON
from sitebuild.paths import LOCKS, TOOLS, VENV
from sitebuild.steps import run as run_command
from sitebuild.steps import unless_current

FOLDER = TOOLS / "axelrod"


def run(bench):
    found = _with_axelrod()
    certain, thirty, axelrod = found["certain"], found["thirty"], f"Axelrod {found['version']}"
    agree = f"{certain['agree']} of {certain['of']} entrants"
    what = "Without chance: equal points, wins and cooperation"
    bench.report(what, agree, axelrod, "all", certain["agree"] == certain["of"])
    for what, errors in (("5% mistakes", thirty["errors"]), ("and 90% going on", found["goingOn"])):
        within = f"{sum(error < 2 for error in errors)} of {len(errors)} within 2"
        worst = f"worst {max(errors):.1f}"
        bench.report(f"Standard errors, {what}", within, worst, "none over 4", max(errors) < 4)
    ratio = thirty["theirs"] / thirty["seconds"]
    bench.report(
        "30 strategies, 200 rounds, 5% mistakes, in CPython",
        f"{thirty['seconds']:.2f} s, {ratio:,.0f}x",
        f"100 repetitions {thirty['theirs']:.0f} s",
        "at least 100x",
        ratio >= 100,
    )
    _in_the_page(bench, thirty["field"])


def _with_axelrod():
    python, lock = FOLDER / PYTHON.relative_to(VENV), LOCKS / "axelrod.txt"

    def install():
        run_command(sys.executable, "-m", "venv", "--clear", FOLDER)
        run_command(python, "-m", "pip", "install", "--quiet", "--require-hashes", "-r", lock)

    unless_current(FOLDER / "made.stamp", [lock], "Installing Axelrod", install)
    return json.loads(
        subprocess.check_output([python, Path(__file__).with_name("with_axelrod.py")])
    )


def _in_the_page(bench, field):
    link = {"game": "dilemma", "entries": ",".join(field), "rounds": 200, "mistakes": 5}
    with bench.app(service_workers="block") as app:
        page = app.open("#/tournament")
        app.longest_task_ms()
        start = time.perf_counter()
        app.go(f"#/tournament?{urlencode(link)}")
        page.wait_for_selector(".cross tbody tr:nth-child(30)")
        bench.report(
            "The same in the page, link to cross-table", f"{time.perf_counter() - start:.2f} s"
        )
        longest = app.longest_task_ms()
    shown = f"{longest:.0f} ms" if longest else "under 50 ms"
    bench.report("Longest main-thread task in that run", shown, "", "100 ms", longest <= 100)
