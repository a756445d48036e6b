"""Each mishap ends in a working page or a clear message, with the input kept."""

import pytest
from playwright.sync_api import expect

from sitebuild.paths import SITE
from tests.browser.steps import TWO, entries_box, scores
from tests.support.host import MISSING

pytestmark = pytest.mark.first_visit

BLOCK_STORAGE = """
const refuse = { get() { throw new DOMException("denied", "SecurityError"); } };
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches", "BroadcastChannel"]) {
  Object.defineProperty(window, name, refuse);
}
Object.defineProperty(navigator, "serviceWorker", refuse);
navigator.locks.request = async () => refuse.get();
"""


def notice(page):
    return page.locator("#notices").get_by_role("alert")


def retry(page):
    page.get_by_role("button", name="Try again").click()


def test_a_killed_worker_is_noticed_and_replaced(app):
    page = app.open(TWO)
    expect(scores(page)).to_have_text("5 9")
    page.workers[0].evaluate("setTimeout(() => close())")
    app.wait_for_python("failed")
    expect(notice(page)).to_contain_text("Python stopped")
    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    expect(scores(page)).to_have_count(0)
    app.check_finish()
    retry(page)
    expect(scores(page)).to_have_text("0 14")


def test_a_missing_or_damaged_file_is_named_and_a_retry_works(new_app):
    app = new_app(service_workers="block")
    wasm = next(SITE.rglob("*.wasm")).read_bytes()
    app.host.faults = {"*trusted-worker*": MISSING}
    page = app.open(TWO, until="failed")
    expect(notice(page)).to_contain_text("worker script could not be loaded")
    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    for glob, fault, message in [
        ("*.wasm", MISSING, "pyodide.asm.wasm is missing"),
        ("*.wasm", (200, "application/wasm", bytes(len(wasm))), "cannot run pyodide.asm.wasm"),
        ("*.zlib", (200, "text/html", b"<p>Sign in first"), "python_stdlib.zlib arrived damaged"),
    ]:
        app.host.faults = {glob: fault}
        retry(page)
        expect(notice(page)).to_contain_text(message)

    # The wrong MIME type hangs a stock Pyodide. Here it does not matter.
    app.host.faults = {"*.wasm": (200, "text/plain", wasm)}
    retry(page)
    expect(scores(page)).to_have_text("0 14")


@pytest.mark.parametrize(
    ("glob", "message"), [("*/main-*.js", "script did not load"), ("*.json", "could not be loaded")]
)
def test_a_first_visit_to_a_half_deployed_site(app, glob, message):
    app.host.faults = {glob: MISSING}
    page = app.open(TWO, until=None)
    expect(page.get_by_text(message)).to_be_visible()
    app.host.faults = {}
    page.get_by_role("button", name="Try again").click()
    expect(scores(page)).to_have_text("5 9")


def test_a_file_address_says_what_to_do(app):
    app.page.goto((SITE / "index.html").as_uri())
    app.wait_for_python("failed")
    expect(notice(app.page)).to_contain_text("python3 build.py serve")


def test_the_page_works_with_storage_blocked(app):
    app.context.add_init_script(BLOCK_STORAGE)
    page = app.open("#/tournament")
    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    expect(scores(page)).to_have_text("0 14")
    expect(page.get_by_text("your work is not being saved")).to_be_visible()
    app.link()
    page.reload()
    expect(scores(page)).to_have_text("0 14")


def test_an_older_browser_is_told_so(app):
    for lack, message in [
        ("WebAssembly", "WebAssembly turned off"),
        ("CompressionStream", "too old for Parlour, which needs Safari or iOS 16.4"),
    ]:
        app.context.add_init_script(f"delete window.{lack}")
        app.page.goto("about:blank")
        expect(notice(app.open(TWO, until="failed"))).to_contain_text(message)
