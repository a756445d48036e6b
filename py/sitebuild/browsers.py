"""Finds the browsers that the tests drive, and installs those that are missing."""

import os
import shutil
import subprocess
from collections.abc import Iterable

from sitebuild.environment import PYTHON
from sitebuild.steps import BuildError, run, say

_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "firefox": ("firefox-esr", "firefox"),
    "webkit": ("WebKitWebDriver",),
}
# Each engine's sets of packages, of which the first that apt has is installed.
_DEBIAN_PACKAGES = {
    "chromium": ["chromium"],
    "firefox": ["firefox-esr"],
    "webkit": ["webkit2gtk-driver xvfb", "webkitgtk-webdriver xvfb"],
}
ENGINES = tuple(_PROGRAMS)


def find_browser(engine: str) -> str | None:
    """The program that PARLOUR_<ENGINE> names, or else one on PATH."""
    setting = f"PARLOUR_{engine.upper()}"
    chosen = os.environ.get(setting)
    if chosen == "none" or (engine == "webkit" and not shutil.which("Xvfb")):
        return None
    if chosen and not shutil.which(chosen):
        raise BuildError(f"{setting} is {chosen}, which is not a program")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _PROGRAMS[engine])), None)


def provide_browsers(needed: Iterable[str]) -> None:
    """Install the needed engines, or fail. Only Chromium can do without apt."""
    for engine in needed:
        if not find_browser(engine):
            _apt_install(_DEBIAN_PACKAGES[engine])
        if find_browser(engine):
            continue
        if engine != "chromium":
            packages = ", or ".join(_DEBIAN_PACKAGES[engine])
            raise BuildError(f"{engine} is required; on Debian, install {packages}")
        say("No Chromium in PARLOUR_CHROMIUM or on PATH: installing Playwright's own.")
        run(PYTHON, "-m", "playwright", "install", "chromium")


def _apt_install(choices: list[str]) -> None:
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return
    _apt("update")
    for packages in choices:
        say(f"Installing {packages} with apt-get")
        if _apt("install", "--yes", "--no-install-recommends", *packages.split()):
            return


def _apt(*arguments: str) -> bool:
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    command = ["apt-get", "-qq", *arguments]
    return not subprocess.run(command, env=quiet, stdout=subprocess.DEVNULL, check=False).returncode
