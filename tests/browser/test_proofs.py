"""From pasted code to its faulty line, the fix and the proof."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

PASTED = Path(__file__).parent.parent / "shuffle" / "cases" / "pasted" / "biased"
TYPESCRIPT = """\
export function mix<T>(cards: T[]): void {
  for (let i = 0; i < cards.length; i++) {
    const j: number = Math.floor(Math.random() * cards.length);
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
}
"""


@pytest.mark.every_browser
def test_typescript_is_convicted_mended_and_proved(app):
    page = app.open("#/shuffle?trials=500&against=none")
    verdict, editor = page.get_by_test_id("verdict"), page.locator(".cm-content")
    page.locator("textarea").first.fill(TYPESCRIPT)
    expect(verdict).to_contain_text("the second card ends first 1.35 times as often as it should")
    expect(page.get_by_test_id("fault")).to_have_attribute("data-line", "3")
    expect(page.get_by_test_id("fault")).to_contain_text("drawn from the whole deck")
    expect(page.locator(".faulty")).to_contain_text("const j: number")

    page.get_by_role("button", name="Apply the fix").click()
    expect(verdict).to_have_attribute("data-uniform", "true")
    expect(verdict).to_have_attribute("data-verdict", "no-bias-found")
    expect(editor).to_contain_text("const j: number = Math.floor(Math.random() * (i + 1));")
    expect(page.get_by_test_id("fault")).to_have_count(0)

    page.get_by_role("button", name="Undo").click()
    expect(editor).to_contain_text("Math.random() * cards.length")
    expect(page.locator("[data-uniform]")).to_have_count(0)


CRASH_SEARCHES = """(crashes) => {
  const send = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (request, ...rest) {
    const isHit = request?.begin?.includes('"repair"') && crashes-- > 0;
    if (!isHit) return send.call(this, request, ...rest);
    setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data: { fatal: "trap" } })));
  };
}"""


@pytest.mark.parametrize(
    ("crashes", "words"),
    [(1, "Apply the fix"), (2, "The search for a fix stopped: The code crashed its sandbox")],
)
def test_a_search_that_crashes_is_tried_once_more_and_then_reported(app, crashes, words):
    page = app.open("#/shuffle?trials=500&against=none")
    page.evaluate(CRASH_SEARCHES, crashes)
    page.locator("textarea").first.fill(TYPESCRIPT)
    expect(page.locator("main")).to_contain_text(words)


def test_python_has_its_exact_heatmap_and_a_long_proof_stops_with_stop(app):
    page = app.open("#/shuffle?trials=500&against=none")
    verdict = page.get_by_test_id("verdict")
    page.locator("textarea").first.fill((PASTED / "randint_plain.py").read_text())
    expect(page.locator(".diff .added")).to_contain_text("random.randint(here, len(pack) - 1)")
    page.get_by_role("application").last.focus()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_test_id("readout")).to_contain_text("true chance is 1.352226 times")
    app.check_finish()

    page.locator("summary", has_text="Settings").click()
    page.get_by_label("Cards", exact=True).fill("512")
    page.get_by_label("Trials").fill("20")
    page.get_by_role("button", name="Run this code").click()
    expect(page.get_by_role("progressbar", name="Proving")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(verdict).to_contain_text("The proof was stopped")
    expect(verdict).to_have_attribute("data-verdict", "biased")  # from the sample alone
    expect(page.get_by_test_id("exact-heatmap")).to_have_count(0)
