"""A virtual screen, and on it one WebDriver session for each fresh profile."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from playwright.sync_api import Error

from sitebuild.browsers import find_browser
from tests.support.webkit.page import Page

PATIENCE_SECONDS = 120


@contextmanager
def launch(playwright, **environment):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            display = f":{int(screen.stdout.readline())}"
            with closing(Browser(playwright, {"DISPLAY": display, **environment})) as browser:
                yield browser
        finally:
            screen.terminate()


class Browser:
    def __init__(self, playwright, environment):
        self.playwright = playwright
        self.contexts = []
        self.environment = {
            **os.environ,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            # There is no graphics card, and imitating one is slow.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            **environment,
        }

    def new_context(self, viewport):
        self.contexts.append(Context(self, viewport))
        return self.contexts[-1]

    def close(self):
        for context in self.contexts.copy():
            context.close()


class Context:
    def __init__(self, browser, viewport):
        self.browser = browser
        self.viewport = viewport
        self.init_scripts = []
        self.timeout_ms = 30_000
        self.pages = []
        self.window = None
        self._port = _free_port()
        self._driver = subprocess.Popen(
            [find_browser("webkit"), f"--port={self._port}"],
            env=browser.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._session = "/session"
        try:
            self._wait_for_driver()
            wanted = {"timeouts": {"script": PATIENCE_SECONDS * 1000}}
            made = self.send("POST", "", capabilities={"alwaysMatch": wanted})
        except BaseException:
            self._end_processes()
            raise
        self._session += f"/{made['sessionId']}"

    def send(self, method, path, **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS + 10)
        try:
            text = json.dumps(body) if method == "POST" else None
            connection.request(method, self._session + path, text)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise Error(f"{value['error']}: {value['message']}")
        return value

    def set_default_timeout(self, timeout):
        self.timeout_ms = timeout

    def add_init_script(self, script):
        """It runs before the test's first step in each document, but after the page's scripts."""
        self.init_scripts.append(script)

    def new_page(self):
        if self.pages:
            window = self.send("POST", "/window/new", type="tab")["handle"]
        else:
            window = self.send("GET", "/window")
            self.send("POST", "/window/rect", **self.viewport)
        self.pages.append(Page(self, window))
        return self.pages[-1]

    def close(self):
        self.browser.contexts.remove(self)
        with suppress(Error, OSError):
            self.send("DELETE", "")
        self._end_processes()

    def _end_processes(self):
        with suppress(ProcessLookupError):
            os.killpg(self._driver.pid, signal.SIGKILL)
        self._driver.wait()

    def _wait_for_driver(self):
        while self._driver.poll() is None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self._port)):
                return
            time.sleep(0.02)
        raise Error("WebKitWebDriver did not start")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        return placeholder.getsockname()[1]
