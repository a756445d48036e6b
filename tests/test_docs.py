"""The examples in the README and the manual are run, and their links are followed."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from sitebuild.paths import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
# A command, with any continuation lines or here-document, then its output.
COMMAND = re.compile(
    r"^\$ (.*<<-?\s*'?(\w+)'?.*\n(?:.*\n)*?\2\n|(?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE
)


def blocks(path, language):
    pattern = rf"^```{language}\n(.*?)^```$"
    return re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def docs_with(language):
    chosen = [path for path in DOCS if blocks(path, language)]
    return pytest.mark.parametrize("path", chosen, ids=[path.name for path in chosen])


@pytest.mark.slow
@docs_with("pycon")
def test_library_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(path, "pycon")), {}, path.name, None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=LOOSE).run(test)
    assert failed == 0 < attempted


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are for a POSIX shell")
@docs_with("console")
def test_terminal_examples(path, tmp_path):
    aliases = (
        f'python3() {{ "{sys.executable}" "$@"; }}; parlour() {{ python3 -m parlour "$@"; }}\n'
    )
    examples = [found for block in blocks(path, "console") for found in COMMAND.findall(block)]
    assert examples
    for command, _, expected in examples:
        done = subprocess.run(
            ["sh", "-c", aliases + command],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT / "py")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        shown = f"$ {command}{done.stdout}{done.stderr}"
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), shown
        assert done.returncode in (0, 1), shown
        assert "Traceback" not in done.stderr, shown


def test_links_between_the_docs_lead_somewhere():
    links = [
        (path, target)
        for path in DOCS
        for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", path.read_text(encoding="utf-8"))
    ]
    assert [link for link in links if not (link[0].parent / link[1]).exists()] == []
    assert {target for path, target in links if path == DOCS[0]} >= {
        f"docs/{path.name}" for path in DOCS[1:]
    }
