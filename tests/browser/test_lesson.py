"""A whole lesson, with a teacher's window and pupils' phones."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from parlour.tournament import hand_in as code_of
from parlour.tournament.entries.codes import opened
from sitebuild.paths import NODE_MODULES
from tests.browser.steps import entries_box, scores

CASES = Path(__file__).parents[1] / "tournament" / "cases"
PHONE = {"width": 360, "height": 740}
SCAN = """async (png) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const paper = new OffscreenCanvas(image.width, image.height).getContext("2d");
  paper.drawImage(image, 0, 0);
  const { data, width, height } = paper.getImageData(0, 0, image.width, image.height);
  return jsQR(data, width, height).data;
}"""
FORM = """Timestamp,Email,Name,Strategy
2026/03/02 9:10:00,otter@school.example,Otter,pppppppppp
2026/03/02 9:11:00,heron@school.example,Heron,rpppsprrp
2026/03/02 9:12:00,vole@school.example,Vole,no idea
2026/03/02 9:13:00,otter@school.example,Otter,rrpsrpsrps
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_rows(page, table, rows):
    expect(page.get_by_test_id(table).locator("tbody tr")).to_have_text(rows, use_inner_text=True)


def scanned(page):
    page.evaluate((NODE_MODULES / "jsqr" / "dist" / "jsQR.js").read_text())
    return page.evaluate(SCAN, list(page.get_by_test_id("qr").screenshot()))


def printed_pages(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))


def hand_in(phone, name, letters):
    page = phone.page
    page.get_by_label("Ten letters").fill(letters)
    page.get_by_label("Your name").fill(name)
    expect(button(page, "Copy my hand-in")).to_be_enabled()
    expect(page.locator(".pupil [aria-busy=true], .pupil .waiting")).to_have_count(
        0
    )  # no more shifts
    link = phone.copied_by(button(page, "Copy my hand-in"))
    assert opened(link.partition("?h=")[2])[2:4] == (letters, name)
    return link


def chat_of(contest, **pupils):
    codes = (code_of(letters, name, contest=contest) for name, letters in pupils.items())
    return "".join(f"[9:01] Somebody: https://a.example/#/tournament?h={c}\n" for c in codes)


