"""Finds the browsers that the tests drive, and installs Chromium if there is none."""

import os
import shutil
import subprocess

from sitebuild.environment import PYTHON
from sitebuild.steps import BuildError, run, say

ENGINES = ("chromium", "firefox")

_CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FIREFOX = ("firefox-esr", "firefox")


def find_chromium() -> str | None:
    """None means Playwright's own."""
    return _find("PARLOUR_CHROMIUM", _CHROMIUM)


def find_firefox() -> str | None:
    return (
        None if os.environ.get("PARLOUR_FIREFOX") == "none" else _find("PARLOUR_FIREFOX", _FIREFOX)
    )


def provide_browsers(*, need_firefox: bool) -> None:
    if not find_chromium() and not _apt_install("chromium"):
        say("No Chromium in PARLOUR_CHROMIUM or on PATH: installing Playwright's own.")
        run(PYTHON, "-m", "playwright", "install", "chromium")
    if need_firefox and not find_firefox():
        _apt_install("firefox-esr")
        if not find_firefox():
            raise BuildError("Firefox is required: install it, or name it in PARLOUR_FIREFOX")


def _find(setting: str, names: tuple[str, ...]) -> str | None:
    if chosen := os.environ.get(setting):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"{setting} is {chosen}, which is not a program")
    return next(filter(None, map(shutil.which, names)), None)


def _apt_install(package: str) -> bool:
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        return False
    say(f"No {package} was found: installing Debian's with apt-get.")
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    steps = (["update"], ["install", "--yes", "--no-install-recommends", package])
    return all(
        subprocess.run(["apt-get", "-qq", *step], env=quiet, stdout=subprocess.DEVNULL).returncode
        == 0
        for step in steps
    )
