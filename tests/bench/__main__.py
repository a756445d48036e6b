"""Runs `run(bench)` in each bench_*.py, or in those that are named."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench.harness import Bench
from tests.support import launch
from tests.support.host import Host

known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
chosen = sys.argv[1:] or known
if unknown := set(chosen) - set(known):
    sys.exit(f"no benchmark called {', '.join(unknown)}; there are {', '.join(known)}")

with sync_playwright() as playwright, launch.chromium(playwright) as browser:
    print(f"{platform.machine()}, {os.cpu_count()} cores, ", end="")
    print(f"Python {platform.python_version()}, Chromium {browser.version}")
    bench = Bench(browser, Host())
    for name in chosen:
        print(f"\n{name}\n")
        import_module(f"tests.bench.bench_{name}").run(bench)
    print(f"\n{len(bench.short)} short of target", *bench.short, sep="\n  ")