def test_from_the_invitation_to_the_second_round(app, new_app):
    page = app.open("#/tournament")
    page.get_by_text("Run a class contest").click()
    page.get_by_label("Contest name").fill("8b & <friends>")
    button(page, "Worksheet").click()
    expect(page.get_by_role("dialog")).to_contain_text("8b & <friends>: rock")
    assert printed_pages(page) == 1
    button(page, "Close").click()
    button(page, "Show the QR code").click()
    invitation = scanned(page)
    button(page, "Close").click()
    assert invitation == app.copied_by(button(page, "Copy pupils' link"))

    phone = new_app()
    phone.page.set_viewport_size(PHONE)
    pupil = phone.open(invitation.removeprefix(app.host.url))
    expect(pupil.get_by_role("heading", level=1)).to_have_text("8b & <friends>")
    assert pupil.get_by_label("Opening move").bounding_box()["y"] < PHONE["height"]
    for sign in ("paper", "scissors"):
        button(pupil, sign).click()
    expect_rows(pupil, "by-hand", ["You P S 4", "They R P 0"])
    first_try, otter = hand_in(phone, "Otto", "pppppppppp"), hand_in(phone, "Otter", "rrpsrpsrps")
    button(pupil, "Next pupil").click()
    heron = hand_in(phone, "Heron", "rpppsprrpr")
    expect(pupil.get_by_test_id("practice")).to_contain_text("9–5")
    phone.check_finish()
    pupil.reload()
    expect(pupil.get_by_label("Ten letters")).to_have_value("rpppsprrpr")
    pupil.get_by_label("Your name").fill("Lynx")
    button(pupil, "I am not Heron").click()
    lynx = hand_in(phone, "Lynx", "ssssssssss")
    button(pupil, "Next pupil").click()
    pupil.get_by_label("Your name").fill("heron")
    expect(button(pupil, "Copy my hand-in")).to_be_disabled()
    button(pupil, "Yes, that is me").click()
    marks = [
        opened(link.partition("?h=")[2]).pupil
        for link in (heron, hand_in(phone, "Heron", "r" * 10))
    ]
    assert marks[0] == marks[1]
    button(pupil, "I am Otter").click()
    renamed = hand_in(phone, "Sea Otter", "pppppppppp")

    chat = f"[9:01] O.: {otter} and not {first_try}\n[9:02] H.: is this it?\n[9:02] H.: {heron}."
    entries_box(page).fill(chat[:-4])
    expect(page.get_by_test_id("problem")).to_contain_text("line 3")
    entries_box(page).fill(chat)
    expect(scores(page)).to_have_text("5 9")
    expect(page.get_by_test_id("left-out")).to_contain_text("Otto: replaced by")
    other_tab = app.context.new_page()
    other_tab.goto(lynx.replace(phone.host.url, app.host.url))
    button(other_tab, "Add to this contest").click()
    expect(scores(page)).to_have_text("13 17 12")
    other_tab.close()

    button(page, "Reveal to the class").click()
    stage = page.get_by_role("dialog")
    expect(stage).to_contain_text("Press → to begin")
    for key, shown in [
        ("PageDown", "3rd place Lynx 12 points"),
        ("Space", "2nd place Otter 13 points"),
        ("ArrowRight", "1st place Heron 17 points"),
        ("PageDown", "head to head"),
        ("PageDown", "Round 1"),
        ("End", "Overall winner Heron"),
        ("PageUp", "Heron beats Otter, 9–5."),
    ]:
        page.keyboard.press(key)
        expect(stage).to_contain_text(shown)
    button(page, "Close").click()

    button(page, "Start the next round").click()
    entries_box(page).fill(f"{renamed}\nLynx: rrrrrrrrrr")
    totals = ["1 Sea Otter 13 14 27", "2 Heron 17 – 17", "3 Lynx 12 0 12"]
    expect_rows(page, "totals", totals)
    assert "13,14,27" in app.downloaded_by(button(page, "Save totals as CSV")).decode()
    button(page, "Reveal to the class").click()
    expect(stage).to_contain_text("Press → to begin")
    page.keyboard.press("End")
    expect(stage).to_contain_text("8b & <friends>, round 2 Overall winner after 2 rounds Sea Otter")
    button(page, "Close").click()
    pupil.goto(app.copied_by(button(page, "Copy results link")))
    expect(pupil.get_by_test_id("standings")).to_be_in_viewport()
    expect_rows(pupil, "totals", totals)
    assert pupil.get_by_label("Totals by pupil").evaluate("(t) => t.scrollWidth <= t.clientWidth")
    expect(pupil.get_by_role("main")).not_to_contain_text(re.compile("newcomer|would win"))
    phone.check_finish()

    page.reload()
    page.get_by_label("Round 1", exact=True).first.check()
    expect(entries_box(page)).to_have_value(chat)
    expect(page.get_by_test_id("saved").locator("li")).to_have_count(2)


@pytest.mark.every_browser
def test_a_form_is_checked_and_a_pupil_hands_in(app):
    page = app.open("#/tournament")
    entries_box(page).fill(FORM)
    rows = page.get_by_test_id("entrants").locator("tbody tr")
    expect(rows.filter(has_text="Heron")).to_contain_text("9 letters")
    app.check_finish()
    button(page, "Leave out Vole").click()
    expect(rows.filter(has_text="Vole")).to_contain_text("Left out:")
    page.get_by_label("Strategy of Heron").fill("rpppsprrpr")
    expect(page.get_by_test_id("problem")).to_contain_text("more than once: Otter")
    expect(scores(page)).to_have_count(0)
    page.get_by_label("Keep each pupil's latest entry").check()
    expect(scores(page)).to_have_text("9 5")
    page.get_by_text("Late arrivals").click()
    page.get_by_label("Late arrivals").fill("Lynx: ssssssssss")
    expect(scores(page)).to_have_text("17 13 12")
    expect(page.get_by_test_id("left-out")).to_contain_text("Vole")
    expect(entries_box(page)).to_have_value(FORM)
    newer = FORM + "2026/03/02 9:14:00,mole@school.example,Mole,rrrrrrrrrr\n"
    page.get_by_label("Open a file").set_input_files(
        {"name": "newer.csv", "mimeType": "text/csv", "buffer": newer.encode()}
    )
    expect(page.locator(".result")).to_contain_text("4 entrants")

    entries_box(page).fill((CASES / "class" / "ask-grid-by-outcome.csv").read_text())
    expect(page.get_by_test_id("problem")).to_be_visible()
    expect(scores(page)).to_have_count(0)
    button(page, "Read it as shown").click()
    expect(scores(page)).to_have_text("13 17 12")

    app.go("#/tournament?join=8b")
    assert opened(hand_in(app, "Otter", "rrpsrpsrps").partition("?h=")[2]).contest == "8b"


