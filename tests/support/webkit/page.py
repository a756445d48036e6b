"""A tab: Playwright's `Page`, as far as WebDriver can give it."""

import re
import tempfile
import time
from base64 import b64decode
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import playwright
from playwright.sync_api import Error

from tests.support.webkit.frame import Frame

# WebDriver's codes for keys that are not characters.
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "ControlOrMeta": "\ue009",
    "Escape": "\ue00c",
    "Space": "\ue00d",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
}
CALL = """const [source, args, done] = arguments;
if (!window.driven) return done({ unprepared: true });
(async () => {
  const value = (0, eval)(source);
  return typeof value === "function" ? value(...args) : value;
})().then((value) => ({ value }), (error) => ({ thrown: String(error) }))
  .then((reply) => done({ ...reply, errors: driven.errors.splice(0) }));"""


@cache
def helpers():
    """Playwright's own engine for selectors and assertions, and ours around it."""
    bundle = Path(playwright.__file__).parent / "driver" / "package" / "lib" / "coreBundle.js"
    lines = bundle.read_text(encoding="utf-8").split("\n")
    literal = next(line for line in lines if "var InjectedScript = class" in line).partition("=")[2]
    ours = Path(__file__).with_name("driven.js").read_text(encoding="utf-8")
    return f"const ENGINE = {literal}\n{ours}"


class Page:
    def __init__(self, context, window):
        self.context = context
        self.viewport_size = context.viewport
        self.keyboard = SimpleNamespace(press=self._press, type=self._type)
        self.files = tempfile.TemporaryDirectory()
        self._window = window
        self._on_error = []
        self._root = Frame(self).root()

    def __getattr__(self, name):
        if name == "locator" or name.startswith("get_by_"):
            return getattr(self._root, name)
        raise AttributeError(f"WebKit's driver has no page.{name}")

    def send(self, method, path, **body):
        if self.context.window != self._window:
            self.context.send("POST", "/window", handle=self._window)
            self.context.window = self._window
        return self.context.send(method, path, **body)

    def call(self, source, *arguments):
        reply = self.send("POST", "/execute/async", script=CALL, args=[source, arguments])
        if reply.get("unprepared"):
            scripts = ";\n".join([helpers(), *self.context.init_scripts])
            self.send("POST", "/execute/sync", script=scripts, args=[])
            return self.call(source, *arguments)
        for error in reply["errors"]:
            for listener in self._on_error:
                listener(error)
        if "thrown" in reply:
            raise Error(reply["thrown"])
        return reply.get("value")

    def until(self, attempt, timeout=None):
        """Try until the result is true. An error means "not yet": the page may be changing."""
        deadline = time.monotonic() + (timeout or self.context.timeout_ms) / 1000
        while True:
            try:
                if result := attempt():
                    return result
                raise Error("the condition was not met in time")
            except Error as error:
                if time.monotonic() > deadline or "strict mode violation" in str(error):
                    raise
            time.sleep(0.1)

    @property
    def url(self):
        return self.evaluate("location.href")

    def on(self, event, listener):
        assert event == "pageerror"
        self._on_error.append(listener)

    def goto(self, url):
        self.send("POST", "/url", url=url)

    def reload(self):
        self.send("POST", "/refresh")

    def go_back(self):
        self.send("POST", "/back")

    def go_forward(self):
        self.send("POST", "/forward")

    def bring_to_front(self):
        self.send("GET", "/window")

    def close(self):
        self.send("DELETE", "/window")
        self.context.pages.remove(self)

    def evaluate(self, expression, arg=None):
        return self.call(expression, arg)

    def wait_for_function(self, expression, arg=None):
        self.until(lambda: self.evaluate(expression, arg))

    def screenshot(self, path):
        Path(path).write_bytes(b64decode(self.send("GET", "/screenshot")))

    @contextmanager
    def expect_event(self, event):
        assert event == "load"
        began = self.evaluate("performance.timeOrigin")
        yield
        self.until(lambda: self.evaluate("performance.timeOrigin") != began)

    @contextmanager
    def expect_download(self):
        self.evaluate("driven.catchDownload()")
        caught, path = SimpleNamespace(), Path(self.files.name) / "download"
        yield caught
        name, content = self.until(lambda: self.evaluate("driven.download"))
        path.write_bytes(bytes(content))
        caught.value = SimpleNamespace(path=lambda: path, suggested_filename=name)

    def _press(self, key):
        keys = [KEYS.get(name, name) for name in re.split(r"\+(?=.)", key)]
        downs = [{"type": "keyDown", "value": value} for value in keys]
        ups = [{"type": "keyUp", "value": value} for value in reversed(keys)]
        self.send(
            "POST", "/actions", actions=[{"type": "key", "id": "keys", "actions": downs + ups}]
        )

    def _type(self, text):
        for character in text:
            self._press("Enter" if character == "\n" else character)
