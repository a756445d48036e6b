"""The gallery, the heatmaps, exact results and logs."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from parlour.cli import main

MARKUP = "<img/src=x>"


def sides(page):
    return [page.get_by_role("region", name=f"{which} shuffle") for which in ("First", "Second")]


def expect_verdict(side, verdict):
    expect(side.get_by_test_id("verdict")).to_have_attribute("data-verdict", verdict)


def log_of(names, rows):
    dice = random.Random(1)
    return "\n".join(" ".join(dice.sample(names, len(names))) for _ in range(rows))


@pytest.mark.every_browser
def test_a_link_runs_and_counts_as_the_terminal_does(app, capsys):
    page = app.open("#/shuffle?algorithm=naive-swap&cards=13&trials=4000&seed=7")
    first, second = sides(page)
    expect_verdict(first, "biased")
    expect_verdict(second, "no-bias-found")
    expect(first).to_contain_text("Proved biased at 13 cards")
    expect(first.get_by_test_id("ruling")).to_have_attribute("data-rule", "broken")

    main(["shuffle", "naive-swap", "--cards=13", "--trials=4000", "--seed=7", "--json"])
    report = json.loads(capsys.readouterr().out)
    expect(first.get_by_test_id("verdict")).to_contain_text(report["sentence"])
    first.get_by_role("application").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    words = f"Card 2 ended in position 1: {report['counts'][2][1]} of 4,000 times"
    expect(first.get_by_test_id("readout")).to_contain_text(words)
    expect(page.locator("#announcer")).to_contain_text(words)
    expect(second.get_by_test_id("readout")).to_contain_text("Card 2 ended in position 1")

    page.get_by_role("radio", name="Pairwise").check()
    page.get_by_label("Cards", exact=True).fill("5")
    expect(second.get_by_test_id("verdict")).to_contain_text("of 5 cards")
    first.get_by_role("application").hover(position={"x": 2, "y": 400})
    expect(first.get_by_test_id("readout")).to_contain_text("Card 4 came before card 0")
    assert app.link() == (
        "#/shuffle?algorithm=naive-swap&against=fisher-yates&cards=5&trials=4000&seed=7"
        "&heatmap=pairwise"
    )


def test_the_example_its_evidence_and_exports(app):
    page = app.open("#/shuffle", until=None)
    first, second = sides(page)
    expect_verdict(first, "no-bias-found")
    expect(first.get_by_test_id("ruling")).to_have_attribute("data-rule", "kept")
    expect(first).to_contain_text("def shuffle(deck):")

    second.get_by_text("Each test").click()
    expect(second.get_by_role("row", name="Pairwise order")).to_contain_text("bias")
    second.get_by_text("Exact probabilities").click()
    second.get_by_label("Small deck").fill("3")
    expect(second.get_by_test_id("proof")).to_contain_text("Total variation from fair: 1/18")
    second.get_by_test_id("proof").get_by_role("application").focus()
    for order, chance in (("0 1 2", 4), ("0 2 1", 5), ("1 0 2", 5), ("1 2 0", 5), ("2 0 1", 4)):
        page.keyboard.press("ArrowRight")
        expect(second.get_by_test_id("proof")).to_contain_text(f"Order {order}: {chance}/27")

    grey = "(canvas) => canvas.getContext('2d').getImageData(0, 0, 52, 52).data.every(" + (
        "(value, i, all) => i % 4 || value === all[i + 2])"
    )
    assert second.get_by_test_id("heatmap").evaluate(grey)
    page.get_by_role("radio", name="Over/under").check()
    assert not second.get_by_test_id("heatmap").evaluate(grey)

    def exported(kind):
        return app.downloaded_by(second.get_by_role("button", name=kind))

    assert exported("PNG").startswith(b"\x89PNG")
    assert b"<svg" in exported("SVG")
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
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_focused()
    expect(page.locator("[data-verdict]")).to_have_count(0)

    page.get_by_label("Trials").fill("100")
    expect_verdict(first, "no-bias-found")
    page.get_by_label("Cards", exact=True).fill("513")
    expect(page.get_by_test_id("problem")).to_have_text("cards must be from 2 to 512")
    expect(page.locator("[data-verdict]")).to_have_count(0)
    app.go(f"#/shuffle?algorithm={MARKUP.replace('=', '%3D')}&trials=100")
    expect(page.get_by_test_id("problem")).to_contain_text(f'no shuffle is called "{MARKUP}"')


def test_logs_typed_picked_and_dropped(app):
    page = app.open("#/shuffle?algorithm=log&trials=100")
    first, _ = sides(page)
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

    page.evaluate(
        """() => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(["2,0,1\\n".repeat(500)], "stuck.csv"));
          document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }"""
    )
    expect_verdict(first, "biased")
    expect(first).to_contain_text("stuck.csv")