def test_a_contest_is_started_kept_and_ended(app):
    page = app.open("#/tournament")
    page.get_by_text("Run a class contest").click()
    page.get_by_label("Contest name").fill("8b")
    chat = chat_of("8b", Otter="rrpsrpsrps", Heron="rpppsprrpr") + chat_of("7c", Vole="r" * 10)
    entries_box(page).fill(chat + "[9:02] Lynx: mine is ssssssssss, I think")
    button(page, "Confirm Lynx").click()
    expect(page.get_by_test_id("problem")).to_contain_text(
        'Vole handed in for another contest, "7c"'
    )
    button(page, "Leave those out").click()
    expect(scores(page)).to_have_text("13 17 12")
    page.get_by_label("Standings and matches").check()
    for _ in range(2):
        button(page, "Start the next round").click()
        entries_box(page).fill("Otter: pppppppppp\nLynx: rrrrrrrrrr")
        expect(scores(page)).to_have_text("14 0")
    button(page, "Remove round 3").click()
    totals = ["1 Otter 13 14 27", "2 Heron 17 – 17", "3 Lynx 12 0 12"]
    expect_rows(page, "totals", totals)

    page.get_by_text("Late arrivals").click()
    page.get_by_label("Late arrivals").fill("Mole: rps")
    expect(page.get_by_test_id("problem")).to_contain_text("Mole")
    page.locator(".setup").get_by_label("Round 1").check()
    expect(page.get_by_test_id("problem")).to_contain_text("Round 2: no result yet")
    button(page, "Copy results link").click()
    expect(page.locator("#toast")).to_contain_text("no link until round 2")
    page.locator(".setup").get_by_label("Round 2").check()
    button(page, "Leave out Mole").click()
    expect_rows(page, "totals", totals)

    page.get_by_label("Contest name").fill("9a")
    entries_box(page).fill(chat_of("9a", Stoat="rrpsrpsrps", Crane="rpppsprrpr"))
    expect(scores(page)).to_have_text("5 9")
    assert "Otter" not in app.link()
    button(page, "New contest").click()
    expect(entries_box(page)).to_have_value("")
    expect(page.get_by_label("Contest name")).to_be_focused()
    page.go_back()
    expect(page.get_by_label("Contest name")).to_have_value("9a")
    page.go_back()
    expect(page.get_by_label("Contest name")).to_have_value("8b")
    expect_rows(page, "totals", totals)


def test_an_old_round_gives_no_phone_number_away_and_a_new_device_can_be_matched(app):
    old = {"entries": "rrpsrpsrps,rpppsprrpr", "names": "Otter +44 7700 900123,Team 2"}
    before = json.dumps([old | {"pupils": "a,b", "rounds": "7"}])
    now = {"entries": "pppppppppp,rrrrrrrrrr", "names": "Otter,Team 2", "pupils": "c,b"}
    page = app.open(f"#/tournament?{urlencode(now | {'before': before})}")
    expect(page.get_by_test_id("totals").locator("tbody tr")).to_have_count(3)
    page.get_by_label("The same name on a new device").check()
    totals = ["1 Otter 5 14 19", "2 Team 2 9 0 9"]
    expect_rows(page, "totals", totals)
    link = app.copied_by(button(page, "Copy results link"))
    assert "900123" not in link + app.link()
    app.forget_work()
    expect_rows(app.open(link.removeprefix(app.host.url)), "totals", totals)


def test_a_hand_in_joins_the_contest_in_hand_and_not_an_older_list(app):
    page = app.open("#/tournament")
    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    expect(scores(page)).to_have_text("0 14")
    button(page, "The puzzle").click()
    page.get_by_text("Run a class contest").click()
    page.get_by_label("Contest name").fill("8b")
    entries_box(page).fill("Otter: rrpsrpsrps\nHeron: rpppsprrpr")
    expect(scores(page)).to_have_text("5 9")
    app.go("#/tournament?entry=ssssssssss&name=Lynx")
    button(page, "Add to this contest").click()
    expect(scores(page)).to_have_text("13 17 12")


def test_printing_gives_every_entrant_whatever_is_searched_for(app):
    page = app.open("#/tournament?field=random&size=120&seed=1&mistakes=5")
    page.get_by_role("searchbox").fill("Entrant 120")
    rows = page.get_by_test_id("standings").locator("tbody tr")
    expect(rows).to_have_count(1)
    page.emulate_media(media="print")
    expect(rows).to_have_count(120)
    expect(page.locator(".result")).to_contain_text("5%")
