"""From navigation to a computed answer, on a first visit and on a return; and a second Run."""

import shutil
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from sitebuild.paths import DOWNLOADED_WHEELS, PLAIN_WHEEL, PYODIDE, TOOLS
from sitebuild.runtime import wheel_in
from sitebuild.steps import emptied
from tests.bench import release
from tests.bench.bench_shuffle_page import TIME_CLICK
from tests.support.app import App
from tests.support.host import MISSING, Host

PAIRS = 15
# Not the worked example, which needs no Python.
ENTRIES = "rrpsrpsrps,rpppsprrpr"
EXAMPLES = {"tournament": "scores", "board": "board-text", "shuffle": "heatmap"}
NOTE_MOMENTS = """
window.moments = {};
new MutationObserver(() => {
  const words = document.getElementById("status")?.textContent.replace(/….*/s, "").trim();
  if (words) moments[words] ??= performance.now();
  const scores = document.querySelector("[data-testid=scores]");
  if (scores?.textContent.trim() === "5 9") moments.answer ??= performance.now();
}).observe(document, { subtree: true, childList: true, characterData: true });
"""
PHASES = {
    "the page, fetching, and compiling the wasm": "Starting Python",
    "starting the interpreter": "Installing Parlour",
    "importing micropip, and installing the wheel": "Ready",
    "importing the puzzle, and answering": "answer",
}


def run(bench):
    compare_with_stock(bench)
    return_visits(bench)
    run_again(bench)
    for tool, marker in EXAMPLES.items():
        size = bytes_before_example(bench, tool, marker)
        what = f"{tool}: transferred for the example, without Python"
        bench.report(what, f"{size / 1e3:.0f} kB", target="at most 100 kB", met=size <= 100_000)


def compare_with_stock(bench):
    stock_host, query = stock_site()
    visits = [(bench.host, f"#/tournament?entries={ENTRIES}"), (stock_host, query)]
    # The first pair only fills the server's gzip cache.
    pairs = [[first_answer(bench, *visit) for visit in visits] for _ in range(PAIRS + 1)][1:]
    ours, stock = (
        {key: median(m[key] for m in side) for key in side[0]} for side in zip(*pairs, strict=True)
    )
    answers = [(mine["answer"], theirs["answer"]) for mine, theirs in pairs]
    bench.report_pairs("first visit", "stock", answers, 0.4)
    start = 0
    for phase, end in PHASES.items():
        bench.report(f"  {phase}", f"{ours[end] - start:.0f} ms")
        start = ours[end]
    sizes = f"{ours['bytes'] / 1e6:.2f} MB", f"stock: {stock['bytes'] / 1e6:.2f} MB"
    bench.report("transferred before it", *sizes, "at most 8 MB", ours["bytes"] <= 8e6)
    stock_host.stop()


def first_answer(bench, host, address):
    host.bytes_sent = 0
    with closing(App(bench.browser, host)) as app:
        app.context.add_init_script(NOTE_MOMENTS)
        return {**moments_of(app, address), "bytes": host.bytes_sent}


def moments_of(app, address):
    app.open(address, until=None).wait_for_function("() => moments.answer", polling=50)
    return app.page.evaluate("moments")


def return_visits(bench):
    """The first visit stays until the page says that it works offline. The second is a new tab."""
    pairs = []
    for _ in range(PAIRS):
        with bench.app() as app:
            app.context.add_init_script(NOTE_MOMENTS)
            first = moments_of(app, f"#/tournament?entries={ENTRIES}")["answer"]
            app.wait_until_saved_offline()
            app.page.close()
            app.page = app.context.new_page()
            pairs.append((moments_of(app, f"#/tournament?entries={ENTRIES}")["answer"], first))
    bench.report_pairs("return visit", "first", pairs, 0.35)


def run_again(bench):
    """Run is pressed as soon as the run before it has its verdict."""
    hosts = bench.host, Host(release.site())
    pairs = [[second_picture(bench, host) for host in hosts] for _ in range(5)]
    bench.report_pairs("Run again at once, to its first picture", "release", pairs, 0.33)
    hosts[1].stop()


def second_picture(bench, host):
    with closing(App(bench.browser, host)) as app:
        page = app.open("#/shuffle?algorithm=python")
        app.wait_until_saved_offline()
        page.wait_for_timeout(5000)
        page.evaluate(TIME_CLICK, ["Run this code", "verdict", "element.dataset.verdict"])
        return page.evaluate(TIME_CLICK, ["Run this code", "heatmap", "element.dataset.trials > 0"])


def stock_site():
    folder = emptied(TOOLS / "stock")
    wheels = wheel_in(DOWNLOADED_WHEELS, "micropip"), wheel_in(PLAIN_WHEEL, "parlour")
    for path in [*PYODIDE.iterdir(), *Path(__file__).with_name("stock").iterdir(), *wheels]:
        shutil.copy(path, folder)
    return Host(folder), f"?micropip={wheels[0].name}&parlour={wheels[1].name}&entries={ENTRIES}"


def bytes_before_example(bench, tool, marker):
    host = Host()
    host.faults["*worker*"] = MISSING
    with closing(App(bench.browser, host, service_workers="block")) as app:
        expect(app.open(f"#/{tool}", until="failed").get_by_test_id(marker).first).to_be_visible()
    host.stop()
    return host.bytes_sent
