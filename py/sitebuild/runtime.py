"""The Python that the browser runs: Parlour's wheel, and bytecode for a quick start."""

import subprocess
from pathlib import Path

from sitebuild.environment import PYTHON, node
from sitebuild.paths import (
    DOWNLOADED_WHEELS,
    HERE,
    LOCKS,
    PACKAGE,
    PLAIN_WHEEL,
    PRECOMPILED,
    PYODIDE,
    ROOT,
    files_in,
)
from sitebuild.steps import BuildError, emptied, unless_current

INSIDE = HERE / "inside_pyodide"


def prepare_runtime() -> None:
    sources = [*files_in(PACKAGE), ROOT / "pyproject.toml"]
    unless_current(PLAIN_WHEEL / ".stamp", sources, "Building the wheel", _build_wheel)
    inputs = [*sources, *files_in(INSIDE), LOCKS / "site.txt", PYODIDE / "package.json"]
    unless_current(PRECOMPILED / ".stamp", inputs, "Compiling Python for the browser", _precompile)


def wheel_in(folder: Path, name: str) -> Path:
    return next(folder.glob(f"{name}-*.whl"))


def run_in_pyodide(script: Path, *arguments: str | Path) -> None:
    """Run a script in Pyodide under node. It sees the project, and paths in it, under /project."""
    words = [_inside(word) if isinstance(word, Path) else word for word in (script, *arguments)]
    node(INSIDE / "run.mjs", ROOT, *words)


def _inside(path: Path) -> str:
    return f"/project/{path.relative_to(ROOT).as_posix()}"


def _build_wheel() -> None:
    command = [PYTHON, "-m", "hatchling", "build", "-t", "wheel", "-d", emptied(PLAIN_WHEEL)]
    built = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, check=False)
    if built.returncode:
        raise BuildError(f"the wheel did not build:\n{built.stderr.decode(errors='replace')}")


def _precompile() -> None:
    wheels = wheel_in(DOWNLOADED_WHEELS, "micropip"), wheel_in(PLAIN_WHEEL, "parlour")
    run_in_pyodide(INSIDE / "precompile.py", *wheels, emptied(PRECOMPILED))
