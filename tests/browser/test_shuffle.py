"""The gallery, the heatmaps, exact results and logs."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from parlour.cli import main
from tests.shuffle.logs.log_shapes import SHAPES, fair
from tests.shuffle.recipes.samples import COMPILED

MARKUP = "<img/src=x>"
DROP = """(place, [name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  place.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def sides(page):
    return [page.get_by_role("region", name=f"{which} shuffle") for which in ("First", "Second")]


def expect_verdict(side, verdict):
    expect(side.get_by_test_id("verdict")).to_have_attribute("data-verdict", verdict)


def open_settings(page):
    page.locator("summary", has_text="Settings").click()


def log_of(names, rows):
    dice = random.Random(1)
    return "\n".join(" ".join(dice.sample(names, len(names))) for _ in range(rows))


@pytest.mark.every_browser
def test_a_link_runs_and_counts_as_the_terminal_does(app, capsys):
    page = app.open("#/shuffle?algorithm=naive-swap&cards=13&trials=4000&seed=7")
    first, second = sides(page)
    expect_verdict(first, "biased")
    expect_verdict(second, "no-bias-found")
    expect(first.get_by_test_id("fault")).to_have_attribute("data-line", "3")
    expect(second.get_by_test_id("verdict")).to_have_attribute("data-uniform", "true")
    expect(first.get_by_test_id("ruling")).to_have_attribute("data-rule", "broken")

    main(["shuffle", "naive-swap", "--cards=13", "--trials=4000", "--seed=7", "--json"])
    report = json.loads(capsys.readouterr().out)
    expect(first.get_by_test_id("verdict")).to_contain_text(report["sentence"])
    first.get_by_role("application").first.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    words = f"The third card ended second: {report['counts'][2][1]} times in 4,000 trials"
    expect(first.get_by_test_id("readout")).to_contain_text(words)
    expect(page.locator("#announcer")).to_contain_text(words)
    expect(second.get_by_test_id("readout")).to_contain_text("The third card ended second")

    open_settings(page)
    page.get_by_role("radio", name="Pairwise").check()
    page.get_by_label("Cards", exact=True).fill("5")
    expect(second.get_by_test_id("verdict")).to_contain_text("at 5 cards")
    first.get_by_role("application").hover(position={"x": 2, "y": 400})
    expect(first.get_by_test_id("readout")).to_contain_text("The last card came before the first")
    assert app.link() == (
        "#/shuffle?algorithm=naive-swap&against=fisher-yates&cards=5&trials=4000&seed=7"
        "&heatmap=pairwise"
    )


def test_the_example_its_evidence_and_exports(app):
    page = app.open("#/shuffle", until=None)
    first, second = sides(page)
    expect_verdict(first, "no-bias-found")
    expect(first.get_by_test_id("verdict")).to_contain_text("Proved uniform at 52 cards")
    expect(first.get_by_test_id("ruling")).to_have_attribute("data-rule", "kept")
    expect(first.get_by_test_id("ruling")).to_be_visible()
    expect(second.get_by_test_id("ruling")).to_be_hidden()
    expect(first).to_contain_text("def shuffle(deck):")

    second.get_by_text("Each test").click()
    expect(second.get_by_role("row", name="Pairwise order")).to_contain_text("bias")
    second.get_by_text("Exact probabilities").click()
    second.get_by_label("Small deck").fill("3")
    expect(second.get_by_test_id("proof")).to_contain_text("Total variation from uniform: 1/18")
    second.get_by_test_id("proof").get_by_role("application").focus()
    for order, chance in (("0 1 2", 4), ("0 2 1", 5), ("1 0 2", 5), ("1 2 0", 5), ("2 0 1", 4)):
        page.keyboard.press("ArrowRight")
        expect(second.get_by_test_id("proof")).to_contain_text(
            f"Order {order}: exact chance {chance}/27"
        )

    grey = "(canvas) => canvas.getContext('2d').getImageData(0, 0, 52, 52).data.every(" + (
        "(value, i, all) => i % 4 || value === all[i + 2])"
    )
    assert second.get_by_test_id("heatmap").evaluate(grey)
    open_settings(page)
    page.get_by_role("radio", name="Over/under").check()
    assert not second.get_by_test_id("heatmap").evaluate(grey)

    def exported(kind):
        return app.downloaded_by(second.get_by_role("button", name=kind))

    second.locator("summary", has_text="Export").click()
    assert exported("PNG").startswith(b"\x89PNG")
    assert b">Naive swap</text>" in exported("SVG")
    assert len(exported("CSV").splitlines()) == 53
    assert json.loads(exported("JSON"))["verdict"] == "biased"

    first.get_by_role("combobox").select_option(label="Riffles")
    expect(first).to_contain_text("After 7 riffles: 0.3341")
    first.get_by_role("slider").press("ArrowRight")
    expect(first).to_contain_text("After 8 riffles: 0.1672")
    expect_verdict(first, "biased")
    app.check_finish()


def test_stop_and_bad_settings(app):
    page = app.open("#/shuffle?algorithm=fisher-yates&trials=10000000")
    first, _ = sides(page)
    expect(first.get_by_test_id("verdict")).to_contain_text("trials so far")
    expect(first.get_by_test_id("heatmap")).not_to_have_attribute("data-trials", "0")
    app.check_finish()
    page.get_by_role("button", name="Stop").press("Enter")
    expect(first.get_by_test_id("verdict")).to_contain_text("Stopped after")
    expect(first.get_by_test_id("readout")).to_contain_text("Point at a cell")
    expect(first.get_by_role("button", name="Run again")).to_be_focused()
    expect(page.locator("[data-verdict]")).to_have_count(0)

    open_settings(page)
    page.get_by_label("Trials").fill("100")
    expect_verdict(first, "no-bias-found")
    page.get_by_label("Cards", exact=True).fill("513")
    expect(page.get_by_test_id("problem")).to_have_text("cards must be from 2 to 512")
    expect(page.locator("[data-verdict]")).to_have_count(0)
    app.go(f"#/shuffle?algorithm={MARKUP.replace('=', '%3D')}&trials=100")
    expect(page.get_by_test_id("problem")).to_contain_text(f'no shuffle is called "{MARKUP}"')


def test_another_language_gets_a_recipe_and_an_old_encoding_a_question(app):
    page = app.open("#/shuffle?algorithm=log&trials=100")
    first, _ = sides(page)
    first.get_by_label("One order a line").fill(COMPILED[5].code)
    expect(first.get_by_test_id("problem")).to_contain_text("This is Java.", timeout=30_000)
    expect(first.get_by_test_id("recipe")).to_contain_text("Pile.mix(deck);")
    first.get_by_role("button", name="Copy the lines").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    first.evaluate(DROP, ["pile.c", COMPILED[0].code])
    expect(first.get_by_test_id("recipe")).to_contain_text('#include "pile.c"')

    log = log_of(["żaba", "kot", "łoś"], 200).encode("cp1250")
    file = {"name": "deals.txt", "mimeType": "text/plain", "buffer": log}
    first.get_by_label("Pick a file").set_input_files(file)
    first.get_by_role("button", name=re.compile("łoś.*Central European")).click()
    expect_verdict(first, "no-bias-found")
    expect(first.locator(".axis.down")).to_contain_text("żaba")

    app.go("#/shuffle?algorithm=sattolo&trials=100")
    page.get_by_label("Paste your shuffle").fill(COMPILED[5].code)
    expect(first.get_by_test_id("problem")).to_contain_text("This is Java.", timeout=30_000)
    expect(first.locator(".cm-line").first).to_be_visible()
    expect(first.locator(".faulty, .heatmap")).to_have_count(0)


def test_logs_typed_picked_and_dropped(app):
    page = app.open("#/shuffle?algorithm=log&trials=100")
    first, second = sides(page)
    box = first.get_by_label("One order a line")
    box.fill(log_of(["ace", "king", MARKUP], 200))
    expect_verdict(first, "no-bias-found")
    expect(first.locator(".axis.down")).to_contain_text(MARKUP)
    expect(first.locator("img")).to_have_count(0)
    app.check_finish()

    link = app.link()
    box.fill("1 2 3\n3 1 2\n2 1 3\n1 1 3\n")
    expect_verdict(first, "broken")
    app.go(link)
    expect_verdict(first, "no-bias-found")

    # Several slices long, and cut in the middle of lines.
    log = log_of([str(card) for card in range(52)], 5000).encode()
    file = {"name": "deals.txt", "mimeType": "text/plain", "buffer": log}
    first.get_by_label("Pick a file").set_input_files(file)
    expect(first.get_by_test_id("verdict")).to_contain_text("5,000 shuffles of 52 cards")
    app.link()
    expect(page.locator("#toast")).to_contain_text(re.compile("does not hold the log"))

    # A drop goes to the panel that it lands on.
    bridge = SHAPES["pbn"].log(SHAPES["pbn"].orders(fair, 200))
    second.evaluate(DROP, ["club.pbn", bridge])
    expect(second.get_by_test_id("verdict")).to_contain_text("52 cards in four sorted hands")
    expect(first).to_contain_text("deals.txt")
    second.get_by_role("application").focus()
    page.keyboard.press("End")
    expect(second.get_by_test_id("readout")).to_contain_text('Card "AS" ended in the fourth hand')
    expect(second.get_by_test_id("readout")).to_contain_text("where 50 is fair")

    page.locator("h1").evaluate(DROP, ["stuck.csv", "2,0,1\n" * 500])
    expect_verdict(first, "biased")
    expect(second).to_have_count(0)

    # Two readings are a question, and the answer goes into the link.
    dice = random.Random(1)
    rows = [
        {"red": dice.sample(range(4), 4), "blue": [0, *dice.sample([1, 2, 3], 3)]} for _ in "x" * 99
    ]
    box.fill("\n".join(map(json.dumps, rows)))
    expect(first.get_by_test_id("problem")).to_contain_text("which is the shuffle?")
    app.check_finish()
    first.get_by_role("button", name="field=blue").click()
    expect_verdict(first, "biased")
    first.get_by_text('Read the cards under "blue"').click()
    first.get_by_label("The reading").fill("field=red")
    expect_verdict(first, "no-bias-found")
    link = app.link()
    app.go("#/shuffle?trials=100")
    expect(second).to_have_count(1)
    app.go(link + "&seed=2")
    expect(first.get_by_test_id("reading")).to_contain_text('under "red"')


def test_code_that_is_pasted_in_place_of_a_log_runs(app):
    first, _ = sides(app.open("#/shuffle?algorithm=log&trials=100"))
    first.get_by_label("One order a line").fill("function shuffle(deck) { swap(0, rand(0, 1)); }")
    expect_verdict(first, "biased")
