"""The wheel, installed alone in a new environment."""

import ast
import os
import subprocess
import sys
import venv

import pytest

from sitebuild.paths import PACKAGE, PLAIN_WHEEL
from sitebuild.runtime import wheel_in


@pytest.mark.slow
def test_the_wheel_gives_the_command_and_needs_nothing_else(tmp_path):
    venv.create(tmp_path)
    scripts = tmp_path / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--isolated", "--python", tmp_path]
    subprocess.run([*pip, "install", "--no-index", wheel_in(PLAIN_WHEEL, "parlour")], check=True)

    def parlour(*arguments, text=""):
        return subprocess.run(
            [scripts / "parlour", *arguments], input=text, capture_output=True, text=True
        )

    assert parlour("score", text="rrpsrpsrps rpppsprrpr ssssssssss").stdout == "13 17 12\n"
    assert parlour("shuffle", "naive-swap", "--trials", "100").returncode == 1
    typed = tmp_path / "mix.ts"
    typed.write_text("const shuffle = (deck: number[]) => deck.sort(() => Math.random() - 0.5);")
    assert "coin toss" in parlour("shuffle", typed, "--trials", "100", "--cards", "5").stdout
    assert all(name in parlour("--help").stdout for name in ("score", "rotate", "shuffle", "prove"))
    refused = parlour("score", text="rrpsrpsrps\nrpppsprrp\n")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr.startswith("line 2: 9 letters, a strategy has 10")


@pytest.mark.slow
def test_the_core_imports_only_the_standard_library_and_its_one_extra():
    imported = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"parlour", "openpyxl"}
