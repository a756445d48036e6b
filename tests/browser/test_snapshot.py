"""The snapshot that return visits and sandboxes start from."""

import pytest
from playwright.sync_api import expect

from sitebuild.bundle import bundle
from tests.browser.steps import entries_box, scores
from tests.support.host import MISSING

pytestmark = pytest.mark.first_visit

# Runs `change(bytes, put)` on the saved snapshot, and gives what that gives.
WITH_SAVED = """async (change) => {
  const { url } = JSON.parse(document.getElementById("site-files").textContent).snapshot;
  const cache = await caches.open((await caches.keys())[0]);
  const bytes = new Uint8Array(await (await cache.match(url)).arrayBuffer());
  return (0, eval)(change)(bytes, (changed) => cache.put(url, new Response(changed)));
}"""
# Only a start from nothing reads the standard library's own file.
WITHOUT_STDLIB = """async () => {
  const { url } = JSON.parse(document.getElementById("site-files").textContent).runtime.stdlib;
  await (await caches.open((await caches.keys())[0])).put(url, new Response("gone"));
}"""
IN_WORKER = """(script) => new Promise((resolve) => {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage([document.getElementById("site-files").textContent, location.href]);
})"""
NAMED = "#/tournament?entries=rrpsrpsrps,rpppsprrpr&names=Quetzalcoatl,Heron"


def return_to(app):
    app.page.reload()
    expect(scores(app.page)).to_have_text("5 9")
    app.wait_until_saved_offline()


@pytest.mark.every_browser
def test_a_return_visit_starts_from_a_snapshot_that_holds_no_input(app):
    page = app.open(NAMED)
    expect(scores(page)).to_have_text("5 9")
    app.wait_until_saved_offline()
    for word, held in (("parlour.tournament", True), ("Quetzalcoatl", False)):
        search = f"(bytes) => new TextDecoder().decode(bytes).includes('{word}')"
        assert page.evaluate(WITH_SAVED, search) is held
    page.evaluate(WITHOUT_STDLIB)
    return_to(app)
    entries_box(page).fill("rrrrrrrrrr pppppppppp")
    expect(scores(page)).to_have_text("0 14")


def test_a_damaged_snapshot_is_passed_over_and_made_again(app):
    page = app.open(NAMED)
    app.wait_until_saved_offline()
    page.evaluate(WITH_SAVED, "(bytes, put) => put(bytes.fill(7, 5e6, 5e6 + 9))")
    return_to(app)
    page.evaluate(WITHOUT_STDLIB)
    return_to(app)


def test_full_storage_costs_only_the_snapshot(app):
    devtools = app.context.new_cdp_session(app.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": app.host.origin, "quotaSize": 25e6})
    page = app.open(NAMED)
    app.wait_until_saved_offline()
    with pytest.raises(Exception, match="undefined"):
        page.evaluate(WITH_SAVED, "() => {}")
    return_to(app)


@pytest.mark.every_browser(but="firefox")
def test_on_an_ipad_two_pythons_from_one_snapshot_are_sound_and_draw_differently(app, tmp_path):
    made = bundle({"probe": "../tests/browser/snapshot-probe.js"}, tmp_path)
    script = next(iter(made.outputs.values())).read_text(encoding="utf-8")
    app.host.faults = {"*/main-*.js": MISSING}  # the page's own Python is not needed
    seen = app.open(until="failed").evaluate(IN_WORKER, script)
    first, second = seen.pop("draws", [0, 0])
    assert [seen.pop("onIpad", seen), seen.pop("onMac", None)] == [[], ["errors", "trampoline"]]
    assert seen == {"recursion": "RecursionError", "imported": "(0.0, 0.0, 1)"}
    assert first != second
