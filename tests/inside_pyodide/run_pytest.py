"""Runs in Pyodide. pytest is pure Python, so the virtual environment's copy serves."""

import importlib
import os
import sys


def main(site_packages, *tests):
    os.chdir("/project")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.path.append(site_packages)
    options = [
        "-q",
        "--noconftest",
        "--capture=sys",
        "-p",
        "no:cacheprovider",
        "-p",
        "no:faulthandler",
    ]
    assert sys.maxsize == 2**31 - 1
    return int(importlib.import_module("pytest").main([*options, *tests]))
