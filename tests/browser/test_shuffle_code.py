"""A visitor's own code, from the editor and from a link."""

from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

CASES = Path(__file__).parent.parent / "shuffle" / "cases"


class Editing:
    def __init__(self, page):
        self.side = page.get_by_role("region", name="First shuffle")
        self.editor = self.side.get_by_role("textbox", name="Code of the first shuffle")
        self.verdict = self.side.get_by_test_id("verdict")

    def run(self, source):
        self.editor.fill(source)
        expect(self.verdict).to_contain_text("Run the code")
        self.editor.press("ControlOrMeta+Enter")

    def expect(self, verdict):
        expect(self.verdict).to_have_attribute("data-verdict", verdict)


def test_python_from_a_link_waits_for_a_click(app):
    source = (CASES / "biased" / "modulo_32bit.py").read_text()
    page = app.open(f"#/shuffle?algorithm=python&trials=500&code={quote(source)}")
    own = Editing(page)
    expect(page.get_by_test_id("verdict").last).to_have_attribute("data-verdict", "no-bias-found")
    expect(own.editor).to_contain_text("4294967295")
    expect(own.side).to_contain_text("came with the link, and has not been run")
    page.locator("summary", has_text="Settings").click()
    page.get_by_label("Seed").fill("2")
    expect(own.verdict).to_contain_text("Run the code")
    app.check_finish()

    own.side.get_by_role("button", name="Run this code").click()
    own.expect("biased")
    expect(own.verdict).to_contain_text("Proved biased at 52 cards")
    expect(own.side.get_by_test_id("ruling")).to_contain_text("line 3: the loop counter i")

    own.run("def shuffle(deck):\n    print('<b>hello</b>')\n    swap(0, nothing)\n")
    expect(own.verdict).to_contain_text("line 3: NameError")
    expect(own.side.locator(".faulty")).to_have_text("    swap(0, nothing)")
    expect(own.side.locator(".printed")).to_have_text("<b>hello</b>")
    app.check_finish()

    own.editor.fill("def shuffle(deck):\n    swap(0, rand(0, 2))\n")
    own.side.get_by_text("Exact probabilities").click()
    own.side.get_by_role("button", name="Run the proof").click()
    expect(own.side.get_by_test_id("proof")).to_contain_text("21 orders never come up")
    own.verdict.locator("summary").click()
    own.verdict.get_by_label("The call").fill("deck[::-1]")
    expect(own.side.get_by_test_id("proof")).not_to_contain_text("21 orders never come up")
    assert "swap%280,%20rand%280,%202%29%29" in app.link()


def test_javascript_and_editing_a_classic(app):
    page = app.open("#/shuffle?algorithm=sattolo&trials=2000")
    own = Editing(page)
    own.expect("biased")
    expect(page.locator(".cm-editor")).to_have_count(0)

    page.locator("textarea").first.fill((CASES / "biased" / "coin_sort.js").read_text())
    expect(own.editor).to_be_focused()
    expect(own.side.get_by_role("combobox")).to_have_value("javascript")
    own.expect("biased")
    own.run((CASES / "fair" / "returns_copy.js").read_text())
    own.expect("no-bias-found")
    own.run("function shuffle(deck) { deck[0] = deck[1]; }")
    own.expect("broken")
    expect(own.side).to_contain_text("The result was: 1 1 2 3")

    own.side.get_by_text("How to call it").or_(own.side.get_by_text("Change")).click()
    own.side.get_by_label("The deck before shuffling").fill("A*2, K*2")
    own.run("export const mix = <T,>(pile: T[]): T[] => pile.sort(() => Math.random() - 0.5);")
    expect(own.verdict).to_contain_text("deals showing 4 cards of 2 kinds")

    own.run("function shuffle(deck) { for (;;); }")
    page.get_by_role("button", name="Stop").click()
    expect(own.verdict).to_contain_text("Stopped")
    expect(own.editor).to_contain_text("for (;;)")

    own.side.get_by_role("combobox").select_option("sattolo")
    own.side.get_by_role("button", name="Edit this code").click()
    expect(own.editor).to_be_focused()
    expect(own.editor).to_contain_text("rand(0, i - 1)")
    page.go_back()
    own.expect("biased")


GAME = """
class Pack:
    def __init__(self):
        self.cards = [rank + suit for rank in "AKQ" for suit in "SH"]

    def mix(self):
        random.shuffle(self.cards)

def by_hand(cards):
    cards[1:] = random.sample(cards[1:], len(cards) - 1)

def by_machine(cards):
    random.shuffle(cards)
"""
# As when news of a run arrives before the fold has reported that it was opened.
CLICK_AND_REDRAW = """(change) => {
  change.click();
  document.querySelector(".work-bar details").dispatchEvent(new Event("toggle"));
}"""


def test_pasted_code_is_answered_and_its_call_can_be_changed(app):
    page = app.open("#/shuffle?trials=300")
    own = Editing(page)
    page.locator("textarea").first.fill(GAME)
    expect(own.verdict.get_by_test_id("problem")).to_be_visible()
    own.verdict.get_by_role("button", name="by_hand(deck)").click()
    own.expect("biased")
    expect(own.side.get_by_test_id("ruling")).to_be_hidden()
    expect(page.get_by_test_id("verdict")).to_have_count(1)

    own.verdict.get_by_text("Change").evaluate(CLICK_AND_REDRAW)
    expect(own.verdict.get_by_label("The call")).to_be_visible()
    own.verdict.get_by_label("The call").fill("p = Pack(); p.mix(); p.cards")
    own.verdict.get_by_label("The call").press("Enter")
    own.expect("no-bias-found")
    expect(own.verdict).to_contain_text("Ran p = Pack(); p.mix(); p.cards on its own 6 cards")
    expect(own.side.locator(".axis.down").first).to_contain_text("AS")
    app.check_finish()

    assert "call=p" in app.link()
    app.go("#/shuffle?algorithm=python&against=none&call=print('ran')%3B1/0")
    expect(own.side).to_contain_text("came with the link, and has not been run")
    expect(own.verdict.get_by_label("The call")).to_have_value("print('ran');1/0")
    expect(own.verdict).to_contain_text("Run the code")
    own.side.get_by_role("button", name="Run this code").click()
    expect(own.verdict).to_contain_text("ZeroDivisionError")
    expect(own.side.locator(".printed")).to_have_text("ran")
