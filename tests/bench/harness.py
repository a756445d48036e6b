"""What the benchmarks share: a browser, the site's Python in it, and one way to print a figure."""

import json
import time
from contextlib import closing, contextmanager
from statistics import median

from sitebuild.bundle import bundle
from sitebuild.paths import TOOLS
from sitebuild.steps import emptied
from tests.support.app import App


class Bench:
    def __init__(self, browser, host):
        self.browser = browser
        self.host = host
        self.short = []

    def report(self, what, ours, baseline="", target="", met=True):
        """Print a figure beside its baseline. All but `met` are text, with units."""
        verdict = f"{target}: {'met' if met else 'SHORT'}" if target else ""
        print(f"  {what:<58} {ours:<22} {baseline:<40} {verdict}".rstrip(), flush=True)
        if not met:
            self.short.append(what)

    def report_pairs(self, what, other, pairs, most, unit="ms", digits=0):
        """Our times and the `other`, taken in turn, since a machine's speed drifts."""
        ours, theirs = (f"{median(side):.{digits}f} {unit}" for side in zip(*pairs, strict=True))
        ratios = sorted(mine / baseline for mine, baseline in pairs)
        ratio, spread = median(ratios), f"{len(pairs)} pairs, {ratios[0]:.2f} to {ratios[-1]:.2f}"
        baseline = f"{other} {theirs} ({spread})"
        self.report(what, f"{ours}, {ratio:.3f}×", baseline, f"at most {most}×", ratio <= most)

    def app(self, **options):
        """The site in a fresh profile, for a `with` block."""
        return closing(App(self.browser, self.host, **options))

    @contextmanager
    def pyodide(self):
        """Python in a browser worker, started as the site starts it."""
        entry = "../tests/bench/worker.js"
        script = next(iter(bundle({"bench": entry}, emptied(TOOLS / "bench")).outputs.values()))
        with self.app(service_workers="block") as app:
            yield BrowserPython(app.open(), script.read_text(encoding="utf-8"))


class BrowserPython:
    def __init__(self, page, script):
        self.page = page
        page.evaluate(
            """(script) => {
              const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
              window.benchWorker = new Worker(url, { type: "module" });
            }""",
            script,
        )

    def run(self, source):
        """Run Python source, whose last expression is JSON text. Names last between runs."""
        return json.loads(self._ask({"source": source}) or "null")

    def heap_bytes(self):
        """The size of Python's memory, which never shrinks: the peak so far."""
        return self._ask({"heap": True})

    def _ask(self, request):
        reply = self.page.evaluate(
            """(request) => new Promise((resolve) => {
              benchWorker.onmessage = ({ data }) => resolve(data);
              const files = document.getElementById("site-files").textContent;
              benchWorker.postMessage({ ...request, files, base: location.href });
            })""",
            request,
        )
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["value"]


def best_seconds(action, repeats=3):
    """The least time of a few runs, which is the one least disturbed."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)
