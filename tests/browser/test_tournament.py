"""The Tournament page, in a real browser with the real Pyodide."""

import json
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from parlour.tournament import random_field, standings

CASES = Path(__file__).parents[1] / "tournament" / "cases"
PUZZLE = "#/tournament?entries=rrpsrpsrps,rpppsprrpr,ssssssssss&rounds=7"


def box(page):
    return page.get_by_role("textbox", name="Entries")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def scores(page):
    return page.get_by_test_id("scores")


def panel(page, name):
    page.get_by_role("radio", name=name).check()


@pytest.mark.every_browser
def test_typing_correcting_and_sharing(app):
    page = app.open("#/tournament")
    expect(scores(page)).to_have_text("13 17 12")

    typed = "<img src=x>: rrpsrpsrps\nHeron, Jr: rpppsprrp"
    box(page).fill(typed)
    expect(page.get_by_test_id("problem")).to_have_text(
        "line 2: 9 letters, a strategy has 10 (Heron, Jr)"
    )
    expect(scores(page)).to_have_count(0)
    expect(box(page)).to_have_value(typed)

    button(page, "Go to line 2").click()
    page.keyboard.press("End")
    page.keyboard.type("r")
    expect(scores(page)).to_have_text("5 9")
    expect(page.locator("#announcer")).to_have_text("Heron, Jr wins with 9 points.")
    expect(button(page, "<img src=x>")).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)
    assert app.copied_by(button(page, "Copy scores")) == "5 9"

    link = app.link()
    expect(page.locator("#toast")).to_contain_text("holds the entrants' names")
    button(page, "Classics").click()
    expect(button(page, "Copycat")).to_be_visible()
    button(page, "Undo").click()
    expect(box(page)).to_have_value(typed + "r")
    assert app.link() == link


def test_a_forms_export_lasts_through_a_reload_and_travels_by_link(app, new_app):
    page = app.open("#/tournament")
    page.get_by_label("Open a file").set_input_files(CASES / "form-export.csv")
    expect(page.get_by_test_id("understood")).to_contain_text('column 3 ("Your strategy")')
    expect(page.locator(".result .sentence")).to_have_text("Équipe Hibou wins with 17 points.")
    assert json.loads(app.downloaded_by(button(page, "Save as JSON")))["scores"] == [13, 17, 12]
    assert "1,2,Équipe Hibou," in app.downloaded_by(button(page, "Save as CSV")).decode()
    assert "剪刀队" in app.downloaded_by(button(page, "Save as SVG")).decode()
    app.check_finish()

    link = app.link()
    assert "2026" not in link
    page.reload()
    page.get_by_text("Change how it is read").click()
    page.get_by_label("2. ").select_option("")
    page.get_by_label("1. ").select_option("name")
    expect(page.locator(".result .sentence")).to_contain_text("2026/03/02 9:11:00 wins")

    other = new_app().open(link)
    expect(other.locator(".result .sentence")).to_have_text("Équipe Hibou wins with 17 points.")


def test_a_dropped_workbook(app, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Strategy"], ["Otter", "rrpsrpsrps"], ["Otter", "rpppsprrpr"]):
        book.active.append(row)
    book.save(path := tmp_path / "answers.xlsx")
    page = app.open("#/tournament")
    page.evaluate(
        """(bytes) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], "answers.xlsx"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list(path.read_bytes()),
    )
    page.get_by_label("Let all of them play").check()
    expect(scores(page)).to_have_text("5 9")
    expect(page.get_by_test_id("understood")).to_contain_text('"Otter" appears twice')
    expect(box(page)).to_have_value("Name\tStrategy\nOtter\trrpsrpsrps\nOtter\trpppsprrpr\n")


def test_every_panel_by_keyboard(app):
    page = app.open(PUZZLE)
    page.locator(".cross [tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#match .sentence")).to_have_text("Entrant 1 beats Entrant 3, 8–6.")
    button(page, "Round 2").focus()
    expect(page.locator(".letter.lit")).to_have_text(["s", "s"])
    expect(page.get_by_test_id("rounds")).to_contain_text("From here, round 2 repeats")

    button(page, "Entrant 1").press("Enter")
    expect(page.locator("#entrant")).to_be_focused()
    expect(page.locator("#entrant")).to_contain_text("5–9 to Entrant 2")
    expect(page.locator(".panels")).to_contain_text("scores 35 of 42 points")
    app.check_finish()
    button(page, "Add to the field").press("Enter")
    expect(page.locator(".result .sentence")).to_have_text("Best newcomer wins with 35 points.")

    panel(page, "Build a strategy")
    page.get_by_label("Ten letters").fill("R RRR PPP SSS")
    expect(page.get_by_test_id("words")).to_have_text("Always plays rock.")
    expect(page.locator("select.unused")).to_have_count(6)
    app.check_finish()
    page.get_by_label("Opening move").press("ArrowDown")
    expect(page.get_by_label("Ten letters")).to_have_value("prrrpppsss")
    expect(page.locator("#builder")).to_contain_text("Added to this field, it would score")

    panel(page, "Evolution")
    expect(page.locator(".panels .sentence")).to_contain_text("Best newcomer leads")
    app.check_finish()
    panel(page, "Equilibrium")
    expect(page.get_by_test_id("mix")).to_contain_text("100.0%")

    page.get_by_label("Mistakes").fill("10")
    expect(page.locator(".result .sentence")).to_contain_text("expected points")


def test_a_field_too_large_for_a_link_scrolls_searches_and_lasts(app):
    field = random_field(15_000)
    last = standings(field)[-1]
    page = app.open("#/tournament")
    file = {"name": "big.txt", "mimeType": "text/plain", "buffer": "\n".join(field).encode()}
    page.get_by_label("Open a file").set_input_files(file)
    expect(page.locator(".result")).to_contain_text("15,000 entrants")
    button(page, "Copy link").click()
    expect(page.locator("#toast")).to_contain_text("too large for a link")

    page.reload()
    expect(page.locator(".result")).to_contain_text("15,000 entrants")
    page.get_by_role("region", name="Standings").press("End")
    expect(button(page, f"Entrant {last.entry:,}")).to_be_in_viewport()
    page.get_by_role("searchbox").fill(field[0])
    expect(page.locator(".standings tbody tr")).to_have_count(field.count(field[0]))

    page.get_by_label("Rounds", exact=True).fill("1e9")
    button(page, "Stop").click()
    expect(page.locator(".result")).to_contain_text("Stopped before there was an answer")
    expect(scores(page)).to_have_count(0)


def test_a_file_far_past_the_limit_is_refused_unread(app, tmp_path):
    with (film := tmp_path / "film.csv").open("wb") as file:
        file.truncate(5 * 2**30)  # more than a page can hold, and no room on disk
    page = app.open("#/tournament")
    page.get_by_label("Open a file").set_input_files(film)
    expect(page.get_by_text("larger than 20 MB, which is the limit").first).to_be_visible()


def test_the_whole_championship_in_one_click(app):
    page = app.open("#/tournament", until=None)
    expect(scores(page)).to_have_text("13 17 12")
    page.get_by_label("Rank among all").check()
    expect(page.get_by_test_id("standings")).to_contain_text("37,252")
    button(page, "All 59,049").click()
    expect(page.locator(".result .sentence")).to_contain_text("first place with 484,616 points")
    assert app.link() == "#/tournament?field=all&rounds=7"
    page.go_back()
    expect(scores(page)).to_have_text("13 17 12")
