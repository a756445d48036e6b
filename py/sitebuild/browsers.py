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
_DEBIAN_PACKAGES = {
    "chromium": ("chromium",),
    "firefox": ("firefox-esr",),
    "webkit": ("webkit2gtk-driver", "xvfb"),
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
            packages = " and ".join(_DEBIAN_PACKAGES[engine])
            raise BuildError(f"{engine} is required; on Debian, install {packages}")
        say("No Chromium in PARLOUR_CHROMIUM or on PATH: installing Playwright's own.")
        run(PYTHON, "-m", "playwright", "install", "chromium")


def _apt_install(packages: tuple[str, ...]) -> None:
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return
    say(f"Installing {' and '.join(packages)} with apt-get")
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    for step in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
        subprocess.run(["apt-get", "-qq", *step], env=quiet, stdout=subprocess.DEVNULL, check=False)
