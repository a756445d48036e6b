"""The Python that the browser runs: Parlour's wheel, and bytecode for a quick start."""

import shutil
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
    PRECOMPILED_STDLIB,
    PYODIDE,
    ROOT,
    TRIMMED_PYODIDE,
    files_in,
)
from sitebuild.steps import BuildError, emptied, unless_current

INSIDE = HERE / "inside_pyodide"
TRIMMER = HERE / "trim-pyodide.mjs"
STDLIB_IN_USE = PRECOMPILED / "stdlib-in-use.txt"


def prepare_runtime() -> None:
    pyodide = [PYODIDE / "package.json", TRIMMER]
    unless_current(TRIMMED_PYODIDE / ".stamp", pyodide, "Trimming Pyodide", _trim_pyodide)
    sources = [*files_in(PACKAGE), ROOT / "pyproject.toml"]
    unless_current(PLAIN_WHEEL / ".stamp", sources, "Building the wheel", _build_wheel)
    compiler = [*files_in(INSIDE), LOCKS / "site.txt", *pyodide]
    inputs = [*sources, *compiler]
    unless_current(PRECOMPILED / ".stamp", inputs, "Compiling Parlour", _compile_parlour)
    inputs = [STDLIB_IN_USE, *compiler]
    unless_current(PRECOMPILED_STDLIB / ".stamp", inputs, "Compiling the library", _compile_stdlib)


def wheel_in(folder: Path, name: str) -> Path:
    return next(folder.glob(f"{name}-*.whl"))


def run_in_pyodide(script: Path, *arguments: str | Path) -> None:
    """Run a script in Pyodide under node. It sees the project, and paths in it, under /project."""
    words = [_inside(word) if isinstance(word, Path) else word for word in (script, *arguments)]
    node(INSIDE / "run.mjs", TRIMMED_PYODIDE, ROOT, *words)


def _inside(path: Path) -> str:
    return f"/project/{path.relative_to(ROOT).as_posix()}"


def _trim_pyodide() -> None:
    shutil.copytree(PYODIDE, emptied(TRIMMED_PYODIDE), dirs_exist_ok=True)
    node(TRIMMER, PYODIDE, TRIMMED_PYODIDE)


def _build_wheel() -> None:
    command = [PYTHON, "-m", "hatchling", "build", "-t", "wheel", "-d", emptied(PLAIN_WHEEL)]
    built = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, check=False)
    if built.returncode:
        raise BuildError(f"the wheel did not build:\n{built.stderr.decode(errors='replace')}")


def _compile_parlour() -> None:
    wheels = wheel_in(DOWNLOADED_WHEELS, "micropip"), wheel_in(PLAIN_WHEEL, "parlour")
    run_in_pyodide(INSIDE / "compile_parlour.py", *wheels, emptied(PRECOMPILED))


def _compile_stdlib() -> None:
    micropip = wheel_in(DOWNLOADED_WHEELS, "micropip")
    run_in_pyodide(
        INSIDE / "compile_stdlib.py", micropip, STDLIB_IN_USE, emptied(PRECOMPILED_STDLIB)
    )
