"""The offline copy, and updates to it."""

import shutil

import openpyxl
import pytest
from playwright.sync_api import expect

from sitebuild.assemble import release_of
from sitebuild.bundle import bundle_service_worker
from sitebuild.paths import SITE
from tests.browser.steps import TWO, entries_box, scores
from tests.support.host import MISSING

pytestmark = pytest.mark.first_visit

WIPE = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") await new Promise((r) => setTimeout(r, 50));
  return Boolean(registration.waiting);
}"""


def take_update(page):
    """By script, since WebKit's driver hangs if a page unloads before its click is answered."""
    with page.expect_event("load"):
        page.get_by_role("button", name="Update now").evaluate(
            "(b) => setTimeout(() => b.click(), 200)"
        )


@pytest.fixture
def next_release(tmp_path):
    """The site with a new main script, and without the old one or the old editor."""
    folder = shutil.copytree(SITE, tmp_path / "site")
    next(folder.glob("assets/editor-*.js")).unlink()
    old = next(folder.glob("assets/main-*.js"))
    old.with_name("main-next.js").write_bytes(old.read_bytes() + b";window.release = 'next';")
    old.unlink()
    index = folder / "index.html"
    index.write_bytes(index.read_bytes().replace(old.name.encode(), b"main-next.js"))
    bundle_service_worker(release_of(folder), folder / "sw.js")
    return folder


@pytest.mark.every_browser
def test_after_one_visit_to_the_front_page_everything_works_with_the_server_stopped(app, tmp_path):
    page = app.open()
    app.wait_until_saved_offline()
    app.host.stop()
    page.reload()
    app.go(TWO)
    expect(scores(page)).to_have_text("5 9")
    app.go("#/board?cells=" + "X" + "." * 120 + "&turns=1")
    expect(page.get_by_test_id("board-text")).to_contain_text(". . . . . . . . . . . . X")
    app.go(
        "#/shuffle?algorithm=python&cards=5&trials=200&code=def+shuffle(deck):+swap(0,rand(0,1))"
    )
    expect(page.locator(".cm-editor")).to_be_visible()
    page.get_by_role("button", name="Run this code").click()
    expect(page.get_by_test_id("verdict").first).to_have_attribute("data-verdict", "biased")

    book = openpyxl.Workbook()
    for strategy in ("rrpsrpsrps", "rpppsprrpr"):
        book.active.append([strategy])
    book.save(tmp_path / "entries.xlsx")
    app.go("#/tournament?entries=rrrrrrrrrr,pppppppppp")
    expect(scores(page)).to_have_text("0 14")
    page.locator("[type=file]").set_input_files(tmp_path / "entries.xlsx")
    expect(scores(page)).to_have_text("5 9")


def test_a_wiped_cache_is_filled_again_or_after_a_new_release_gives_that(app, next_release):
    page = app.open(TWO)
    app.wait_until_saved_offline()
    page.evaluate(WIPE)
    page.reload()
    app.wait_until_saved_offline()
    app.host.faults = {"*": MISSING}
    page.reload()
    expect(scores(page)).to_have_text("5 9")

    app.wait_until_saved_offline()
    app.host.faults = {}
    page.evaluate(WIPE)
    app.host.root = next_release
    page.reload()
    expect(scores(page)).to_have_text("5 9")
    assert page.evaluate("window.release") == "next"


def test_an_update_is_taken_whole_and_only_when_asked_for(app, next_release):
    page = app.open(TWO)
    app.wait_until_saved_offline()
    page.evaluate("async () => { await caches.open('another site'); }")
    app.host.root = next_release

    for half_deployed in (MISSING, (200, "text/javascript", b"window.release = 'stale';")):
        app.host.faults = {"*main-next.js": half_deployed}
        assert not page.evaluate(LOOK_FOR_UPDATE)
    app.host.faults = {}
    page.reload()
    update = page.get_by_role("button", name="Update now")
    expect(update).to_be_visible()
    expect(scores(page)).to_have_text("5 9")
    assert page.evaluate("window.release") is None

    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    app.go("#/shuffle?algorithm=python")
    page.get_by_role("textbox", name="Code of the first shuffle").fill("def mine(deck): pass")
    app.go("#/board")
    with page.expect_event("load"):
        update.click()
    page.get_by_role("link", name="Shuffle", exact=True).click()
    expect(page.get_by_role("main")).to_contain_text("def mine(deck): pass")
    page.get_by_role("link", name="Tournament", exact=True).click()
    expect(scores(page)).to_have_text("0 14")
    assert page.evaluate("window.release") == "next"
    names = page.evaluate("caches.keys()")
    assert len(names) == 2
    assert "another site" in names


@pytest.mark.every_browser(but="firefox")
def test_an_update_fetches_only_what_changed_and_leaves_a_second_tab_working(app, next_release):
    page = app.open(TWO)
    app.wait_until_saved_offline()
    second = app.context.new_page()
    second.goto(app.host.url)
    expect(second.locator("html")).to_have_attribute("data-offline", "ready")

    app.host.root = next_release
    app.host.requests.clear()
    page.bring_to_front()
    assert page.evaluate(LOOK_FOR_UPDATE)
    take_update(page)
    expect(scores(page)).to_have_text("5 9")
    # WebKit asks for the page itself too, while it wakes the service worker.
    fetched = {path.rpartition("/")[2] or "index.html" for path in app.host.requests}
    assert fetched == {"sw.js", "index.html", "main-next.js"}

    second.bring_to_front()
    second.evaluate("location.hash = '#/shuffle?algorithm=python'")
    expect(second.locator(".cm-editor")).to_be_visible()
    second.evaluate("location.hash = '#/'")
    assert second.evaluate("window.release") is None
    take_update(second)
    expect(second.locator("html")).to_have_attribute("data-offline", "ready")
    assert len(second.evaluate("caches.keys()")) == 1


def test_the_site_can_be_installed_as_an_app(app):
    page = app.open(until=None)
    devtools = app.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's profile counts as private, which is no fault of the site's.
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
