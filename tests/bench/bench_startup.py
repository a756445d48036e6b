"""From navigation to a computed answer, on a first visit and on a return; and a second Run."""

import shutil
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from sitebuild.paths import DOWNLOADED_WHEELS, PLAIN_WHEEL, PYODIDE, TOOLS
from sitebuild.runtime import wheel_in
from sitebuild.steps import emptied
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
    run_again(bench)
    for tool, marker in EXAMPLES.items():
        size = bytes_before_example(bench, tool, marker)
        what = f"{tool}: transferred for the example, without Python"
        bench.report(what, f"{size / 1e3:.0f} kB")


def compare_with_stock(bench):
    stock_host, query = stock_site()
    # The first round only fills the server's gzip cache.
    rounds = [
        (*two_visits(bench), stock_visit(bench, stock_host, query)) for _ in range(PAIRS + 1)
    ][1:]
    ours, _, stock = (
        {key: median(m[key] for m in side if key in m) for key in side[0]}
        for side in zip(*rounds, strict=True)
    )
    for which, (what, most) in enumerate([("first visit", 0.45), ("return visit", 0.15)]):
        answers = [(visits[which]["answer"], visits[2]["answer"]) for visits in rounds]
        bench.report_pairs(what, "stock", answers, most)
    start = 0
    for phase, end in PHASES.items():
        bench.report(f"  {phase}", f"{ours[end] - start:.0f} ms")
        start = ours[end]
    sizes = f"{ours['bytes'] / 1e6:.2f} MB", f"stock: {stock['bytes'] / 1e6:.2f} MB"
    bench.report("transferred before it", *sizes, "at most 8 MB", ours["bytes"] <= 8e6)
    stock_host.stop()


def two_visits(bench):
    """The first visit stays until the page says that it works offline. The second is a new tab."""
    with bench.app() as app:
        first = visit(app, f"#/tournament?entries={ENTRIES}")
        app.wait_until_saved_offline()
        app.page.close()
        app.page = app.context.new_page()
        return first, visit(app, f"#/tournament?entries={ENTRIES}")


def stock_visit(bench, host, address):
    with closing(App(bench.browser, host)) as app:
        return visit(app, address)


def visit(app, address):
    app.host.bytes_sent = 0
    app.page.add_init_script(NOTE_MOMENTS)
    app.open(address, until=None).wait_for_function("() => moments.answer", polling=50)
    return {"bytes": app.host.bytes_sent, **app.page.evaluate("moments")}


def run_again(bench):
    """Run is pressed as soon as the run before it has its verdict."""
    times = [second_picture(bench) for _ in range(5)]
    bench.report("Run again at once, to its first picture", f"{median(times):.0f} ms")


def second_picture(bench):
    with bench.app() as app:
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
