"""Installing a browser, against an apt-get that is only a script."""

import os

import pytest

from sitebuild import browsers

APT = """#!/bin/sh
case "$*" in
  *install*{package}*) cd {folder}; : > Xvfb; : > WebKitWebDriver; /bin/chmod +x * ;;
  *install*) exit 100 ;;
esac
"""


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
@pytest.mark.parametrize("package", ["webkit2gtk-driver", "webkitgtk-webdriver"])
def test_webkits_driver_is_installed_under_either_name(package, tmp_path, monkeypatch):
    apt = tmp_path / "apt-get"
    apt.write_text(APT.format(package=package, folder=tmp_path))
    apt.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("PARLOUR_WEBKIT", raising=False)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    browsers.provide_browsers(["webkit"])
    assert browsers.find_browser("webkit") == str(tmp_path / "WebKitWebDriver")
