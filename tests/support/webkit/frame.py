"""What Playwright's `Locator` asks of its frame, done through WebDriver."""

import asyncio
import json
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from playwright._impl._locator import Locator as LocatorImpl
from playwright.sync_api import Error, Locator

# The whole page as a locator. It is cut from each selector before use.
ROOT = "WHOLE-PAGE"


class Frame:
    def __init__(self, page):
        self.page = page
        self._connection = page.context.browser.playwright._impl_obj._connection
        self._loop = self._connection._loop

    def root(self):
        return Locator(LocatorImpl(self, ROOT))

    def ask(self, helper, selector, *arguments):
        """Call a function of driven.js."""
        return self.page.call(f"driven.{helper}", selector.replace(f"{ROOT} >> ", ""), *arguments)

    def on_element(self, selector, source, arg=None):
        return self.page.until(lambda: self.ask("onElement", selector, source, arg))[0]

    async def _expect(self, selector, expression, options, title):
        seen = {}

        def holds():
            seen.update(
                self.ask("expect", selector, json.dumps({**options, "expression": expression}))
            )
            return seen["matches"] != options["isNot"]

        try:
            self.page.until(holds, options["timeout"])
        except Error as error:
            failure = {"received": seen.get("received"), "errorMessage": f"{selector}: {error}"}
            return {"matches": options["isNot"], **failure}
        return {"matches": not options["isNot"]}

    async def _click(self, selector, strict, force=False, position=None):
        press = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        self._point(selector, force, position, *press)

    async def hover(self, selector, strict, force=False, position=None):
        self._point(selector, force, position)

    async def check(self, selector, strict):
        await self._set_checked(selector, True)

    async def uncheck(self, selector, strict):
        await self._set_checked(selector, False)

    async def fill(self, selector, strict, value):
        self.page.until(lambda: self.ask("fill", selector, value))

    async def focus(self, selector, strict):
        self.on_element(selector, "(element) => element.focus()")

    async def press(self, selector, strict, key):
        await self.focus(selector, strict)
        self.page.keyboard.press(key)

    async def type(self, selector, strict, text):
        await self.focus(selector, strict)
        self.page.keyboard.type(text)

    async def select_option(self, selector, strict, value=None, label=None):
        self.page.until(lambda: self.ask("select", selector, value or label))

    async def set_input_files(self, selector, strict, files):
        def described(file):
            if not isinstance(file, dict):
                file = {"name": Path(file).name, "buffer": Path(file).read_bytes()}
            return {**file, "buffer": file["buffer"].decode("latin-1")}

        chosen = [described(file) for file in (files if isinstance(files, list) else [files])]
        self.on_element(selector, "driven.pickFiles", chosen)

    def _timeout(self, timeout):
        return timeout or self.page.context.timeout_ms

    async def wait_for_selector(self, selector, strict, state="visible", timeout=None):
        wanted = json.dumps({"expression": f"to.be.{state}"})
        self.page.until(lambda: self.ask("expect", selector, wanted)["matches"], timeout)

        async def evaluate(expression, arg):
            return self.on_element(selector, expression, arg)

        return SimpleNamespace(evaluate=evaluate, dispose=partial(asyncio.sleep, 0))

    async def text_content(self, selector, strict):
        return self.on_element(selector, "(element) => element.textContent")

    async def inner_text(self, selector, strict):
        return self.on_element(selector, "(element) => element.innerText")

    async def input_value(self, selector, strict):
        return self.on_element(selector, "(element) => element.value")

    async def get_attribute(self, selector, strict, name):
        return self.on_element(selector, "(element, name) => element.getAttribute(name)", name)

    async def is_visible(self, selector, strict):
        return self.ask("expect", selector, json.dumps({"expression": "to.be.visible"}))["matches"]

    async def eval_on_selector_all(self, selector, expression, arg=None):
        return self.ask("onElements", selector, expression, arg)

    async def _query_count(self, selector):
        return await self.eval_on_selector_all(selector, "(all) => all.length")

    async def _set_checked(self, selector, wanted):
        if self.on_element(selector, "(element) => element.checked") != wanted:
            await self._click(selector, strict=True)

    def _point(self, selector, force, position, *then):
        x, y = self.page.until(lambda: self.ask("aim", selector, force, position))
        actions = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *then]
        self.page.send(
            "POST", "/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}]
        )
