"""The page's modules that need no browser have tests of their own, for node's runner."""

import re
from pathlib import Path

import pytest

from sitebuild.environment import node
from sitebuild.paths import PAGES, ROOT

SUITES = sorted(Path(__file__).parent.glob("*.test.mjs"))
MAY_IMPORT = {
    "runtime": {"py"},  # the JavaScript engine, which node runs too
    "ui": {"runtime"},
    "tournament": {"runtime", "ui"},
    "board": {"runtime", "ui"},
    "shuffle": {"runtime", "ui"},
    "shell": {"runtime", "ui", "tournament", "board", "shuffle"},
}


@pytest.mark.parametrize("suite", SUITES, ids=lambda path: path.name)
def test_suite(suite, capfd):
    node("--test", "--test-reporter=tap", suite)
    assert re.search(r"# pass [1-9]\d*\n# fail 0\n", capfd.readouterr().out)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    reached = set()
    for path in (PAGES / folder).rglob("*.js"):
        # Types are named in comments, and are no dependency.
        code = re.sub(r"/\*\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        for target in re.findall(r'(?:from |import\()"(\.[^"]+)"', code):
            found = (path.parent / target).resolve()
            reached.add(found.relative_to(PAGES if PAGES in found.parents else ROOT).parts[0])
    assert reached - {folder} <= MAY_IMPORT[folder]
