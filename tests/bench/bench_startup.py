"""From navigation to the first computed answer, in a fresh profile, in turn with stock Pyodide."""

import shutil
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from sitebuild.paths import DOWNLOADED_WHEELS, PLAIN_WHEEL, PYODIDE, TOOLS
from sitebuild.runtime import wheel_in
from sitebuild.steps import emptied
from tests.support.app import App
from tests.support.host import MISSING, Host

PAIRS = 9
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
    ratios = sorted(mine["answer"] / theirs["answer"] for mine, theirs in pairs)
    ratio = median(ratios)
    bench.report("first answer", f"{ours['answer']:.0f} ms", f"stock: {stock['answer']:.0f} ms")
    spread = f"{PAIRS} pairs, from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    bench.report("median ratio to stock", f"{ratio:.2f}", spread, "at most 0.5", ratio <= 0.5)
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
        app.open(address, until=None).wait_for_function("() => moments.answer", polling=50)
        return {"bytes": host.bytes_sent, **app.page.evaluate("moments")}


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
