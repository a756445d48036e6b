"""Starts browsers that talk to nothing but loopback."""

import socket
from contextlib import contextmanager

from sitebuild.browsers import find_browser

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    # The address bar of each new window would cost a second of processor time.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium(playwright, *more_arguments):
    with playwright.chromium.launch(
        executable_path=find_browser("chromium"),
        channel="chromium",
        args=[*QUIET_CHROMIUM, *more_arguments],
    ) as browser:
        yield browser


@contextmanager
def firefox(playwright, **more_preferences):
    # Firefox's own traffic goes to a proxy port that is ours, and refuses it.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        preferences = {
            "network.dns.disabled": True,
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            **more_preferences,
        }
        for scheme in ("http", "ssl"):
            preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
            preferences[f"network.proxy.{scheme}_port"] = dead_end.getsockname()[1]
        with playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=find_browser("firefox"),
            firefox_user_prefs=preferences,
        ) as browser:
            yield browser
