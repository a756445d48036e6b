"""The built site in a fresh browser profile, as the tests and the benchmarks use it."""

from playwright.sync_api import expect

from sitebuild.paths import NODE_MODULES
from tests.support import webkit

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

# Firefox gives a test no clipboard, so every browser notes what the page writes to it.
WATCH = """
if (window === top && navigator.clipboard) {
  navigator.clipboard.writeText = async (text) => { window.copied = text; };
}
window.longTasks = [];
if (PerformanceObserver.supportedEntryTypes.includes("longtask")) {
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((e) => e.duration)))
    .observe({ type: "longtask" });
}
"""
DELETE_DATABASES = """async () => {
  for (const { name } of await indexedDB.databases()) {
    await new Promise((onsuccess) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess }));
  }
}"""
AXE = """async () => (await axe.run()).violations.map(
  (v) => `${v.id}: ${v.nodes.slice(0, 3).map((n) => `${n.target} ${n.failureSummary}`)}`)"""


class App:
    def __init__(self, browser, host, **options):
        self.browser = browser
        self.host = host
        self.context = browser.new_context(viewport={"width": 1280, "height": 900}, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(WATCH)
        self._new_tab()

    def _new_tab(self):
        self.page = self.context.new_page()
        self.errors = errors = []
        self.page.on("pageerror", lambda error: errors.append(str(error)))

    def forget_work(self):
        """Leave one new tab, and nothing in storage but the offline copy."""
        old_tabs = list(self.context.pages)
        self._new_tab()
        for tab in old_tabs:
            tab.close()
        self.page.goto(self.host.url + "icon.svg")
        self.page.evaluate(DELETE_DATABASES)

    def open(self, fragment="", until="ready"):
        """Load the site; `until=None` does not wait for Python."""
        self.page.goto(self.host.url + fragment)
        if until:
            self.wait_for_python(until)
        return self.page

    def go(self, fragment):
        """Follow a link inside the open page, without starting Python again."""
        self.page.evaluate("(fragment) => { location.hash = fragment; }", fragment)

    def wait_for_python(self, state="ready"):
        expect(self.page.locator("html")).to_have_attribute("data-python", state)

    def wait_until_saved_offline(self):
        expect(self.page.locator("html")).to_have_attribute("data-offline", "ready")
        self.page.wait_for_function("() => navigator.serviceWorker.controller !== null")

    def copied_by(self, button):
        self.page.evaluate("window.copied = undefined")
        button.click()
        self.page.wait_for_function("() => window.copied !== undefined")
        return self.page.evaluate("window.copied")

    def link(self):
        """The fragment that Copy link gives."""
        link = self.copied_by(self.page.get_by_role("button", name="Copy link"))
        return link.removeprefix(self.host.url)

    def downloaded_by(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.path().read_bytes()

    def longest_task_ms(self):
        """Since this was last asked. Tasks under 50 ms are not reported, and count as 0."""
        return self.page.evaluate("Math.max(0, ...longTasks.splice(0))")

    def check_finish(self):
        """In its present state the page passes axe-core, light and dark, and fits 360 px."""
        if isinstance(self.browser, webkit.Browser):
            return  # its driver cannot choose a colour scheme, or a window so narrow
        self.page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        wide = self.page.viewport_size
        for scheme, size in (("dark", {"width": 360, "height": 740}), ("light", wide)):
            self.page.emulate_media(color_scheme=scheme)
            self.page.set_viewport_size(size)
            violations = self.page.evaluate(AXE)
            assert violations == [], f"{scheme}: {violations}"
            width = self.page.evaluate("document.documentElement.scrollWidth")
            assert width <= size["width"], f"{width} px wide in a window of {size['width']}"

    def close(self):
        self.context.close()
