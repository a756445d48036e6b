import json
import re
import string
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.oracles import star

CASES = Path(__file__).parents[1] / "board" / "cases"
EXAMPLE = (CASES / "example.txt").read_text()
CELLS = EXAMPLE.split()


def turned(cells, turns, mirror=False, size=4):
    return star.star_text(star.transformed(cells, size, turns, mirror), size)


def expect_result(page, text):
    """Exactly: Playwright's own comparison of texts would ignore the spacing."""
    expect(page.get_by_test_id("board-text")).to_have_js_property("textContent", text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hole(page, panel, index):
    return page.locator(f".{panel} .turning > g > circle").nth(index)


@pytest.mark.every_browser
def test_paste_turn_and_copy(app):
    page = app.open("#/board")
    text, turns = page.get_by_label("Board as text"), page.get_by_label("Turns of 60°")
    expect_result(page, (CASES / "example-turned-once.txt").read_text().rstrip())

    turns.fill("-" + "6" * 5000 + "2")
    expect_result(page, turned(CELLS, -2))
    button(page, "Turn right").click()
    expect_result(page, turned(CELLS, -1))
    button(page, "Turn right").press("ArrowLeft")
    page.get_by_role("button", name="⇄ Mirror").click()
    expect_result(page, turned(CELLS, -2, mirror=True))
    assert app.copied_by(button(page, "Copy board")) == turned(CELLS, -2, mirror=True)

    turns.fill("1.5")
    expect(page.get_by_test_id("problem")).to_contain_text("turns must be a whole number")
    expect(page.get_by_test_id("board-text")).to_have_count(0)
    turns.fill("0")
    broken = EXAMPLE.replace("B . B", "B B")
    text.fill(broken)
    expect(page.get_by_test_id("problem")).to_have_text("line 7: row 7 has 10 symbols, expected 11")
    expect(page.get_by_test_id("board-text")).to_have_count(0)
    expect(text).to_have_value(broken)

    text.fill((CASES / "matrix-17x25.txt").read_text())
    expect_result(page, turned((CASES / "matrix-17x25.expected").read_text().split(), 0, True))
    expect(page.get_by_test_id("notes")).to_contain_text("17×25 matrix")


def test_punctuation_and_markup_stay_pegs_through_links_and_exports(app, new_app):
    cells = list((string.punctuation * 4)[:121])
    page = app.open(f"#/board?cells={quote(''.join(cells), safe='+')}&turns=1")
    expect_result(page, turned(cells, 1))
    expect_result(new_app().open(app.link()), turned(cells, 1))
    page.get_by_label("Format").select_option("json")
    rows = json.loads(app.downloaded_by(button(page, "Save text")))
    assert rows == star.rows_of(star.transformed(cells, 4, 1), 4)
    assert b">&lt;</text>" in app.downloaded_by(button(page, "Save SVG"))
    assert app.downloaded_by(button(page, "Save PNG")).startswith(b"\x89PNG")

    markup = "<img/src=x/onerror=alert(1)>"
    upload = json.dumps([markup, *"." * 12]).encode("utf-16")
    page.get_by_label("Open a file").set_input_files(
        {"name": "board.json", "mimeType": "application/json", "buffer": upload}
    )
    expect(page.get_by_test_id("board-text")).to_contain_text(markup)
    expect(page.locator("main img")).to_have_count(0)
    app.check_finish()

    app.go("#/board?cells=....R&turns=1")
    expect(page.get_by_test_id("problem")).to_contain_text("5 symbols")
    expect(page.get_by_label("Board as text")).to_have_value("....R")
    app.check_finish()


def test_pointing_painting_and_undo(new_app):
    app = new_app(has_touch=True)
    page = app.open(f"#/board?cells={'.' * 121}&turns=1")
    cells = ["."] * 121
    hole(page, "editor", 0).hover(force=True)
    expect(page.get_by_test_id("hole")).to_contain_text(
        "hole 0 (4, −8, 4) goes to hole 22 (8, −4, −4)"
    )
    expect(page.locator(".grid .lit")).to_have_attribute("data-hole", "22")
    page.locator('[data-hole="61"]').hover()
    expect(page.get_by_test_id("hole")).to_contain_text("goes to hole 61 (1, 0, −1)")
    expect(page.locator(".ring")).to_have_count(2)

    hole(page, "editor", 0).click(force=True)
    page.get_by_label("Peg B").check()
    hole(page, "editor", 3).tap(force=True)
    cells[0], cells[3] = "R", "B"
    expect_result(page, turned(cells, 1))
    expect(page.get_by_label("Board as text")).to_have_value(star.star_text(cells))

    page.get_by_label("Board as text").focus()
    for key in ["Shift+Tab", "Home", "Delete", "End", "Space", "ArrowUp", "#", "ArrowLeft", "x"]:
        page.keyboard.press(key)
    painted = [".", *cells[1:118], "x", "#", "B"]
    expect_result(page, turned(painted, 1))
    for _ in range(4):
        page.keyboard.press("Control+z")
    expect_result(page, turned(cells, 1))
    button(page, "Redo").click()
    expect_result(page, turned([".", *cells[1:]], 1))

    page.evaluate("window.swings = 0; Element.prototype.animate = () => { swings += 1; }; 0")
    for turns, motion in ((2, "no-preference"), (3, "reduce")):
        page.emulate_media(reduced_motion=motion)
        page.keyboard.press("ArrowRight")
        expect_result(page, turned([".", *cells[1:]], turns))
        assert page.evaluate("swings") == 1


def test_presets_symmetry_seats_comparison_and_tables(app):
    page = app.open("#/board")
    for fold in page.locator(".board summary").all():
        fold.click()
    page.get_by_label("Second position").fill(turned(CELLS, 2, True).replace("R", "X", 1))
    expect(page.get_by_test_id("comparison")).to_contain_text(
        "2–8 o'clock line, after which 1 hole"
    )
    button(page, "Use this transform").click()
    expect_result(page, turned(CELLS, 2, True))
    expect(page.get_by_test_id("tables")).to_contain_text(str(star.destinations(4, 2, True)))
    page.get_by_label("Turns only").check()
    least = min("".join(star.transformed(CELLS, 4, turns)) for turns in range(6))
    expect(page.get_by_test_id("canonical")).to_have_text(least)

    button(page, "2 players").click()
    expect(page.get_by_test_id("symmetries")).to_contain_text("unchanged by: mirror left to right")
    opening = ["G"] * 10 + ["."] * 101 + ["R"] * 10
    page.get_by_role("radio", name="Top", exact=True).check()
    expect_result(page, turned(opening, 3))
    page.get_by_label("Relabel the players").check()
    expect_result(page, turned(opening, 0))
    app.check_finish()

    link = app.link()
    page.get_by_role("button", name=re.compile("^turn 120°")).click()
    expect_result(page, turned(opening, 2))
    app.go(link)
    expect_result(page, turned(opening, 0))
    expect(page.get_by_label("Top player")).to_have_value("G")
