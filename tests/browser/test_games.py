"""Other games than rock-paper-scissors, from the teacher's choice to the pupil's hand-in."""

from playwright.sync_api import expect

from parlour.tournament import Game, score
from tests.browser.steps import entries_box, scores


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def line(field, *arguments, **settings):
    found = score(field, *arguments, **settings)
    return " ".join(str(each) if isinstance(each, int) else f"{each:.2f}" for each in found)


def test_a_dilemma_lesson(app, new_app):
    page = app.open("#/tournament")
    page.get_by_label("Game").select_option("dilemma")
    expect(page.get_by_test_id("standings")).to_contain_text("Cooperated")
    expect(page.get_by_test_id("lesson")).to_contain_text("Winning matches is not winning")
    page.get_by_text("Run a class contest").click()
    page.get_by_label("Contest name").fill("8b")
    page.get_by_text("The rules, and house players").click()
    page.get_by_label("Defector").check()
    page.get_by_label("Tit for Two Tats").check()
    invitation = app.copied_by(button(page, "Copy pupils' link")).removeprefix(app.host.url)

    phone = new_app(service_workers="block")
    pupil = phone.open(invitation)
    expect(pupil.get_by_test_id("payoffs")).to_contain_text("me 5, them 0")
    button(pupil, "defect").click()
    expect(pupil.get_by_text("you have 5 points, and they have 0")).to_be_visible()
    pupil.get_by_label("After my cooperate against cooperate").select_option("c")
    pupil.get_by_text("Chances, or a longer memory").click()
    pupil.get_by_label("when I defected and they defected").fill("30")
    expect(pupil.get_by_label("Five chances")).to_have_value("1 1 0 1 0.3")
    expect(pupil.get_by_text("A match has 200 rounds")).to_be_visible()
    pupil.get_by_label("Your name").fill("Otter")
    expect(button(pupil, "Copy my hand-in")).to_be_enabled()
    phone.check_finish()

    entries_box(page).fill(phone.copied_by(button(pupil, "Copy my hand-in")))
    field = ["1 1 0 1 0.3", "ddddd", "c01c02d02"]
    expect(scores(page)).to_have_text(line(field, 200, game="dilemma"))
    expect(page.get_by_test_id("standings")).to_contain_text("Defector (house)")
    app.check_finish()
    button(page, "Start the next round").click()
    page.get_by_label("Mistakes").fill("5")
    phone.go(app.copied_by(button(page, "Copy pupils' link")).removeprefix(app.host.url))
    expect(pupil.get_by_text("A match has 200 rounds, with")).to_be_visible()
    expect(pupil.get_by_label("Five chances")).to_have_value("1 1 0 1 0.3")
    entries_box(page).fill("Otter: c01d03")
    expect(page.get_by_test_id("problem").first).to_contain_text("state 1 leads to state 3")
    entries_box(page).fill("Otter: c01d01")
    expected = line(["c01d01", *field[1:]], 200, game="dilemma", noise=0.05)
    expect(scores(page)).to_have_text(expected)
    expect(page.get_by_test_id("totals").locator("tbody tr")).to_have_count(3)
    totals = page.get_by_test_id("totals").inner_text()
    phone.go(app.copied_by(button(page, "Copy results link")).removeprefix(app.host.url))
    expect(scores(pupil)).to_have_text(expected)
    expect(pupil.get_by_test_id("totals")).to_have_text(totals, use_inner_text=True)


def test_an_edited_table_travels_and_every_tab_honours_it(app):
    page = app.open("#/tournament?game=hawk-dove&entries=hhhhh,ddddd&names=Hawk,Dove")
    page.get_by_label("Game").select_option("own")
    for payoff, label in (
        ("-2.5", "hawk against hawk"),
        ("2", "hawk against dove"),
        ("0", "dove against hawk"),
        ("1", "dove against dove"),
    ):
        page.get_by_label(label, exact=True).fill("")
        page.get_by_label(label, exact=True).press_sequentially(payoff)
    page.get_by_label("Chance of going on").fill("90")
    page.get_by_label("Each entrant also plays itself").check()
    game = Game("hd", [[-2.5, 2], [0, 1]])
    expected = line(["hhhhh", "ddddd"], game=game, continuation=0.9, self_play=True)
    expect(scores(page)).to_have_text(expected)
    link = app.link()
    app.forget_work()
    page = app.open(link)
    expect(scores(page)).to_have_text(expected)
    page.get_by_label("Equilibrium").check()
    expect(page.get_by_test_id("mix")).to_contain_text("28.6%")
    page.get_by_role("radio", name="What would win").check()
    expect(page.get_by_text("of the 32 strategies in letters")).to_be_visible()
    page.get_by_role("radio", name="Build a strategy").check()
    expect(page.get_by_text("Added to this field")).to_be_visible()
    page.get_by_text("Chances, or a longer memory").click()
    button(page, "Start again with states").click()
    button(page, "Add a state").click()
    page.get_by_label("After state 1, if they played dove").select_option("2")
    expect(page.get_by_label("States", exact=True)).to_have_value("h01d02h00")
    button(page, "Add to the field").click()
    expected = line(["hhhhh", "ddddd", "h01d02h00"], game=game, continuation=0.9, self_play=True)
    expect(scores(page)).to_have_text(expected)
    page.get_by_label("Standings and matches").check()
    export = app.downloaded_by(button(page, "Save as JSON"))
    page.get_by_label("Game").select_option("rps")
    entries_box(page).fill(export.decode())
    button(page, "Play that game").click()
    expect(scores(page)).to_have_count(1)
    assert sorted(scores(page).inner_text().split()) == sorted(expected.split())
