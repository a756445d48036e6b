"""The front page, links, history, and what is on screen before Python is."""

import base64
import json
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import TWO, entries_box, hold_python_back, scores
from tests.support.host import MISSING

GOLDEN = json.loads((Path(__file__).parent / "golden" / "links.json").read_bytes())


def test_the_front_page_leads_to_three_tools_that_share_one_python(app):
    page = app.open()
    app.check_finish()
    app.wait_until_saved_offline()  # by then the worker that makes the snapshot has ended
    workers = list(page.workers)
    for tool in ("Tournament", "Board", "Shuffle"):
        page.get_by_role("link", name="Parlour", exact=True).press("Enter")
        page.get_by_role("main").get_by_role("link", name=tool).press("Enter")
        expect(page).to_have_title(f"{tool} · Parlour")
        expect(page.get_by_role("main")).to_be_focused()
    assert len(workers) == 1
    assert workers[0] in page.workers
    assert sum("trusted-worker" in worker.url for worker in page.workers) == 1


@pytest.mark.every_browser(but="firefox")
def test_links_of_format_1_keep_their_answers(app):
    page = app.open()
    for golden in GOLDEN:
        app.go(golden["link"])
        shown = page.get_by_test_id(golden["testid"]).first
        expect(shown).to_contain_text(golden["text"])


def test_a_bad_link_gets_a_message_and_no_answer(app):
    page = app.open("#/tournament")
    bomb = base64.urlsafe_b64encode(zlib.compress(b"entries=" + b"r" * 10**8)).decode().rstrip("=")
    for link, message in [
        ("#/tournament?v=2&entries=x", "newer version"),
        (f"#/tournament?z={bomb[:40]}", "cut off"),
        (f"#/tournament?z={bomb}", "more than 1,000,000 characters"),
        ("#/tournament?entries=rrpsrpsrps,rppps", "5 letters"),
        ("#/<img src=x>", "names no page"),
    ]:
        app.go(link)
        expect(page.get_by_test_id("problem")).to_contain_text(message)
        expect(scores(page)).to_have_count(0)
    app.check_finish()


def test_back_goes_to_the_previous_place_and_undo_takes_back_an_edit(app):
    page = app.open(TWO)
    expect(scores(page)).to_have_text("5 9")
    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    expect(scores(page)).to_have_text("0 14")
    link = app.link()
    expect(page.locator("#toast")).to_contain_text("holds your inputs")
    assert page.url == app.host.url + link

    page.get_by_role("link", name="Board").click()
    expect(page.get_by_test_id("board-text")).to_be_visible()
    page.get_by_role("link", name="Tournament").click()
    expect(scores(page)).to_have_text("0 14")
    page.go_back()
    expect(page.get_by_test_id("board-text")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Undo").click()
    expect(scores(page)).to_have_text("5 9")


def test_the_example_comes_before_python_and_never_answers_another_input(new_app):
    app = new_app(service_workers="block")
    release = hold_python_back(app)
    page = app.open("#/board", until=None)
    expect(page.get_by_test_id("board-text")).to_contain_text("P P P . . . B . . G G . G")
    app.go("#/shuffle")
    expect(page.get_by_test_id("heatmap")).to_have_count(2)
    app.go("#/tournament")
    expect(scores(page)).to_have_text("13 17 12")
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()

    entries_box(page).fill("rrpsrpsrps rpppsprrpr")
    expect(scores(page)).to_have_count(0)
    app.wait_for_python("loading")
    app.check_finish()
    release()
    expect(scores(page)).to_have_text("5 9")
    assert [path for path in app.host.requests if "openpyxl" in path or "editor" in path] == []


@pytest.mark.every_browser
def test_a_click_puts_a_compressed_link_on_the_real_clipboard_or_else_shows_it(app):
    names = ",".join(f"Pupil-number-{number}" for number in range(70))
    page = app.open(f"#/tournament?names={names}&entries=" + ",".join(["rrpsrpsrps"] * 70))
    expect(scores(page)).to_contain_text("483")
    link = app.host.url + app.link()
    assert "?z=" in link
    page.evaluate("delete navigator.clipboard.writeText")
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#toast")).to_contain_text("Link copied")
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('input'), {id: 'to'}))"
    )
    page.locator("#to").press("ControlOrMeta+v")
    expect(page.locator("#to")).to_have_value(link)

    # As on plain http.
    page.evaluate("to.remove(), void Object.defineProperty(navigator, 'clipboard', {value: null})")
    page.get_by_role("button", name="Copy link").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("textbox")).to_have_value(link)
    dialog.get_by_role("button", name="Copy", exact=True).click()
    expect(dialog).to_have_count(0)


def test_an_old_encoding_is_asked_for_and_the_manual_explains_it_offline(app):
    page = app.open("#/tournament")

    def open_old_file(text, encoding):
        file = {"name": "old.txt", "mimeType": "text/plain", "buffer": text.encode(encoding)}
        page.locator("[type=file]").first.set_input_files(file)

    open_old_file(names := "Łukasz: rrpsrpsrps\nMałgorzata: rpppsprrpr", "cp1250")
    explanation = page.get_by_role("link", name="What the manual says").get_attribute("href")
    page.get_by_role("button", name="Łukasz").first.click()
    expect(scores(page)).to_have_text("5 9")
    expect(entries_box(page)).to_have_value(names)

    app.go("#/shuffle?trials=100")
    expect(page.get_by_test_id("verdict").first).to_be_visible()
    open_old_file("туз дама король\nдама туз король\n" * 50, "cp1251")
    page.get_by_role("button", name="(Cyrillic)").click()
    expect(page.get_by_test_id("verdict").first).to_have_attribute("data-verdict", "biased")

    app.go("#/board")
    expect(page.get_by_test_id("board-text")).to_be_visible()
    open_old_file(entries_box(page).input_value().replace("G", "Ж"), "cp1251")
    page.get_by_role("button", name="(Cyrillic)").click()
    expect(page.get_by_test_id("board-text")).to_contain_text("Ж")

    app.host.faults = {"*": MISSING}
    try:
        page.get_by_role("link", name="Manual", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Board")
        app.check_finish()
        page.goto(app.host.url + explanation)
        expect(page.locator(":target")).to_contain_text("encoding")
    finally:
        app.host.faults = {}
