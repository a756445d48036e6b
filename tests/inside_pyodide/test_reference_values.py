"""The reference values again inside Pyodide, where integers and recursion differ."""

import re
from pathlib import Path

import pytest

from sitebuild.paths import ROOT
from sitebuild.runtime import run_in_pyodide

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("puzzle", ["tournament", "board", "shuffle"])
def test_reference_values_hold_in_pyodide(puzzle, capfd):
    tests = sorted((ROOT / "tests" / puzzle).rglob("test_reference.py"))
    assert tests
    site_packages = Path(pytest.__file__).parents[1]
    run_in_pyodide(Path(__file__).with_name("run_pytest.py"), site_packages, *tests)
    assert re.search(r"\n\d+ passed in", capfd.readouterr().out)
