"""The shuffle page as it is used: its first picture, its largest runs, and Stop."""

import random
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

FIRST_PICTURE_MS = 300
LONGEST_TASK_MS = 100
LOG_BYTES = 200 * 2**20
WATCH_MS = 6000

# Clicks a button, or changes the seed, and waits for the first side's element to meet the test.
TIME_CLICK = """async ([words, testid, test]) => {
  const met = new Function("element", `return ${test}`);
  const start = performance.now();
  if (words) [...document.querySelectorAll("button")].find((b) => b.textContent === words).click();
  else {
    const seed = [...document.querySelectorAll(".settings .number")].at(-1);
    seed.value++;
    seed.dispatchEvent(new Event("input"));
  }
  do await new Promise(requestAnimationFrame);
  while (!met(document.querySelector(`[data-testid=${testid}]`)));
  return performance.now() - start;
}"""


def run(bench):
    with bench.app(service_workers="block") as app:
        page = app.open("#/shuffle?algorithm=fisher-yates")
        first_picture(bench, page, "a built-in shuffle", "")
        app.go("#/shuffle?algorithm=python")
        first_picture(bench, page, "your Python, sandbox ready", "Run this code", rest_ms=5000)

        app.longest_task_ms()
        app.go("#/shuffle?algorithm=fisher-yates&cards=512&trials=10000000")
        page.wait_for_timeout(WATCH_MS)
        stop = page.evaluate(TIME_CLICK, ["Stop", "verdict", "/Stopped/.test(element.innerText)"])
        expect(page.get_by_test_id("readout").last).to_contain_text("Point at a cell")
        longest_task(bench, app, "512 cards, 10 million trials, stopped")
        bench.report("Stop, until the page says so", f"{stop:.0f} ms")

        app.go("#/shuffle?algorithm=fisher-yates&cards=512&trials=1100")
        expect(page.locator("[data-verdict]")).to_have_count(2)
        page.get_by_text("Exact probabilities").first.click()
        page.get_by_label("Small deck").first.fill("8")
        expect(page.get_by_test_id("proof").first).to_contain_text("Proved uniform at 8 cards")
        longest_task(bench, app, "512-card verdicts, 40,320 bars")

        app.go("#/shuffle?algorithm=log&trials=100")
        with tempfile.TemporaryDirectory() as folder:
            page.get_by_label("Pick a file").set_input_files(largest_log(Path(folder)))
            page.wait_for_timeout(WATCH_MS)
            expect(page.get_by_test_id("heatmap").first).not_to_have_attribute("data-trials", "0")
            longest_task(bench, app, "the start of a 200 MB log")


def first_picture(bench, page, what, button, rest_ms=0):
    times = []
    for _ in range(3):
        expect(page.get_by_role("button", name="Stop")).to_have_count(0)
        page.wait_for_timeout(500 + rest_ms)
        times.append(page.evaluate(TIME_CLICK, [button, "heatmap", "element.dataset.trials > 0"]))
    ms = median(times)
    target = f"<= {FIRST_PICTURE_MS} ms"
    bench.report(
        f"Run to first picture: {what}", f"{ms:.0f} ms", "", target, ms <= FIRST_PICTURE_MS
    )


def longest_task(bench, app, what):
    ms = app.longest_task_ms()
    shown, target = f"{ms:.0f} ms" if ms else "under 50 ms", f"<= {LONGEST_TASK_MS} ms"
    bench.report(f"Longest task: {what}", shown, "", target, ms <= LONGEST_TASK_MS)


def largest_log(folder):
    dice = random.Random(1)
    rows = (" ".join(map(str, dice.sample(range(52), 52))) + "\n" for _ in range(5000))
    block = "".join(rows).encode()
    path = folder / "log.txt"
    path.write_bytes(block * (LOG_BYTES // len(block)))
    return path
