"""Whatever a visitor does next, their own work is still there."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import TWO, entries_box, hold_python_back, scores

CLASS = "Otter: rrpsrpsrps\nHeron: rpppsprrpr\nLynx: ssssssssss"
BOARDS = Path(__file__).parents[1] / "board" / "cases"
MATRIX, STAR = ((BOARDS / f"{name}.txt").read_text() for name in ("matrix-17x25", "example"))
FORM = """Timestamp,Email,Name,Phone,Strategy
2026/03/02 9:10,otter@school.example,Otter,555-0101,rrpsrpsrps
2026/03/02 9:11,heron@school.example,Heron,555-0102,rpppsprrp
2026/03/02 9:12,lynx@school.example,Lynx,555-0103,ssssssssss
"""
# The tournament's saved list, as format 1 stores it.
STORE_LIST = """(asFile) => new Promise((done) => {
  const text = "Otter: rrpsrpsrps\\nHeron: rpppsprrpr";
  const request = indexedDB.open("parlour /some/folder/", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("kept");
  request.onsuccess = () => {
    const writing = request.result.transaction("kept", "readwrite");
    writing.objectStore("kept").put({
      params: { entries: "rrpsrpsrps,rpppsprrpr", names: "Otter,Heron", rounds: "14" },
      source: asFile
        ? { file: new Blob([text + "\\n"]), fileName: "8b.txt", workbook: false }
        : { text, choices: {} },
    }, "tournament");
    writing.oncomplete = () => done(request.result.close());
  };
})"""
WATCH_ADDRESS = """
window.addresses = [];
for (const method of ["pushState", "replaceState"]) {
  const original = history[method].bind(history);
  history[method] = (...given) => { original(...given); addresses.push(location.href); };
}
"""


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def test_a_class_list_outlasts_links_examples_tabs_and_deleting(app):
    page = app.open("#/tournament")
    saved = page.get_by_test_id("saved")
    entries_box(page).fill(CLASS)
    app.go(TWO)
    expect(scores(page)).to_have_text("5 9")
    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    expect(scores(page)).to_have_text("0 14")
    page.go_back()
    expect(entries_box(page)).to_have_value(CLASS)

    app.go("#/tournament?z=eJx")
    expect(page.get_by_test_id("problem")).to_contain_text("cut off")
    tab(page, "Tournament")
    expect(entries_box(page)).to_have_value(CLASS)

    second = app.context.new_page()
    second.goto(app.host.url + "#/tournament")
    expect(entries_box(second)).to_have_value(CLASS)
    entries_box(second).press("ControlOrMeta+End")
    second.keyboard.insert_text("\nVole: pppppppppp")
    expect(entries_box(page)).to_have_value(longer := CLASS + "\nVole: pppppppppp")
    second.close()

    saved.locator("summary").click()
    item = saved.get_by_role("listitem").filter(has_text="Otter")
    assert app.downloaded_by(button(item, "Export")).decode() == longer
    button(item, "Rename").click()
    page.get_by_label("New name").fill("<b>8b</b>")
    page.get_by_label("New name").press("Enter")
    expect(item).to_contain_text("<b>8b</b>")
    app.check_finish()
    button(item, "Rename").click()
    page.get_by_label("New name").fill("a slip")
    page.get_by_label("New name").press("Escape")
    expect(item).to_contain_text("<b>8b</b>")
    button(item, "Delete").click()
    expect(saved.get_by_role("listitem")).to_have_count(1)
    button(page, "Undo").click()
    expect(entries_box(page)).to_have_value(longer)
    saved.locator("summary").click()
    saved.get_by_role("button", name="rrrrrrrrrr").click()
    expect(scores(page)).to_have_text("0 14")


def listed(page):
    saved = page.get_by_test_id("saved")
    if saved.get_attribute("open") is None:
        saved.locator("summary").click()
    return saved.get_by_role("listitem")


def rename(page, name):
    """The newest board. Its picture comes late, and moves the buttons."""
    expect(listed(page).first.locator("img")).to_be_visible()
    button(listed(page).first, "Rename").click()
    page.get_by_label("New name").fill(name)
    page.get_by_label("New name").press("Enter")


def export_and_open(app):
    """The newest work, which is deleted in between."""
    item = listed(app.page).first
    content = app.downloaded_by(button(item, "Export"))
    button(item, "Delete").click()
    expect(entries_box(app.page)).to_have_value(STAR.rstrip("\n"))
    file = {"name": "work.parlour", "mimeType": "application/json", "buffer": content}
    app.page.locator("[type=file]").first.set_input_files(file)


@pytest.mark.every_browser
def test_a_paste_over_a_position_starts_new_work_and_typing_edits_it(app):
    page = app.open("#/board?moves=3-14")
    entries_box(page).fill(MATRIX)
    expect(page.get_by_label("Moves, as")).to_have_value("")
    rename(page, "Game 12")
    entries_box(page).fill(MATRIX + "\n")
    expect(listed(page).first).to_contain_text("60 pegs on a star")
    entries_box(page).fill(MATRIX + "\n\n")
    entries_box(page).press("Enter")
    expect(listed(page)).to_have_count(3)
    expect(listed(page).first).to_contain_text("pegs on a star (2)")
    page.reload()
    expect(entries_box(page)).to_have_value(MATRIX + "\n\n\n")
    listed(page).get_by_role("button", name="Game 12").click()
    expect(entries_box(page)).to_have_value(MATRIX)


def test_an_exported_board_opens_with_its_name_settings_and_moves(app):
    page = app.open("#/board?mirror=1&moves=3-14")
    entries_box(page).fill(MATRIX)
    page.get_by_label("Moves, as").fill("(3,9)-(4,8)")
    rename(page, "Game 12")
    link = app.link()
    export_and_open(app)
    expect(entries_box(page)).to_have_value(MATRIX)
    expect(listed(page)).to_contain_text("Game 12")
    assert app.link() == link

    app.go("#/board?turns=1")
    expect(entries_box(page)).to_have_value(STAR.rstrip("\n"))
    page.locator(".editor svg.picture").click()
    expect(listed(page)).to_have_count(2)
    expect(entries_box(page)).not_to_have_value(STAR.rstrip("\n"))
    painted = entries_box(page).input_value()
    export_and_open(app)
    expect(entries_box(page)).to_have_value(painted)
    assert len(painted.splitlines()) == 17


def test_work_that_is_deleted_leaves_the_other_tab_too(app):
    page = app.open("#/shuffle?algorithm=python&trials=100&code=pass")
    editor = page.get_by_role("textbox", name="Code of the first shuffle")
    editor.fill("def mine(deck): pass")
    editor.fill("def mine(deck): pass  # the next")
    editor.press("x")
    second = app.context.new_page()
    second.goto(app.host.url + "#/shuffle")
    expect(listed(second)).to_have_count(2)
    button(listed(page).first, "Delete").click()
    expect(listed(second)).to_have_count(1)
    second.reload()
    expect(listed(second)).to_have_count(1)
    expect(listed(second)).not_to_contain_text("the next")


@pytest.mark.every_browser
def test_a_board_code_and_a_log_come_back_as_they_were_left(app):
    page = app.open("#/board")
    entries_box(page).fill(MATRIX)
    entries_box(page).fill(STAR)
    entries_box(page).press("ControlOrMeta+z")
    expect(entries_box(page)).to_have_value(MATRIX)
    page.get_by_label("Format").select_option("json")
    tab(page, "Parlour")
    tab(page, "Board")
    expect(entries_box(page)).to_have_value(MATRIX)

    app.go("#/shuffle?algorithm=python&against=log&trials=100&code=pass")
    expect(page.get_by_text("came with the link")).to_be_visible()
    editor = page.get_by_role("textbox", name="Code of the first shuffle")
    editor.fill("def mine(deck): pass")
    log = {"name": "deals.txt", "mimeType": "text/plain", "buffer": b"0 1 2\n" * 100}
    page.locator("[type=file]").last.set_input_files(log)
    expect(page.get_by_test_id("verdict").last).to_have_attribute("data-verdict", "biased")
    page.reload()
    expect(editor).to_have_text("def mine(deck): pass")
    expect(page.get_by_test_id("verdict").last).to_have_attribute("data-verdict", "biased")
    expect(page.get_by_text("came with the link")).to_have_count(0)

    tab(page, "Board")
    expect(entries_box(page)).to_have_value(MATRIX)
    expect(page.get_by_label("Format")).to_have_value("json")
    app.go("#/board?group=bad")
    page.get_by_label("Turns only").check()
    expect(page.get_by_test_id("board-text")).to_be_visible()


def test_only_names_and_strategies_ever_reach_the_address(new_app):
    app = new_app(service_workers="block")
    app.context.add_init_script(WATCH_ADDRESS)
    release = hold_python_back(app)
    page = app.open("#/tournament", until=None)
    entries_box(page).fill(FORM)
    button(page, "Copy link").click()
    expect(page.locator("#toast")).not_to_be_empty()
    release()
    expect(page.get_by_test_id("problem").first).to_contain_text("9 letters")
    button(page, "Copy link").click()
    entries_box(page).fill(FORM.replace("rpppsprrp", "rpppsprrpr"))
    expect(scores(page)).to_have_text("13 17 12")
    assert "names=Otter,Heron,Lynx" in app.link()
    for address in page.evaluate("[...addresses, window.copied]"):
        assert not any(private in address for private in ("school", "555", "2026", "z="))


def test_a_list_saved_in_format_1_opens_whole(app):
    page = app.open(until=None)
    for as_file in (False, True):
        page.evaluate(STORE_LIST, as_file)
        page.goto("about:blank")
        app.open("#/tournament")
        expect(scores(page)).to_have_text("13 15")
        text = "Otter: rrpsrpsrps\nHeron: rpppsprrpr" + "\n" * as_file
        expect(entries_box(page)).to_have_value(text)
    page.reload()
    expect(page.get_by_test_id("saved").locator("li")).to_have_count(2)
