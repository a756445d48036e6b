"""Picks, dice and loot tables, from the first box to a proved fix."""

import pytest
from playwright.sync_api import expect


@pytest.mark.every_browser
def test_the_worked_loot_table_is_mended_and_proved(app):
    page = app.open("#/shuffle?trials=500&against=none")
    verdict, chances = page.get_by_test_id("verdict"), page.get_by_test_id("chances")
    page.get_by_role("button", name="Try a loot table").click()
    expect(verdict).to_contain_text('"dragon egg" never comes up, where 1/100 would be fair')
    expect(chances.get_by_role("row", name="coins")).to_contain_text("71/100")
    expect(page.locator(".faulty")).to_contain_text("if ticket <= weight")

    page.get_by_role("button", name="Apply the fix").click()
    expect(verdict).to_have_attribute("data-uniform", "true")
    expect(chances.get_by_role("row", name="coins")).not_to_contain_text("71/100")


def test_a_die_shows_its_chances_and_asks_what_they_should_be(app):
    page = app.open("#/shuffle?trials=500&against=none")
    verdict = page.get_by_test_id("verdict")
    page.locator("textarea").first.fill("const roll = () => 1 + Math.floor(Math.random() * 19);")
    expect(verdict).to_contain_text("it gives 1 to 19, each with a chance of 1/19")
    expect(page.locator("[data-verdict]")).to_have_count(0)
    app.check_finish()

    verdict.get_by_role("button", name="1-20").click()
    expect(verdict).to_contain_text("20 never comes up")
    expect(page.locator(".diff .added")).to_contain_text("* 20")
    assert "expect=1-20" in app.link()
