import json
import re
import string
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from parlour.board import opening
from tests.oracles import star

CASES = Path(__file__).parents[1] / "board" / "cases"
EXAMPLE = (CASES / "example.txt").read_text()
CELLS = EXAMPLE.split()


def turned(cells, turns, mirror=False, size=4):
    return star.star_text(star.transformed(cells, size, turns, mirror), size)


def matrix(cells):
    rows = star.matrix(cells, 4, "-1", "doubled")
    return "board = [\n" + "".join(f"  [{', '.join(row)}],\n" for row in rows) + "]  # move 9"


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

    cells = (CASES / "matrix-17x25.expected").read_text().split()
    text.fill(matrix(cells))
    expect_result(page, matrix(star.transformed(cells, 4, 0, True)))
    expect(page.get_by_test_id("reading")).to_contain_text("17×25 matrix")
    page.get_by_label("Format").select_option("star")
    expect_result(page, turned(cells, 0, True))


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
    expect(page.locator("main img[onerror]")).to_have_count(0)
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

    page.locator(".paintable").focus()
    for key in ["Home", "Delete", "End", "Space", "ArrowUp", "#", "ArrowLeft", "x"]:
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
    expect(page.get_by_test_id("tables")).to_contain_text("Mirror in the 2-8")
    names = {}
    exec(app.copied_by(button(page, "Copy code")), names)
    assert names["HOLES"] == star.destinations(4, 2, True)
    page.get_by_label("Turns only").check()
    least = min("".join(star.transformed(CELLS, 4, turns)) for turns in range(6))
    expect(page.get_by_test_id("canonical")).to_have_text(least)

    page.get_by_label("Relabel the players").check()
    page.get_by_label("Top player").fill("G ")  # a seating for six, which the next board must lose
    button(page, "2 players").click()
    expect(page.get_by_test_id("symmetries")).to_contain_text("unchanged by: mirror left to right")
    start = ["G"] * 10 + ["."] * 101 + ["R"] * 10
    page.get_by_role("radio", name="Top", exact=True).check()
    expect_result(page, turned(start, 0))
    expect(page.get_by_test_id("key")).to_contain_text("bottom=R top=G; R to move")
    app.check_finish()

    link = app.link()
    page.get_by_role("button", name=re.compile("^turn 120°")).click()
    expect_result(page, turned(start, 2))
    app.go(link)
    expect_result(page, turned(start, 0))
    expect(page.get_by_label("Top player")).to_have_value("G")

    page.get_by_role("textbox", name="Second position").fill(EXAMPLE)
    page.get_by_label("Board as text").fill("no board")
    expect(page.get_by_test_id("comparison")).to_contain_text("Put the first board right")


def drag(page, start, end):
    """As fast as can be: the page hears of the two ends alone."""
    hole(page, "editor", start).hover(force=True)
    page.mouse.down()
    hole(page, "editor", end).hover(force=True)
    page.mouse.up()


def test_an_engines_own_text_is_painted_turned_and_shared(app):
    page = app.open("#/board")
    text = page.get_by_label("Board as text")
    cells = [str(" RPBGYO".index(cell)) if cell != "." else "0" for cell in opening(6).cells]
    text.fill(matrix(cells))
    expect(page.get_by_test_id("reading")).to_contain_text("“0” is an empty hole")

    drag(page, 56, 64)
    painted = [*cells[:56], *"1" * 9, *cells[65:]]
    expect(text).to_have_value(matrix(painted))
    hole(page, "editor", 120).click(force=True)
    expect(text).to_have_value(matrix([*painted[:-1], "0"]))
    expect(page.locator(".editor .turning circle.hole")).to_have_count(53)
    page.get_by_label("Peg 2").check()
    page.keyboard.press("Control+z")
    expect(text).to_have_value(matrix(painted))
    assert app.downloaded_by(button(page, "Save as it is")).decode() == matrix(painted) + "\n"
    page.keyboard.press("Control+z")
    expect(text).to_have_value(matrix(cells))

    page.get_by_text("Turn moves too").click()
    page.get_by_label("Moves, as holes").fill("3-14-27")
    turns = page.get_by_label("Turns of 60°")
    turns.fill("6000000001")
    goes = star.destinations(4, 1)
    expect(page.get_by_test_id("moves")).to_have_text(f"{goes[3]}-{goes[14]}-{goes[27]}")
    expect(page.locator(".move")).to_have_count(2)
    assert turns.evaluate("(field) => field.scrollWidth <= field.clientWidth")
    with page.expect_download() as download:
        button(page, "Save text").click()
    assert download.value.suggested_filename == "board-turned-60.txt"

    link = app.link()
    app.go(f"#/board?text={quote(matrix(cells))}&turns=2")  # as released: no format is a star
    expect_result(page, turned(cells, 2))
    app.go(link + "&mirror=1")  # not the saved work's own address, so the link itself is read
    expect_result(page, matrix(star.transformed(cells, 4, 1, True)))
    expect(page.locator(".move")).to_have_count(2)


def test_on_a_phone_the_input_comes_first_and_a_rhombus_is_asked_about(app):
    app.page.set_viewport_size({"width": 360, "height": 740})
    page = app.open("#/board?turns=0&mirror=1")
    expect(page.locator(".picture").first).to_have_class(re.compile("paintable"))
    grid = [[int((y, x) in [(2, 3), (4, 4)]) for x in range(9)] for y in range(9)]
    page.get_by_label("Board as text").fill(f"In [3]: board\nOut[3]: {grid}")
    expect(page.get_by_test_id("problem")).to_contain_text("several ways")
    expect(page.get_by_test_id("problem")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0

    page.get_by_role("button", name="homes at the top left").click()
    transposed = [list(row) for row in zip(*grid, strict=True)]
    expect_result(page, f"In [3]: board\nOut[3]: {transposed}")
    button(page, "Turn right").click()
    expect(page.get_by_label("Turns of 60°")).to_have_value("3")
    hole(page, "editor", 1).hover(force=True)
    expect(page.get_by_test_id("hole")).to_contain_text("in hole 9 (")  # as its moves count it
    assert "layout=rhombus-main" in app.link()
    page.get_by_test_id("reading").click()
    page.get_by_role("button", name="homes at the top right").click()
    expect_result(page, f"In [3]: board\nOut[3]: {transposed}")

    page.get_by_role("button", name="homes at the top left").click()
    page.get_by_label("Turns of 60°").fill("0")
    page.get_by_label("Board as text").fill(f"{transposed}\nLast move: (3,2)-(4,2)")
    expect_result(page, f"{grid}\nLast move: (2,3)-(2,4)")  # and the diagonal is not asked again
    expect(page.get_by_test_id("moves-reading")).to_contain_text("1 move, as row and column")
    expect(page).to_have_url(re.compile("layout=rhombus-main"))

    page.get_by_label("Board as text").fill(str(grid))
    page.get_by_text("Turn moves too").click()
    page.get_by_label("Moves, as holes or coordinates").fill("1. a1-a2\n2. i9-h9")
    page.get_by_role(
        "button", name="2 moves, as a letter for the column, and the row from the top"
    ).click()
    expect(page.get_by_test_id("moves")).to_have_js_property("textContent", "1. a1-b1\n2. i9-i8")
    app.check_finish()
